import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from lexloom.kernels.multiplicative import FLOOR, Terms
from lexloom.kernels.simd import LANES
from lexloom.nmf.blocks import DenseBlock
from lexloom.nmf.matrix import widened
from lexloom.nmf.sparse_blocks import sparse_blocks

PROBLEMS = {
    "seed": st.integers(0, 1000),
    "topics": st.integers(1, 40),
    "density": st.sampled_from([0, 0.03, 0.3, 1]),
}


def problem(seed, topics, density):
    random = np.random.default_rng(seed)
    x = random.random((25, 45), np.float32) * (random.random((25, 45)) < density)
    return x, *(widened(random.random((n, topics)) + 0.01, LANES) for n in (25, 25, 45))


def terms(h, topics, l2, lift):
    floors = widened(np.full((1, topics), FLOOR), LANES)[0]
    return Terms(h, h.sum(axis=0) + np.float32(1e-30), floors, l2, lift)


@given(**PROBLEMS)
def test_the_product_equals_numpys(seed, topics, density):
    x, _, _, h = problem(seed, topics, density)
    product = np.vstack([block.times(h) for block in sparse_blocks(csr_array(x), 200)])
    np.testing.assert_allclose(product, x @ h, rtol=1e-5)


@given(**PROBLEMS)
def test_without_momentum_and_lift_a_step_is_the_classic_one(seed, topics, density):
    x, w, previous, h = problem(seed, topics, density)
    ratios = x / (w.astype(np.float64) @ h.T)
    expected = w[:, :topics] * (ratios @ h[:, :topics]) / h[:, :topics].sum(axis=0)
    (block,) = sparse_blocks(csr_array(x), 10**6)
    logs = block.kl_step(w, previous, terms(h, topics, 0.0, 0.0), 0, True)
    np.testing.assert_allclose(w[:, :topics], expected, rtol=1e-4, atol=1e-12)
    assert logs == pytest.approx(np.sum(x[x > 0] * np.log(ratios[x > 0])), rel=1e-5, abs=1e-4)
    assert not w[:, topics:].any()


@given(**PROBLEMS, l2=st.sampled_from([0.0, 3.0]))
def test_sparse_and_dense_steps_agree(seed, topics, density, l2):
    x, w, previous, h = problem(seed, topics, density)
    results = []
    for block in (*sparse_blocks(csr_array(x), 10**6), DenseBlock(slice(None), x)):
        results.append(np.array([w, previous]))
        for step in range(3):
            block.kl_step(*results[-1], terms(h, topics, l2, 1 / topics), step, False)
    np.testing.assert_allclose(*results, rtol=1e-3, atol=1e-5)
