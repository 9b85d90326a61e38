import json
import subprocess
import sys
import textwrap
from itertools import chain, combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import THEMES, prose

from lexloom import InputError, InputWarning, summarize

ARTICLE = """\
The town council voted on Monday to rebuild the old harbour wall. Storms broke the harbour wall in \
three places last winter. The council expects the wall to cost four million pounds. Fishermen say \
that their boats cannot use the harbour until the wall is mended. Two boats sank in the storms.

The council also debated the future of the library. The library has lost half its readers in ten \
years. Readers want the library to open in the evenings and to lend more books. A vote on the \
library is due in March. It rained all day.
"""


def texts(summary):
    return [sentence.text for sentence in summary.sentences]


def themes_in(summary):
    return {theme for theme in THEMES if theme in str(summary)}


def test_an_article_gets_its_lead_and_both_its_subjects():
    summary = summarize(ARTICLE, words=30)
    assert texts(summary)[0].startswith("The town council voted")
    assert "library" in str(summary)
    assert {"wall", "harbour", "library", "council"} <= set(summary.keywords[:5])
    assert (summary.language, len(summary.topics)) == ("en", 2)


@pytest.mark.parametrize(
    ("budget", "count"),
    [
        ({}, 2),
        ({"sentences": 4}, 4),
        ({"sentences": 99}, 10),
        ({"ratio": 0.3}, 3),
        ({"ratio": 1}, 10),
    ],
)
def test_budgets_in_sentences(budget, count):
    assert len(summarize(ARTICLE, **budget).sentences) == count


@settings(max_examples=150)
@given(st.lists(st.integers(4, 40), min_size=1, max_size=9), st.integers(4, 90))
def test_a_word_budget_is_hard_and_filled_whenever_that_is_possible(lengths, budget):
    text = " ".join(
        " ".join(["The", *(f"w{(i + 3) * j % 17}" for j in range(length - 2)), f"end{i}."])
        for i, length in enumerate(lengths)
    )
    if budget < min(lengths):
        with pytest.raises(InputError, match=f"at least {min(lengths)} "):
            summarize(text, words=budget)
        return
    used = len(str(summarize(text, words=budget)).split())
    subsets = chain.from_iterable(combinations(lengths, n + 1) for n in range(len(lengths)))
    assert 0 < used <= budget
    assert (used >= 0.8 * budget) == any(0.8 * budget <= sum(some) <= budget for some in subsets)


PIECES = [
    *ARTICLE.split()[:14],
    ". ",
    "? ",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    " ",
    '"',
    "训练。",
    "\0",
    "é",
]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map(" ".join), max_size=3))
def test_any_texts_give_exact_slices_in_order(documents):
    summary = summarize([*documents, "Word."], language="en")
    places = [(sentence.source, sentence.start) for sentence in summary.sentences]
    assert places == sorted(set(places)) != []
    for sentence in summary.all_sentences:
        assert [*documents, "Word."][sentence.source][
            sentence.start : sentence.end
        ] == sentence.text
        assert 0 <= sentence.score <= 1
    assert set(summary.topic_weights.sum(axis=1).round(6)) <= {0, 1}


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Li paid ca. 3.5 m (e.g. in\nMay).", '"Go."', "She left."],
        ["我用GPU训练。", "明天晴"],
        ["Half an emoji \ud83d is here.", "So is the next sentence."],
        ["Just one sentence"],
        ["# Only a heading"],
    ],
)
def test_short_texts_come_back_whole(sentences):
    assert texts(summarize(" ".join(sentences), ratio=1)) == sentences


def test_only_function_words_give_the_first_sentences():
    summary = summarize("It is what it is. So was he. We are all there now. They do.", sentences=2)
    assert texts(summary) == ["It is what it is.", "So was he."]
    assert (summary.topics, summary.keywords, summary.sentences[0].topic) == ([], [], None)


def test_two_files_give_both_themes_and_no_repeat(tmp_path):
    repeated = ["The bird1 bird2 and bird3 sing.", "the Bird1, bird2 and bird3 sing!"] * 3
    (tmp_path / "a.txt").write_text(" ".join(repeated + prose("bird", 30)))
    (tmp_path / "b.txt").write_text(" ".join(prose("fish", 12)))
    summary = summarize(tmp_path, words=30)
    assert themes_in(summary) == {"bird", "fish"}
    assert {sentence.source[-5:] for sentence in summary.sentences} == {"a.txt", "b.txt"}
    assert str(summarize(tmp_path, ratio=1)).count("sing") == 1


def test_headings_and_fragments_are_never_picked():
    noise = [
        "# The harbour wall.",
        "HARBOUR WALL AND LIBRARY.",
        "The Council and the Library",
        "***",
    ]
    summary = summarize("\n\n".join([*noise, ARTICLE, "the harbour wall and the"]), ratio=1)
    assert texts(summary) == texts(summarize(ARTICLE, ratio=1))


