import unicodedata

import pytest

from lexloom.text.words import split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The cat, (sat)!", "the cat sat"),
        ("हिन्दी भाषा B12 COVID-19 don't don’t", "हिन्दी भाषा b12 covid-19 don't don't"),
        ("self-governed 1990-1995 and/or", "self governed 1990 1995 and or"),
        ("3.5 m, 1,000 e.g. U.S.A. end.Next", "3.5 m 1,000 e.g u.s.a end next"),
        ("a_b __init__ 'quoted'", "a_b init quoted"),
        ("ﬁne ＧＰＵ Brand™ hy\u00adphen", "fine gpu brand hyphen"),
        ("İstanbul ISTANBUL donʼt", "istanbul istanbul don't"),
        ("ΟΔΟΣ Привет,мир", "οδος привет мир"),
        ("我用GPU训练。明天晴", "我 用 gpu 训练 明天 晴"),
        ("— … 😀", ""),
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


def test_composed_and_decomposed_accents_agree():
    text = "Café naïve Å.Ö"
    assert split_words(unicodedata.normalize("NFD", text)) == split_words(text)
