"""What the page of a collection's topics shows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lexloom.report.room import how_many_fit, short_source, shortened, size_of
from lexloom.topics.result import STABLE, Topics

_MOST_GROUP_CELLS, _MOST_GROUPS = 4000, 60
# In characters. Rather than cut documents shorter than the least, the page leaves some out.
_LEAST_TEXT, _MOST_TEXT, _NAME, _WORD, _QUOTE = 60, 20_000, 120, 40, 500
_BYTES_A_TOPIC, _BYTES_A_CELL = 4000, 100
_WEIGHTS_SHOWN, _LEAST_WEIGHT = 3, 0.1


def contents(found: Topics, room: int) -> dict[str, Any]:
    groups = list(found.groups.items())
    shown = groups[: min(_MOST_GROUPS, _MOST_GROUP_CELLS // found.k)]
    room -= found.k * (_BYTES_A_TOPIC + _BYTES_A_CELL * len(shown))
    rows, length = _documents(found, max(room, 0))
    return {
        "found": found,
        "stable": STABLE,
        "units": shortened(" and ".join(dict.fromkeys(d.unit for d in found.documents)), _NAME),
        "topics": list(_topics(found)),
        "groups": [(shortened(name, _NAME), group) for name, group in shown],
        "groups_left_out": len(groups) - len(shown),
        "without_topic": int((found.main_topics < 0).sum()),
        "documents_shown": len(rows),
        "cut": sum(row[1].endswith("…") and len(row[1]) > length for row in rows),
        "length": length,
        "data": {"labels": [shortened(t.label, _NAME) for t in found.topics], "documents": rows},
    }


def _topics(found: Topics) -> Iterator[dict[str, Any]]:
    places = {word: term for term, word in enumerate(found.vocabulary.words)}
    for topic, row, quotes in zip(found.topics, found.components, found.quotes, strict=True):
        weights = row[[places[word] for word in topic.words]]
        words = [shortened(word, _WORD) for word in topic.words]
        yield {
            **vars(topic),
            "label": shortened(topic.label, _NAME),
            "words": list(zip(words, weights / weights.max(initial=1e-30), strict=True)),
            "quotes": [(shortened(q.text, _QUOTE), short_source(q.source)) for q in quotes],
        }


def _documents(found: Topics, room: int) -> tuple[list[list[Any]], int]:
    """As many as fit, each with its source, text, group and main weights; and their length."""
    # Left out at random, so that those shown are typical.
    order = np.random.default_rng(0).permutation(len(found.documents))[: room // _LEAST_TEXT]
    rows = [_row(found, index) for index in order.tolist()]
    lengths = np.array([len(row[1]) for row in rows], np.int64)
    widths = np.array([size_of(row[1]) for row in rows]) / np.maximum(lengths, 1)
    spare = room - sum(size_of([row[0], *row[2:]]) for row in rows)
    length = _MOST_TEXT
    while length > _LEAST_TEXT and np.minimum(lengths, length + 3) @ widths > 0.98 * spare:
        length = max(length * 19 // 200 * 10, _LEAST_TEXT)
    for row in rows:
        row[1] = shortened(row[1], length)
    count = how_many_fit(map(size_of, rows), room)
    return [rows[i] for i in np.argsort(order[:count])], length


def _row(found: Topics, index: int) -> list[Any]:
    source, text, _, group = found.documents[index]
    weights = found.document_topics[index].tolist()
    main = sorted(range(found.k), key=lambda topic: -weights[topic])[:_WEIGHTS_SHOWN]
    main = [t for t in main if weights[t] >= min(_LEAST_WEIGHT, weights[main[0]] or 1)]
    shares = [[topic, round(100 * weights[topic])] for topic in main]
    return [
        short_source(source),
        shortened(text, _MOST_TEXT),
        shortened(group or "", _NAME),
        shares,
    ]
