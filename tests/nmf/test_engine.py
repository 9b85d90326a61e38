import tracemalloc

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import topic_counts
from scipy import sparse

from lexloom import InputError
from lexloom.nmf.engine import factorize, project
from lexloom.nmf.matrix import Matrix
from lexloom.nmf.penalty import Penalty
from lexloom.nmf.svd import leading_singular_vectors

PLAIN_LOSS = {"kl": reference.kl_loss, "frobenius": reference.frobenius_loss}
LOSSES = pytest.mark.parametrize("loss", PLAIN_LOSS)
X = topic_counts()


@LOSSES
@pytest.mark.parametrize("init", ["nndsvd", "nndsvda", "nndsvdar", "random"])
def test_the_loss_falls_and_is_the_true_one(loss, init):
    result = factorize(X, 4, loss, init=init)
    assert result.converged
    assert result.loss == pytest.approx(PLAIN_LOSS[loss](X, result.w, result.h + 1e-30), rel=1e-4)
    assert result.loss == pytest.approx(result.history[-1], rel=1e-3)
    assert result.loss < min(result.history[:3])
    assert result.loss == pytest.approx(factorize(X, 4, loss).loss, rel=2e-3)


def test_kl_needs_a_tenth_of_the_classic_updates():
    random = np.random.default_rng(0)
    start = random.random((len(X), 4)), random.random((4, X.shape[1]))
    classic = reference.kl_loss(X, *reference.classic_kl(X, *start, 400))
    assert factorize(X, 4, init=start, max_iterations=40, tolerance=0).loss < 1.001 * classic


@LOSSES
def test_all_forms_of_a_matrix_agree(loss):
    halves = sparse.csr_array(X / 2)
    in_parts = sparse.csr_array(
        (halves.data.repeat(2), halves.indices.repeat(2), halves.indptr * 2), X.shape
    )
    forms = [X.astype(np.float32), np.asfortranarray(X), sparse.csc_matrix(X), in_parts]
    expected = factorize(X, 4, loss, settle=False)
    for form in forms:
        result = factorize(form, 4, loss, settle=False)
        np.testing.assert_allclose(result.w @ result.h, expected.w @ expected.h, atol=0.02)
        assert result.loss == pytest.approx(expected.loss, rel=1e-4)


@LOSSES
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_seed_alone_decides_the_factors(loss, form):
    large = form(topic_counts(1500, 500, length=2000))
    one, three, other = (
        factorize(large, 3, loss, init="random", max_iterations=4, seed=seed, workers=workers)
        for seed, workers in [(1, 1), (1, 3), (2, 1)]
    )
    assert (one.w.tobytes(), one.h.tobytes()) == (three.w.tobytes(), three.h.tobytes())
    assert not np.allclose(one.h, other.h)


@LOSSES
@pytest.mark.parametrize("scale", [1e-300, 1e-40, 1e9, 1e150])
def test_any_scale_gives_the_same_fit(loss, scale):
    result, expected = factorize(X * scale, 4, loss), factorize(X, 4, loss)
    np.testing.assert_allclose(result.w @ result.h / scale, expected.w @ expected.h, atol=0.05)


@LOSSES
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (3, 0), (0, 3), (2, 30)])
def test_the_result_is_a_stationary_point(loss, l1, l2):
    penalties = Penalty(l1, l2), Penalty(l1 / 2, l2 / 2)
    result = factorize(X * 3, 4, loss, penalties=penalties, tolerance=0, max_iterations=600)
    w, h = result.w, result.h
    slope = w @ h - X * 3 if loss == "frobenius" else 1 - X * 3 / (w @ h + 1e-30)
    for factor, gradient, penalty in (w, slope @ h.T, penalties[0]), (h, w.T @ slope, penalties[1]):
        gradient = gradient + penalty.l1 + penalty.l2 * factor
        assert np.abs(factor * gradient).sum() < 2e-3 * result.loss
    penalized = result.loss + penalties[0].on(w) + penalties[1].on(h)
    assert result.history[-1] == pytest.approx(penalized, rel=1e-3)


def test_projection_reaches_the_classic_solution_and_ignores_unknown_words():
    h = factorize(X, 4).h * (np.arange(X.shape[1]) % 7 > 0)
    known = X * h.any(axis=0)
    expected, _ = reference.classic_kl(known, np.ones((len(X), 4)), h, 3000, update_h=False)
    np.testing.assert_allclose(project(X, h), expected, atol=0.02 * expected.mean())


@LOSSES
@settings(max_examples=40)
@given(
    seed=st.integers(0, 1000),
    shape=st.tuples(st.integers(1, 12), st.integers(1, 12)),
    topics=st.integers(1, 15),
    penalty=st.sampled_from([0, 0, 1, 1e300]),
    settle=st.booleans(),
)
def test_odd_matrices_give_finite_factors(loss, seed, shape, topics, penalty, settle):
    random = np.random.default_rng(seed)
    x = random.choice([0, 0, 0, 5e-324, 1e-40, 1e-20, 1, 300], shape) * (seed % 10 > 0)
    result = factorize(x, topics, loss, penalties=(Penalty(penalty, penalty),) * 2, settle=settle)
    for values in (result.w, result.h, np.array([*result.history, result.loss])):
        assert np.isfinite(values).all()
        assert values.min() >= 0


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.csc_array])
@pytest.mark.parametrize("value", [-1.5, np.nan, np.inf])
def test_a_bad_entry_is_located(form, value):
    x = X.copy()
    x[7, 3] = value
    with pytest.raises(InputError, match=rf"X\[7, 3\] is {value}"):
        factorize(form(x), 2)


def test_memory_follows_the_non_zeros():
    x = sparse.random_array((10_000, 50_000), density=4e-4, format="csr", rng=0)
    factorize(X, 2)
    tracemalloc.start()
    factorize(x, 50, max_iterations=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40 * (x.nnz + 60_000 * 50)


def test_the_singular_vectors_are_numpys():
    x = X.astype(np.float32)
    left, right = leading_singular_vectors(Matrix(x, None), 4, np.random.default_rng(0))
    u, s, vt = np.linalg.svd(x)
    np.testing.assert_allclose(left @ right.T, u[:, :4] * s[:4] @ vt[:4], atol=1e-2)
