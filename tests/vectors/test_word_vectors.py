import numpy as np
import pytest

from lexloom import InputError, UnknownWordError, WordVectors

WORDS = ["king", "queen", "man", "woman", "apple", "nothing"]
ROWS = [[2, 2, 0], [3, -3, 0], [0, 1, 0], [0, -1, 0], [0, 0, 5], [0, 0, 0]]


@pytest.fixture
def vectors():
    return WordVectors(WORDS, ROWS)


def test_lookup(vectors):
    assert (len(vectors), list(vectors), vectors.vector_size) == (6, WORDS, 3)
    assert "king" in vectors
    assert "King" not in vectors
    assert vectors[["man", "apple"]].tolist() == [ROWS[2], ROWS[4]]
    vectors["king"][:] = 0
    assert vectors["king"].tolist() == ROWS[0]


def test_similarity(vectors):
    assert vectors.similarity("king", "man") == pytest.approx(0.5**0.5)
    assert vectors.similarity("king", "nothing") == 0


def test_queries_follow_changes_to_the_vectors(vectors):
    before = dict(vectors.most_similar("king"))
    vectors.vectors[2] *= 10
    assert dict(vectors.most_similar("king")) == pytest.approx(before)


def test_an_analogy(vectors):
    assert vectors.most_similar(["king", "woman"], ["man"], topn=1)[0][0] == "queen"
    assert vectors.most_similar([("king", 1), "woman", ("man", -1)], topn=1)[0][0] == "queen"


def test_a_vector_finds_its_own_word(vectors):
    assert vectors.most_similar(vectors["apple"], topn=1) == [("apple", pytest.approx(1))]


@pytest.mark.parametrize("topn", [0, 1, 7, 1000])
def test_neighbours_equal_a_plain_sort(model, topn):
    others = [(word, model.similarity("bird3", word)) for word in model if word != "bird3"]
    expected = sorted(others, key=lambda pair: -pair[1])[:topn]
    found = model.most_similar("bird3", topn=topn)
    assert [cosine for _, cosine in found] == pytest.approx([c for _, c in expected], abs=1e-5)
    assert dict(found) == pytest.approx(dict(expected), abs=1e-5)


@pytest.mark.parametrize(
    ("word", "hint"), [("qeuen", "try 'queen'"), ("KING", "try 'king'"), ("zzz", r"vocabulary\.")]
)
def test_an_unknown_word_gets_close_spellings(vectors, word, hint):
    with pytest.raises(UnknownWordError, match=hint) as caught:
        vectors.most_similar(word)
    assert isinstance(caught.value, KeyError)


@pytest.mark.parametrize(
    "query",
    [
        {},
        {"positive": np.ones(2)},
        {"positive": 3.5},
        {"positive": [("man", "king")]},
        {"positive": "man", "negative": "man"},
        {"positive": "man", "topn": -1},
    ],
)
def test_bad_queries(vectors, query):
    with pytest.raises(InputError):
        vectors.most_similar(**query)


@pytest.mark.parametrize("words", [["a"], ["a", "a"], ["a", 1]])
def test_words_must_match_the_rows(words):
    with pytest.raises(InputError):
        WordVectors(words, np.ones((2, 3)))
