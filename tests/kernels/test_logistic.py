import numba
import numpy as np

from lexloom.kernels.logistic import error_and_loss, logarithm
from lexloom.kernels.simd import LANES, as_row, unchecked


@numba.njit
def errors_and_losses(margins):
    errors, losses = np.empty_like(margins), np.empty_like(margins)
    for j in range(len(margins) // LANES):
        error, loss = error_and_loss(as_row(unchecked(margins))[j])
        as_row(unchecked(errors))[j], as_row(unchecked(losses))[j] = error, loss
    return errors, losses


def test_the_approximations_hold_over_the_whole_range():
    margins = np.concatenate([np.linspace(-40, 40, 7996), [-500, 500, 0, -1e30]]).astype(np.float32)
    errors, losses = errors_and_losses(margins)
    exact = margins.astype(np.float64)
    np.testing.assert_allclose(errors, np.exp(-np.logaddexp(0, exact)), rtol=2e-4, atol=1e-12)
    np.testing.assert_allclose(losses, np.logaddexp(0, -exact), rtol=1e-3, atol=1e-12)


@numba.njit
def take_logarithms(values):
    for j in range(len(values) // LANES):
        as_row(unchecked(values))[j] = logarithm(as_row(unchecked(values))[j])


def test_the_logarithm_is_numpys():
    values = np.geomspace(1e-37, 1e38, 8000, dtype=np.float32)
    expected = np.log(values)
    take_logarithms(values)
    np.testing.assert_allclose(values, expected, rtol=1e-6, atol=1e-6)
