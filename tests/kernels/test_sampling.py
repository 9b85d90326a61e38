from collections import Counter

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from lexloom.kernels.sampling import alias_table, draw_noise, sample_windows, to_threshold


def sample(tokens, keep, window, shrink=True, block=1000, seed=1):
    """The centre word and the context of each window."""
    starts = np.random.default_rng(0).permutation(np.arange(0, len(tokens), block))
    out = np.empty((3, len(starts) * (block + 2 * window) + 1), np.int32)
    tokens = np.array(tokens, np.int32)
    size = sample_windows(tokens, starts, block, to_threshold(keep), window, shrink, seed, out)
    words, firsts, lasts = out[:, :size].tolist()
    return sorted((words[i], context) for i, context in reference.windows(words, firsts, lasts))


def numbered(lengths):
    """Sentences in which no word repeats, and the same as a corpus."""
    numbers = iter(range(sum(lengths)))
    sentences = [[next(numbers) for _ in range(length)] for length in lengths]
    return sentences, [token for sentence in sentences for token in [*sentence, -1]]


LENGTHS = st.lists(st.integers(1, 40), min_size=1, max_size=8)


@given(LENGTHS, st.integers(1, 50), st.integers(1, 30))
def test_windows_skip_dropped_words_and_end_with_their_sentence(lengths, window, block):
    sentences, tokens = numbered(lengths)
    keep = (np.arange(len(tokens)) % 3 > 0).astype(float)
    kept = [[word for word in sentence if keep[word]] for sentence in sentences]
    expected = [
        (word, words[max(i - window, 0) : i] + words[i + 1 : i + 1 + window])
        for words in kept
        for i, word in enumerate(words)
        if len(words) > 1
    ]
    assert sample(tokens, keep, window, shrink=False, block=block) == expected


@given(LENGTHS, st.integers(1, 9), st.integers(1, 30))
def test_random_choices_do_not_depend_on_the_blocks(lengths, window, block):
    _, tokens = numbered(lengths)
    keep = np.full(len(tokens), 0.6)
    assert sample(tokens, keep, window, block=block) == sample(tokens, keep, window)


def test_words_are_kept_and_windows_shrunk_at_the_right_rates():
    windows = sample([0, 1, 2] * 30_000 + [-1], np.array([1, 0.5, 0.1]), 4)
    kept = Counter(word for word, _ in windows)
    assert [kept[word] / 30_000 for word in range(3)] == pytest.approx([1, 0.5, 0.1], abs=0.01)
    sizes = Counter(len(context) for _, context in windows)
    assert [sizes[n] / len(windows) for n in (2, 4, 6, 8)] == pytest.approx([0.25] * 4, abs=0.01)


@given(st.lists(st.floats(1e-9, 1e6), min_size=1, max_size=60))
def test_an_alias_table_holds_its_distribution(weights):
    probabilities = np.array(weights) / sum(weights)
    thresholds, aliases = alias_table(probabilities).T
    stay = thresholds / 0xFFFFFFFF
    held = stay + np.bincount(aliases, 1 - stay, len(weights))
    np.testing.assert_allclose(held / len(weights), probabilities, atol=1e-8)


def test_noise_follows_the_table():
    probabilities = np.array([0.6, 0.25, 0.1, 0.04, 0.01])
    noise = np.empty(400_000, np.int32)
    draw_noise(alias_table(probabilities), 7, noise)
    np.testing.assert_allclose(np.bincount(noise) / len(noise), probabilities, atol=0.003)
