import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom.text.sentences import sentence_lines, unwrap

PROSE = (
    "The ferry left at dawn, and Anna Berg stood at the rail until the harbour was out of sight. "
    "Nobody had come to see her off. She had told Dr. Lund that she would be back by Easter, "
    "although both of them knew better. The sea stayed calm for the whole of the first day."
)


def split(text):
    return [line.strip() for line in sentence_lines(text).split("\n") if line.strip()]


def test_abbreviations_quotes_and_a_wrapped_line():
    text = 'Dr. Li paid ca. 3.5 m (e.g. in\nMay). "Go." She left.\n'
    assert split(text) == ["Dr. Li paid ca. 3.5 m (e.g. in May).", '"Go."', "She left."]


def test_half_an_emoji():
    assert split("Fine \ud83d work. Thank you.") == ["Fine \ufffd work.", "Thank you."]


def test_chinese():
    assert split("我用GPU训练。明天晴\n") == ["我用GPU训练。", "明天晴"]


@pytest.mark.parametrize("width", [40, 60, 72, 100])
def test_wrapping_changes_nothing(width):
    wrapped = f"A crossing\n{textwrap.fill(PROSE, width)}\n\n" * 5
    assert split(wrapped) == split(f"A crossing\n{PROSE}\n\n" * 5)
    assert len(unwrap(wrapped)) == len(wrapped)


@pytest.mark.parametrize(
    "lines",
    [
        ["the cat sat on the mat today", "the dog ran to the park again"] * 30,
        ["The cat sat on the mat today.", "The dog ran to the park again."] * 30,
        [
            "too slow",
            "Great support, quick answers.",
            "no idea",
            "price went up twice this year, sadly",
        ]
        * 9,
    ],
)
def test_a_record_on_each_line_stays_so(lines):
    assert split("\n".join(lines) + "\n") == lines


def test_a_long_line_splits_as_its_parts_do():
    assert split(f"{PROSE} " * 200) == split(PROSE) * 200


def test_a_long_line_without_stops_is_one_sentence():
    assert len(split("word " * 20_000)) == 1


@given(st.text('ab A.!"( \n。', max_size=60), st.integers(1, 300))
def test_only_white_space_changes(piece, repeats):
    text = piece * repeats
    assert "".join(sentence_lines(text).split()) == "".join(text.split())
