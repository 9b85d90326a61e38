"""A matrix on a GPU. Under the KL loss its factors stay there too."""

import warnings
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import Float32s, Float64s
from lexloom.kernels.multiplicative import TINY, Terms
from lexloom.nmf.blocks import Block, take_step
from lexloom.nmf.inputs import Values
from lexloom.nmf.matrix import Matrix

_STEPS_BETWEEN_CHECKS = 8  # reading a result makes the host wait for the device


class DeviceMatrix(Matrix):
    def __init__(self, values: Values, device: str) -> None:
        self._device = device
        super().__init__(values, None)

    def like(self, values: Values) -> "DeviceMatrix":
        return DeviceMatrix(values, self._device)

    def upload(self, array: Any) -> Any:
        return torch.tensor(array, device=self._device)

    def download(self, array: Any) -> Float32s:
        return array.cpu().numpy() if isinstance(array, Tensor) else np.asarray(array)

    def column_sums(self, factor: Any) -> Float64s:
        return self.download(factor.sum(0)).astype(np.float64)

    def _divide(self) -> tuple[list[Block], int]:
        return [_DeviceBlock(self)], 1


class _DeviceBlock:
    def __init__(self, matrix: DeviceMatrix) -> None:
        self.rows, self._matrix, values = slice(0, matrix.shape[0]), matrix, matrix.values
        if isinstance(values, np.ndarray):
            self._values = matrix.upload(np.ascontiguousarray(values))
            return
        (values := values.copy()).sum_duplicates()
        arrays = values.indptr.astype(np.int64), values.indices.astype(np.int64), values.data
        starts, columns, entries = map(matrix.upload, arrays)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sparse")  # that the layout is new, and not checked
            self._values = torch.sparse_csr_tensor(starts, columns, entries, values.shape)

    def times(self, other: Float32s) -> Float32s:
        return self._matrix.download(self._values @ self._matrix.upload(other))

    def kl_step(self, own: Any, previous: Any, terms: Terms, step: int, measure: bool) -> float:
        other: Any = terms.other
        if is_sparse := self._values.is_sparse_csr:
            ratios = torch.sparse.sampled_addmm(self._values, own, other.T, beta=0)
        else:
            ratios = own @ other.T
        values, quotients = (x.values() if is_sparse else x for x in (self._values, ratios))
        torch.div(values, quotients + TINY, out=quotients)
        take_step(own, previous, ratios @ other, terms, step, torch.linalg.vecdot)
        return (
            float((values * (quotients + TINY).log()).sum(dtype=torch.float64)) if measure else 0.0
        )

    def kl_solve(self, own: Any, terms: Terms, steps: int, tolerance: float) -> None:
        """A row stops as it settles, whatever the other rows do."""
        moving, previous, costs = own.clone(), own.clone(), torch.as_tensor(terms.costs)
        active = torch.ones_like(own[:, :1], dtype=torch.bool)
        for step in range(steps):
            self.kl_step(moving, previous, terms, step, measure=False)
            change = (previous - own).abs() @ costs
            own[:] = moving.where(active, own)
            active &= (change > tolerance * (moving @ costs))[:, None]
            if step % _STEPS_BETWEEN_CHECKS == 0 and not active.any():
                break
