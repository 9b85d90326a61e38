"""Line charts, as the coordinates that the template `chart` draws."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexloom.vectors.records import Model

Points = Sequence[tuple[float, float]]

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 310, 12, 130
_MOST_POINTS = 300


def chart(series: Mapping[str, Points]) -> dict[str, Any] | None:
    lines = {name: [p for p in points if math.isfinite(p[1])] for name, points in series.items()}
    everything = np.array([point for points in lines.values() for point in points])
    if not len(everything):
        return None
    low, high = everything.min(axis=0), everything.max(axis=0)

    def place(point: Sequence[float]) -> list[float]:
        x, y = np.where(high > low, (point - low) / np.maximum(high - low, 1e-30), 0.5)
        return [round(_LEFT + x * (_RIGHT - _LEFT), 1), round(_BOTTOM + y * (_TOP - _BOTTOM), 1)]

    return {
        "lines": {
            name: list(map(place, points[:: 1 + len(points) // _MOST_POINTS]))
            for name, points in lines.items()
            if points
        },
        "x_marks": {f"{end[0]:g}": place(end)[0] for end in (low, high)},
        "y_marks": {f"{end[1]:.2f}": place(end)[1] for end in (low, high)},
    }


def loss_chart(model: Model) -> dict[str, Any] | None:
    records: list[Any] = model.history
    return chart(
        {
            label: [(record["epoch"], record[name]) for record in records if name in record]
            for label, name in (("training", "loss"), ("held out", "held_out_loss"))
        }
    )
