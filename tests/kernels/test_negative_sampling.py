import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from lexloom.kernels.negative_sampling import NOISE_STRIDE, cbow_trainer, skipgram_trainer
from lexloom.kernels.simd import LANES, padded

METHODS = pytest.mark.parametrize(
    ("trainer", "plain"), [(skipgram_trainer, reference.skipgram), (cbow_trainer, reference.cbow)]
)


def problem(seed, size, vocabulary, length, window, negative):
    random = np.random.default_rng(seed)
    tables = np.zeros((2, vocabulary, padded(size)), np.float32)
    tables[:, :, :size] = random.normal(0, 1.5 / size**0.5, (2, vocabulary, size))
    words, centres = random.integers(vocabulary, size=(2, length), dtype=np.int32)
    at, reach = np.arange(length), random.integers(window + 1, size=(2, length))
    firsts = np.maximum(at - reach[0], 0).astype(np.int32)
    lasts = np.minimum(at + reach[1], length - 1).astype(np.int32)
    noise = random.integers(vocabulary, size=length + NOISE_STRIDE * negative, dtype=np.int32)
    return tables, (words, centres, firsts, lasts, noise)


@METHODS
@pytest.mark.parametrize(("size", "negative"), [(1, 1), (13, 5), (13, 17), (100, 5), (300, 10)])
@settings(max_examples=30)
@given(
    seed=st.integers(0, 1000),
    vocabulary=st.sampled_from([4, 200]),
    length=st.integers(0, 45),
    window=st.sampled_from([1, 2, 5, 6, 40]),
)
def test_small_steps_equal_the_reference(
    trainer, plain, size, seed, vocabulary, length, window, negative
):
    tables, batch = problem(seed, size, vocabulary, length, window, negative)
    start, expected = tables.copy(), tables.astype(np.float64)
    # Within a window the kernel moves rows sooner than the reference, which small steps hide.
    trial = expected.copy()
    plain(*trial, *batch, negative, 1e-9)
    rate = min(4e-12 * np.abs(start).max() / (np.abs(trial - start).max() + 1e-30), 1e-3)
    expected_loss, expected_examples = plain(*expected, *batch, negative, rate)

    loss, examples = trainer(tables.shape[2] // LANES, negative)(
        *tables, *batch, rate, np.zeros(1, np.uint8)
    )

    assert examples == expected_examples
    assert loss == pytest.approx(expected_loss, rel=1e-2)
    change = np.abs(expected - start).max()
    np.testing.assert_allclose(tables, expected, rtol=0, atol=0.03 * change + 1e-6)
    assert not tables[:, :, size:].any()


@METHODS
def test_a_real_rate_follows_the_reference(trainer, plain):
    tables, batch = problem(0, 100, 3000, 2000, 5, 5)
    start, expected = tables.copy(), tables.astype(np.float64)
    plain(*expected, *batch, 5, 0.025)
    trainer(padded(100) // LANES, 5)(*tables, *batch, 0.025, np.zeros(1, np.uint8))
    assert np.linalg.norm(tables - expected) < 0.05 * np.linalg.norm(expected - start)


@METHODS
def test_the_flag_ends_a_call(trainer, plain):
    tables, batch = problem(0, 13, 10, 30, 5, 5)
    start = tables.copy()
    assert trainer(16 // LANES, 5)(*tables, *batch, 0.025, np.ones(1, np.uint8)) == (0, 0)
    np.testing.assert_array_equal(tables, start)
