"""Placing vectors on a plane by t-SNE, with the exact gradient."""

import numpy as np

from lexloom.arrays import Float32s

_NEIGHBOURS, _STEPS, _EARLY_STEPS, _EXAGGERATION = 15, 260, 70, 6.0
_BLOCK = 96  # rows of distances at a time, which stay in the cache


def lay_out(vectors: Float32s) -> Float32s:
    """A point from 0 to 1 in both directions for each unit vector."""
    count = len(vectors)
    centred = np.pad(vectors - vectors.mean(axis=0), [(0, 0), (0, 1)])
    points = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
    noise = np.random.default_rng(0).normal(0, 1e-3, points.shape).astype(np.float32)
    points = points / (points.std() + 1e-9) * 0.1 + noise
    if count > 3:
        _descend(points, vectors @ vectors.T)
    points -= points.min(axis=0)
    return np.asarray(points / np.maximum(points.max(axis=0), 1e-9))


def _descend(points: Float32s, cosines: Float32s) -> None:
    count, near = len(points), min(_NEIGHBOURS, len(points) // 3)
    np.fill_diagonal(cosines, -np.inf)
    others = np.argpartition(-cosines, near, axis=1)[:, :near]
    others = np.take_along_axis(others, np.take_along_axis(-cosines, others, 1).argsort(axis=1), 1)
    heads, tails = np.repeat(np.arange(count), near), others.ravel()
    # By rank, not by distance, which needs no search for each point's bandwidth.
    pulls = np.tile(1 / (3 + np.arange(near)), count)
    pulls /= 2 * pulls.sum()
    velocity = np.zeros_like(points)
    for step in range(_STEPS):
        early = step < _EARLY_STEPS
        spots = points.view(np.complex64).ravel()
        gaps = spots[tails] - spots[heads]
        forces = gaps * (pulls * (_EXAGGERATION if early else 1) / (1 + abs(gaps) ** 2))
        attraction = [
            np.bincount(heads, part, count) - np.bincount(tails, part, count)
            for part in (forces.real, forces.imag)
        ]
        rate = count / _EXAGGERATION if early else count
        velocity *= 0.5 if early else 0.85
        velocity += rate * (np.transpose(attraction) + _repulsion(points))
        points += velocity


def _repulsion(points: Float32s) -> Float32s:
    squares, ones = np.vecdot(points, points), np.ones(len(points), np.float32)
    left = np.column_stack([-2 * points, squares + 1, ones])
    right, weighed = np.vstack([points.T, ones, squares]), np.column_stack([points, ones])
    sums, total = np.empty_like(weighed), -float(len(points))
    for start in range(0, len(points), _BLOCK):
        closeness = left[start : start + _BLOCK] @ right
        np.reciprocal(closeness, out=closeness)
        total += float((closeness @ ones).sum())
        sums[start : start + _BLOCK] = np.square(closeness, out=closeness) @ weighed
    return np.asarray((points * sums[:, 2:] - sums[:, :2]) / max(total, 1e-6))
