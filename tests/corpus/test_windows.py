import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from samples import read_corpus

from lexloom.corpus import windows
from lexloom.corpus.holding_out import hold_out

SENTENCES = st.lists(st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=12), min_size=1)


@given(SENTENCES, st.integers(1, 14), st.booleans(), st.sampled_from([3, 1 << 24]))
def test_counts_equal_the_pairs(sentences, window, shrink, at_once):
    corpus = read_corpus(sentences)
    expected = np.zeros((len(corpus.words),) * 2)
    for centre, context, distance in reference.pairs(sentences, window):
        chance = (window - distance + 1) / window if shrink else 1
        expected[corpus.words.index(centre), corpus.words.index(context)] += chance
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(windows, "_PAIRS_AT_ONCE", at_once)
        counts, tokens = windows.cooccurrences(corpus, window, shrink, 0, 1)
    np.testing.assert_allclose(counts.toarray(), expected, rtol=1e-5)
    assert tokens == sum(len(sentence) for sentence in sentences if len(sentence) > 1)


@pytest.mark.parametrize("length", [10, 20_000])
def test_holding_out_splits_the_tokens(length):
    corpus = read_corpus(np.arange(20_000).astype(str).reshape(-1, length).tolist())
    kept, held = (part.tokens for part in hold_out(corpus, 0.25, 1))
    assert sorted([*kept[kept >= 0], *held[held >= 0]]) == list(range(20_000))
    assert np.count_nonzero(held >= 0) == pytest.approx(5000, rel=0.25)
    for tokens in (kept, held):  # no window may join words that were apart
        assert set(np.diff(tokens)[(tokens[1:] >= 0) & (tokens[:-1] >= 0)]) == {1}
