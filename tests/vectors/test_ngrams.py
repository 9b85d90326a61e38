import numpy as np
import pytest
from gensim.models.fasttext import compute_ngrams_bytes, ft_hash_bytes
from hypothesis import given
from hypothesis import strategies as st
from samples import theme_purity

import lexloom
from lexloom.arrays import aligned_zeros
from lexloom.vectors.rounds.ngram_table import NgramTable
from lexloom.vectors.rounds.replicas import Curvature
from lexloom.vectors.subwords import ngram_hashes


@given(st.text("abé猫😀", min_size=1, max_size=9), st.integers(1, 4), st.integers(0, 3))
def test_hashes_are_fasttexts(word, min_n, more):
    expected = map(ft_hash_bytes, compute_ngrams_bytes(word, min_n, min_n + more))
    assert ngram_hashes(word, min_n, min_n + more) == list(expected)


@pytest.mark.parametrize("rate", [0, 1e6])
def test_a_change_goes_to_every_part_as_in_a_plain_table(rate):
    words, random = ["walking", "talking", "walked", "x"], np.random.default_rng(0)
    parts = [[word, *ngram_hashes(word, 3, 4)] for word in words]
    plain = {part: np.zeros(16) for some in parts for part in some}
    table = NgramTable(words, inputs := aligned_zeros(4, 16), 3, 4)
    inputs += (changes := random.normal(size=(4, 16)))

    def mean(some):
        return np.mean([plain[part] for part in some], axis=0)

    for some, change in reversed(list(zip(parts, changes, strict=True))):
        step = change - mean(some) * bool(rate)  # fast training undoes all that other words did
        for part in some:
            plain[part] = plain[part] + step
    table.spread(np.ones(4), Curvature.of(np.float32(random.normal(size=(99, 16))), rate))
    for task in table.compositions():
        task()
    np.testing.assert_allclose(inputs, list(map(mean, parts)), atol=1e-3)


@pytest.mark.parametrize(("method", "workers"), [("skipgram", 1), ("skipgram", 3), ("cbow", 2)])
def test_unseen_and_misspelt_words_get_vectors(sentences, tmp_path, method, workers):
    trained = lexloom.train(sentences, method, min_n=3, vector_size=13, epochs=5, workers=workers)
    trained.save(tmp_path / "model")
    loaded = lexloom.load(tmp_path / "model")
    assert theme_purity(loaded) > 0.95
    assert "fishes" not in loaded
    np.testing.assert_array_equal(loaded["fishes"], trained["fishes"])
    assert {word[:4] for word, _ in loaded.most_similar("birrd12", topn=5)} == {"bird"}
    assert len(loaded.subwords.vectors) < 5 * len(loaded)
    with pytest.raises(lexloom.UnknownWordError):
        loaded["qqq"]


@pytest.mark.parametrize("options", [{"min_n": 5, "max_n": 4}, {"max_n": 4, "table": "mean"}])
def test_bad_options(sentences, options):
    with pytest.raises(lexloom.InputError):
        lexloom.train(sentences, **options)
