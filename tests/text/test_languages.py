import pytest

from lexloom import summarize
from lexloom.corpus.terms import find_terms
from lexloom.text.languages import Language, detect_language, language_code
from lexloom.text.words import count_words

# Each text, and the keyword that it must get first.
SAMPLES = {
    "en": ("The gardens are large. We planted a garden. They water the gardens.", "gardens"),
    "de": ("Die Häuser sind alt. Wir haben ein Haus gekauft. Sie malen die Häuser an.", "häuser"),
    "fr": ("L'école est fermée. Nous aimons l'école du village. Ils vont aux écoles.", "école"),
    "es": ("Los caballos corren. Compré un caballo ayer. Ella cuida los caballos.", "caballos"),
    "ru": ("Книги лежат на столе. Я прочитал эту книгу вчера. Она любит книги.", "книги"),
    "hi": ("किसान खेत में काम करता है। किसान ने गेहूं बोया। सरकार किसान की मदद करती है।", "किसान"),
    "zh": ("我们的学校很大。学校里有一个图书馆。他每天去学校。", "学校"),
    "ja": ("東京は大きな都市です。私は東京に住んでいます。彼は東京で働いています。", "東京"),
}


@pytest.mark.parametrize("code", SAMPLES)
def test_the_language_is_found_and_its_words_are_grouped(code):
    text, keyword = SAMPLES[code]
    summary = summarize(text)
    assert (summary.language, len(summary.all_sentences)) == (code, 3)
    assert summary.keywords[0] == keyword


def test_traditional_chinese_has_function_words_too():
    summary = summarize("這個學校為我們而建。因為學校很大。他們對於學校沒有意見。")
    assert summary.keywords[0] == "學校"
    assert not {"這個", "為", "我們", "因為", "他們", "對於", "沒有"} & set(summary.keywords)


def test_each_long_document_has_its_own_language():
    summary = summarize([f"{SAMPLES[code][0]} " * 20 for code in ("en", "de")])
    assert set(summary.keywords[:2]) == {"gardens", "häuser"}
    assert not {"die", "the", "sind", "they"} & set(summary.keywords)


def test_a_language_can_be_named_in_several_ways():
    assert {language_code(name) for name in ("pt", "PT-br", "pt_BR", "Portuguese")} == {"pt"}
    assert summarize(SAMPLES["en"][0], language="korean").language == "ko"


def test_text_without_letters_counts_as_english():
    assert detect_language("12 34") == "en"


def test_a_stem_that_spells_a_function_word_keeps_its_content():
    analyse = Language("en").analyse
    assert (analyse("willing")[1], analyse("will")[1]) == (("will", True), ("will", False))


def test_terms_merge_spellings_and_repeated_texts():
    found = find_terms((text, "en") for text in ["Cats ran", "the cat, cat", "CATS  ran!", "?"])
    rows = [[found.words[term] for term in found.matrix.row(row)] for row in found.row_of]
    assert rows == [["cat", "ran"], ["cat", "the"], ["cat", "ran"], []]
    assert found.matrix.frequencies.tolist() == [2, 1, 1]


def test_words_are_counted_by_spaces_or_by_the_dictionary():
    assert (count_words("a well-known — thing"), count_words("我用GPU训练。 ok")) == (4, 5)
