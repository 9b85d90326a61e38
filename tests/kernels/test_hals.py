import numpy as np
import reference
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls

from lexloom.kernels.hals import SCRATCH_ROWS, descend
from lexloom.kernels.simd import LANES
from lexloom.nmf.matrix import widened


def descended(start, targets, gram, sweeps, tolerance):
    own = widened(start, LANES)
    scratch = np.full((SCRATCH_ROWS, own.shape[1]), np.nan, np.float32)
    descend(own, widened(targets, LANES), gram.astype(np.float32), sweeps, tolerance, scratch)
    assert not own[:, len(gram) :].any()
    return own[:, : len(gram)]


@given(st.integers(0, 1000), st.integers(1, 300), st.integers(1, 40))
def test_a_sweep_equals_the_reference(seed, rows, topics):
    random = np.random.default_rng(seed)
    h, start = random.random((topics, 60)) ** 4, random.random((rows, topics))
    targets = 3 * random.random((rows, 60)) @ h.T
    expected = reference.hals_sweep(start, targets, h @ h.T)
    np.testing.assert_allclose(descended(start, targets, h @ h.T, 1, 0.0), expected, atol=1e-4)


def test_sweeps_reach_the_least_squares_solution():
    random = np.random.default_rng(0)
    x, h = random.random((30, 50)) ** 6, random.random((9, 50)) ** 4
    found = descended(np.zeros((30, 9)), x @ h.T, h @ h.T, 1000, 1e-6)
    np.testing.assert_allclose(found, [nnls(h.T, row)[0] for row in x], atol=1e-5)
