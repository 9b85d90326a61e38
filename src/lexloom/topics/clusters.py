"""Soft clusters of unit vectors: k-means, refined as a Gaussian mixture with one covariance."""

import numpy as np

from lexloom.arrays import Float32s, Int64s, unit_rows

_RUNS, _SURPLUS, _MOST_MERGED = 2, 4, 300
_MOST_STEPS, _SETTLED, _SEEDS_TRIED = 30, 3e-3, 3
_MIXTURE_STEPS, _RIDGE = 15, 0.1
# Evening out the axes keeps the largest themes from hiding the others. It takes about this many
# points to tell an axis from noise.
_WHITENING, _WHITENING_POINTS = 0.4, 1000


def memberships(points: Float32s, k: int, random: np.random.Generator) -> Float32s:
    """For each point, the probability of each cluster."""
    scatter = (points.T @ points).astype(np.float64)
    values, axes = np.linalg.eigh(scatter)
    power = _WHITENING * len(points) / (len(points) + _WHITENING_POINTS)
    scales = (np.maximum(values, 0) + 1e-4 * values[-1] + 1e-12) ** (-power / 2)
    labels = k_means(unit_rows(points @ (axes * scales).astype(np.float32)), k, random)
    shares = _one_hot(labels, k)
    for _ in range(_MIXTURE_STEPS):
        sizes = shares.sum(axis=1, dtype=np.float64) + 1e-6
        means = shares @ points / sizes[:, None]
        covariance = (scatter - (means.T * sizes) @ means) / len(points)
        ridge = _RIDGE * max(np.trace(covariance), 1e-2) / len(covariance)
        directions = np.linalg.solve(covariance + ridge * np.eye(len(covariance)), means.T).T
        offsets = np.log(sizes) - np.vecdot(means, directions) / 2
        scores = directions.astype(np.float32) @ points.T + offsets.astype(np.float32)[:, None]
        # Cut off well above the subnormal numbers, which are slow.
        shares = np.exp(np.maximum(scores - scores.max(axis=0), -30))
        shares /= shares.sum(axis=0)
    return shares.T


def k_means(points: Float32s, k: int, random: np.random.Generator) -> Int64s:
    """Each point's cluster by cosine. Finding too many and merging them beats restarts."""

    def run() -> tuple[Float32s, Int64s]:
        count = max(min(_SURPLUS * k, len(points), _MOST_MERGED), k)
        sums, _ = _lloyd(points, _seeds(points, count, random))
        return _lloyd(points, _merged(sums, k))

    runs = (run() for _ in range(_RUNS))
    return max(runs, key=lambda found: np.linalg.norm(found[0], axis=1).sum())[1]


def _seeds(points: Float32s, k: int, random: np.random.Generator) -> Float32s:
    """Greedy k-means++: of a few points far from the seeds so far, the one that helps most."""
    seeds, distances = [], np.full(len(points), 2, np.float32)
    for _ in range(k):
        bounds = np.cumsum(np.maximum(distances, 1e-9), dtype=np.float64)
        tried = points[bounds.searchsorted(random.random(_SEEDS_TRIED) * bounds[-1])]
        outcomes = np.minimum(1 - tried @ points.T, distances)
        best = outcomes.sum(axis=1).argmin()
        seeds.append(tried[best])
        distances = outcomes[best]
    return np.array(seeds)


def _merged(sums: Float32s, k: int) -> Float32s:
    """Join the two clusters that lose least by it, until k are left."""
    while len(sums) > k:
        products = sums.astype(np.float64) @ sums.T
        squares = products.diagonal()
        joined = np.sqrt(np.maximum(squares[:, None] + squares + 2 * products, 0))
        losses = np.sqrt(squares)[:, None] + np.sqrt(squares) - joined
        np.fill_diagonal(losses, np.inf)
        kept, gone = divmod(losses.argmin(), len(sums))
        sums[kept] += sums[gone]
        sums = np.delete(sums, gone, axis=0)
    return sums


def _lloyd(points: Float32s, centres: Float32s) -> tuple[Float32s, Int64s]:
    """The sum of each cluster's points, and each point's cluster."""
    labels = (points @ unit_rows(centres).T).argmax(axis=1)
    sums = _one_hot(labels, len(centres)) @ points
    for _ in range(_MOST_STEPS):
        new = (points @ unit_rows(sums).T).argmax(axis=1)
        moved = np.flatnonzero(new != labels)
        sums += (_one_hot(new[moved], len(sums)) - _one_hot(labels[moved], len(sums))) @ points[
            moved
        ]
        labels = new
        if len(moved) <= _SETTLED * len(points):
            break
    return sums, labels


def _one_hot(labels: Int64s, k: int) -> Float32s:
    return np.asarray(labels == np.arange(k)[:, None], np.float32)
