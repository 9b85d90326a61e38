import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom.vectors.rounds.schedule import Schedule


@given(st.integers(1, 3_000_000), st.integers(1, 4), st.integers(1, 40))
def test_each_epoch_covers_each_block_once_at_a_falling_rate(length, epochs, workers):
    schedule = Schedule(length, epochs, workers, alpha=0.05, seed=1)
    rates = []
    for epoch in range(epochs):
        rounds = list(schedule.rounds(epoch))
        shares = [starts for round_ in rounds for starts in round_.block_starts]
        assert sorted(np.concatenate(shares)) == list(range(0, length, schedule.block_size))
        assert max(map(len, shares)) <= schedule.most_blocks
        assert sum(round_.share for round_ in rounds) == pytest.approx(1)
        rates += [round_.rate for round_ in rounds]
    assert np.all(np.diff([0.05, *rates, 0]) < 0)


def test_each_epoch_has_its_own_order():
    schedule = Schedule(1_000_000, 2, 1, alpha=0.05, seed=1)
    first, second = (
        np.concatenate([r.block_starts[0] for r in schedule.rounds(e)]) for e in (0, 1)
    )
    assert (first != second).mean() > 0.9
