import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from lexloom import InputError, InputWarning, WordVectors
from lexloom.vectors import neighbours

WORDS = [f"w{n}" for n in range(3000)]
ROWS = np.random.default_rng(0).normal(size=(3000, 9)).astype(np.float32)
OURS, THEIRS = WordVectors(WORDS, ROWS), KeyedVectors(9)
THEIRS.add_vectors(WORDS, ROWS)


def assert_alike(found, expected):
    if isinstance(expected, list) and expected and isinstance(expected[0], tuple):
        assert [word for word, _ in found] == [word for word, _ in expected]
        found, expected = ([score for _, score in pairs] for pairs in (found, expected))
    assert found == pytest.approx(expected, rel=1e-4, abs=1e-6)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "call",
    [
        lambda v: v.most_similar("w1"),
        lambda v: v.most_similar(5),
        lambda v: v.most_similar(["w1", "w2"], ["w3"], 30),
        lambda v: v.most_similar([("w1", 0.3), ROWS[7]], [("w3", 2)]),
        lambda v: v.most_similar(negative="w9", restrict_vocab=50),
        lambda v: v.most_similar("w1", clip_start=10, clip_end=40),
        lambda v: v.most_similar("w1", topn=None),
        lambda v: v.most_similar("w1", topn=0),
        lambda v: v.most_similar_cosmul(["w1", "w2"], "w3"),
        lambda v: v.most_similar_cosmul("w1", topn=None),
        lambda v: v.similar_by_vector(ROWS[4] * 3, 5, 100),
        lambda v: v.similar_by_word("w4"),
        lambda v: v.similarity("w1", "w2"),
        lambda v: v.distance("w1", "w2"),
        lambda v: v.n_similarity(["w1", "w2", "unknown"], ["w3"]),
        lambda v: v.distances("w1"),
        lambda v: v.distances(ROWS[2], ["w3", "w1"]),
        lambda v: v.get_index(v.doesnt_match(WORDS[:6])),
        lambda v: v.get_vector("w3", norm=True),
        lambda v: v.get_index("unknown", 7),
        lambda v: v[[0, "w5"]],
        lambda v: v.get_mean_vector(["w1", "unknown", ROWS[3]], [1, 5, -2]),
        lambda v: v.get_mean_vector(WORDS[:4], pre_normalize=False, post_normalize=True),
        lambda v: v.get_normed_vectors(),
        lambda v: v.rank("w1", "w2"),
        lambda v: list(map(v.get_index, v.closer_than("w1", "w2"))),
    ],
)
def test_gensims_results(call):
    assert_alike(call(OURS), call(THEIRS))


def test_many_queries_equal_single_ones():
    queries = [*WORDS[:1500], ROWS[3], ["w1", ("w2", -1)]]
    found = OURS.most_similar_many(iter(queries), 4)
    assert len(found) == len(queries)
    for index in [*range(0, 1500, 50), -2, -1]:
        assert_alike(found[index], OURS.most_similar(queries[index], topn=4))


def test_a_chosen_set_is_filtered_before_the_best_are_taken():
    chosen = {*WORDS[1::400], "unknown"}
    expected = [pair for pair in OURS.most_similar("w1", topn=3000) if pair[0] in chosen]
    assert_alike(OURS.most_similar("w1", among=chosen), expected)
    assert_alike(OURS.most_similar_many(["w1"], 3, among=chosen)[0], expected[:3])
    assert OURS.most_similar("w1", among=[]) == []


@given(st.integers(0, 99), st.integers(1, 4), st.integers(1, 200), st.integers(1, 12))
def test_the_best_equal_a_stable_sort_despite_ties(seed, queries, size, count):
    scores = np.random.default_rng(seed).integers(-4, 5, size=(queries, size)).astype(np.float32)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(neighbours, "_SCORES_AT_ONCE", 40)
        patch.setattr(neighbours, "_SAMPLE", 5)
        found, _ = neighbours.best_matches(lambda s: scores[:, s], queries, size, min(count, size))
    np.testing.assert_array_equal(found, np.argsort(-scores, kind="stable")[:, :count])


def test_an_odd_word_out_names_unknown_words():
    with pytest.warns(InputWarning, match="'unknown'"):
        assert OURS.doesnt_match([*WORDS[:6], "unknown"]) == THEIRS.doesnt_match(WORDS[:6])


def test_text_vectors_go_through_the_models_tokeniser(model):
    expected = model.get_mean_vector(["the", "bird1", "fish2"])
    found = model.get_text_vectors(["The Bird1, unknown FISH2!", ["the", "bird1", "fish2"], "?"])
    np.testing.assert_allclose(found, [expected, expected, np.zeros(13)], atol=1e-6)
    assert WordVectors(["Paris", "is"], np.eye(2)).tokenize("Is (Paris)") == ["is", "Paris"]
    with pytest.raises(InputError, match="list of tokens"):
        WordVectors(["a"], [[1]], settings={"tokenizer": "custom"}).get_text_vector("a")
