"""Skip-gram and CBOW on their threads and kernels."""

import math
from functools import partial
from itertools import chain

import numpy as np
import pytest
from samples import DEVICES, theme_purity

import lexloom


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


@pytest.fixture(params=["skipgram", "cbow"])
def train(request, device):
    return partial(lexloom.train, method=request.param, vector_size=13, device=device)


@pytest.mark.parametrize("workers", [1, 4, 8])
def test_related_words_become_neighbours_as_the_loss_falls(train, sentences, workers):
    vectors = train(sentences, epochs=5, workers=workers)
    assert theme_purity(vectors) > 0.99
    losses = [record["loss"] for record in vectors.history]
    assert [record["epoch"] for record in vectors.history] == [1, 2, 3, 4, 5]
    assert 1 < losses[-1] < losses[0] < 6 * math.log(2)


@pytest.mark.parametrize(
    "options",
    [
        {"window": 1, "negative": 1},
        {"window": 10**6, "shrink_windows": False, "negative": 23},
        {"ns_exponent": -0.5},
        {"sample": 0, "table": "input", "center": False},
        {"sample": 200, "table": "output"},
    ],
)
def test_other_options_learn_too(train, sentences, options):
    assert theme_purity(train(sentences, epochs=5, workers=2, **options)) > 0.95


def test_the_tables(train, sentences):
    vectors = train(sentences, epochs=1, table="mean")
    assert vectors.input_vectors.shape == vectors.output_vectors.shape == (203, 13)
    assert np.all(np.diff(vectors.counts) <= 0)
    mean = (vectors.input_vectors + vectors.output_vectors) / 2
    np.testing.assert_allclose(vectors.vectors, mean - mean.mean(axis=0), atol=1e-5)
    plain = train(sentences, epochs=1, table="input", center=False)
    np.testing.assert_array_equal(plain.vectors, vectors.input_vectors)


def test_one_sentence_of_millions_of_tokens_is_trained_whole(train, sentences, tmp_path):
    tokens = list(chain(*sentences)) * 22
    (tmp_path / "line.txt").write_text(" ".join(tokens))
    vectors = train(
        tmp_path / "line.txt", epochs=1, sample=0, window=2, shrink_windows=False, workers=2
    )
    assert vectors.account.sentences == 1
    assert vectors.history[0]["tokens"] == len(tokens) > 2_000_000
    pairs = 4 * len(tokens) - 6
    assert vectors.history[0]["examples"] == (
        pairs if vectors.settings["method"] == "skipgram" else len(tokens)
    )


@pytest.mark.parametrize("workers", [1, 4])
@pytest.mark.parametrize("sample", [0, None])
def test_a_repeated_token_under_a_wide_window(train, sentences, workers, sample):
    corpus = [*sentences, ["ha"] * 20_000]
    vectors = train(corpus, window=50, sample=sample, epochs=3, workers=workers, vector_size=100)
    assert np.linalg.norm(vectors.input_vectors, axis=1).max() < 30
    assert theme_purity(vectors) > 0.95


def test_a_run_of_one_token_with_others_in_it(train, sentences):
    random = np.random.default_rng(0)
    junk = np.where(random.random(60_000) < 0.9, "ax", random.choice(list("bcdefghij"), 60_000))
    options = {"window": 20, "sample": 0, "epochs": 2, "workers": 1, "vector_size": 100}
    vectors = train([*sentences, junk.tolist()], **options)
    assert np.linalg.norm(vectors.input_vectors, axis=1).max() < 30


@pytest.mark.parametrize("sample", [0, None])
def test_a_corpus_of_one_word(train, sample):
    vectors = train(
        [["ha"] * 50_000], window=50, sample=sample, epochs=2, workers=4, vector_size=100
    )
    assert 0 < np.linalg.norm(vectors["ha"]) < 30
    assert vectors.most_similar("ha") == []


@pytest.mark.parametrize("alphabet", ["ab", "acgt", "abcdefghijklmnopqrst"])
@pytest.mark.parametrize("window", [5, 8, 50])
def test_a_tiny_vocabulary_survives_the_merge(train, alphabet, window):
    letters = np.random.default_rng(0).choice(list(alphabet), 90_000).tolist()
    vectors = train([letters], window=window, epochs=4, workers=8, vector_size=100)
    # Nothing can be predicted here, so the least loss is that of knowing the odds of 1 to 5.
    assert vectors.history[-1]["loss"] == pytest.approx(math.log(6) + 5 * math.log(1.2), abs=0.1)


def test_rounds_that_keep_next_to_nothing(train, sentences):
    vectors = train(sentences, sample=1e-6, epochs=3, workers=2)
    assert 0 < vectors.history[0]["tokens"] < 1000
    assert np.isfinite(vectors.vectors).all()


def test_the_library_prints_only_when_asked(train, sentences, capfd):
    train(sentences, epochs=2)
    assert capfd.readouterr() == ("", "")
    train(sentences, epochs=2, progress=True)
    out, err = capfd.readouterr()
    assert not out
    for part in ("Read 96,000 tokens", "subsampling", "Epoch 2/2  loss", "tokens/s", "left"):
        assert part in err
