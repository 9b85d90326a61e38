import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from lexloom.vectors.rounds.replicas import (
    LOGISTIC_CURVATURE,
    Curvature,
    Replicas,
    claim,
    principal_curvature,
)


@given(
    st.integers(0, 1000),
    st.integers(2, 5),
    st.sampled_from([1, 63, 300]),
    st.sampled_from([0, 0.02, 9]),
)
def test_the_merge_equals_the_reference(seed, workers, vocabulary, rate):
    random = np.random.default_rng(seed)
    table = random.normal(size=(vocabulary, 32)).astype(np.float32)
    partners = random.normal(1, 1, (100, 32)).astype(np.float32)
    start, changes = table.copy(), np.zeros((workers, *table.shape))
    uses = np.zeros((workers, vocabulary))
    replicas = Replicas(table, workers, most_rows=100)
    for worker in range(workers):
        ids = (random.zipf(1.2, random.integers(100)) % vocabulary).astype(np.int32)
        wanted, (places,) = claim(vocabulary, (ids, 3))
        copy = replicas.check_out(worker, wanted)
        np.testing.assert_array_equal(copy[places], start[ids])
        assert len(set(places)) == places.max(initial=-1) + 1
        changes[worker, ids] = random.normal(size=(len(ids), 32))
        copy[places] += changes[worker, ids]
        np.add.at(uses[worker], ids, 3)

    for task in reversed(list(replicas.merges(Curvature.of(partners, rate)))):
        task()

    axes, curvature = principal_curvature(partners)
    stiffness = curvature[:, : len(axes)] * rate * LOGISTIC_CURVATURE
    expected = reference.merge(start, changes, uses, axes, stiffness)
    np.testing.assert_allclose(table, expected, atol=2e-3)


def test_curvature_finds_the_stiff_directions():
    scales = np.concatenate([[9, 6], np.ones(30)])
    partners = np.random.default_rng(0).normal(size=(4000, 32)) * scales
    axes, (values, rest) = principal_curvature(partners)
    np.testing.assert_allclose(axes @ axes.T, np.eye(8), atol=1e-5)
    assert np.abs(axes[[0, 1], [0, 1]]).min() > 0.99
    assert [*values[:2], rest[0]] == pytest.approx([81, 36, 1], rel=0.1)