def test_markdown_gives_its_prose_whole_and_nothing_else():
    first, second = (textwrap.fill(part, 60) for part in ARTICLE.split("\n\n"))
    items = ["**Boats must leave by May.**", "Crews will be paid in full."]
    parts = [
        f"# The harbour wall and the library of the old town\n{first}",
        "\n".join(f"| wall {n} | It fell. The council mends the wall. |" for n in range(30)),
        "\n".join(["```", *(f"Print the harbour wall {n}." for n in range(30)), "```"]),
        f"{second}\n\n- {' '.join(items)}\n- Nets may stay on the quay.",
    ]
    assert str(summarize("\n\n".join(parts), ratio=1)).split("\n") == [
        *texts(summarize(ARTICLE, ratio=1)),
        f"- {items[0]}",
        items[1],
        "- Nets may stay on the quay.",
    ]


def test_a_lead_in_is_a_last_resort_even_as_a_whole_document():
    lead_in = "The council voted on the harbour wall and the library as follows:"
    assert lead_in not in texts(summarize([lead_in, ARTICLE], sentences=3))


def test_wrapped_list_items_stay_apart():
    items = [f"- Mend the harbour wall at the {side} end before the winter" for side in "NS"]
    summary = summarize("\n".join([textwrap.fill(ARTICLE, 60), "", *items]))
    assert [sentence.text for sentence in summary.all_sentences[-2:]] == items


@pytest.mark.parametrize("style", [str.upper, str.lower, lambda text: text.replace(".", "")])
def test_a_style_that_the_whole_text_has_is_not_held_against_it(style):
    assert len(summarize(style(ARTICLE.replace(". ", ".\n")), ratio=1).sentences) == 10


@pytest.mark.parametrize(
    "label", ["Speaker {}: [noise]", "[10:02] ann{}:", "1/4/27, 9:15 PM - Ann {}:"]
)
def test_speakers_and_notes_are_not_topics(label):
    lines = [f"{label.format('AB'[i % 2])} {line}" for i, line in enumerate(prose("boat", 30))]
    summary = summarize("\n".join(lines))
    assert {word[:4] for word in summary.keywords} == {"boat"}
    assert set(texts(summary)) < set(lines)


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_a_wrapped_file_gives_the_same_summary(tmp_path, encoding, newline):
    wrapped = "\n\n".join(textwrap.fill(part, 60) for part in ARTICLE.split("\n\n"))
    (path := tmp_path / "article.txt").write_text(wrapped, encoding, newline=newline)
    summary = summarize(path, words=40)
    assert str(summary) == str(summarize(ARTICLE, words=40))
    assert texts(summary) == [wrapped[found.start : found.end] for found in summary.sentences]


def test_a_record_is_a_document(tmp_path):
    lines = [json.dumps({"body": text}) for text in (None, ARTICLE)]
    (path := tmp_path / "notes.jsonl").write_text("\n".join(lines))
    assert summarize(path, column="body").sentences[0].source == f"{path}:2"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "no words"),
        ([" \n", "... !"], {}, "no words"),
        ([[1, 2]], {}, "must be strings"),
        (ARTICLE, {"words": 9, "ratio": 0.5}, "only one"),
        (ARTICLE, {"ratio": 30}, "at most 1"),
        (ARTICLE, {"words": 0}, "at least 1"),
        (ARTICLE, {"sentence": 2}, "closest is 'sentences'"),
        (ARTICLE, {"threshold": 0.5}, "without the option 'topic'"),
        (ARTICLE, {"vectors": "a.lexloom"}, "without the option 'query'"),
        (ARTICLE, {"topic": 2}, "has 2, which count from 0"),
        (ARTICLE, {"language": "elvish"}, "use one of af ar"),
    ],
)
def test_bad_input_is_explained(text, options, message):
    with pytest.raises(InputError, match=message):
        summarize(text, **options)


def test_a_path_given_as_a_text_gets_a_warning(corpus_file):
    with pytest.warns(InputWarning, match="pass Path"):
        summarize(str(corpus_file))


def test_a_long_text_takes_the_sparse_path_and_covers_its_themes():
    text = " ".join(chain.from_iterable(prose(theme, 4000) for theme in THEMES))
    summary = summarize(text, sentences=20)
    assert themes_in(summary) == set(THEMES)
    assert np.isfinite(summary.topic_weights).all()
    assert len(summarize(text, ratio=0.5).sentences) == 16_000


def test_an_article_needs_no_heavy_library():
    code = (
        f"import sys, lexloom; lexloom.summarize({ARTICLE!r});"
        "print({'numba', 'scipy', 'py3langid'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
