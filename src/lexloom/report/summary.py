"""What the page of a summary shows."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import numpy as np

from lexloom.report.room import how_many_fit, short_source, shortened, size_of
from lexloom.summary.result import Summary

# More than this many would make the slider sluggish.
_MOST_SENTENCES, _LONGEST_SENTENCE = 30_000, 5_000


def contents(summary: Summary, room: int) -> dict[str, Any]:
    rows = list(_rows(summary))
    picked = [i for i, row in enumerate(rows) if row["picked"]]
    # The picked ones come first, so that they are there however long the text is.
    wanted = list(dict.fromkeys([*picked, *range(len(rows))]))[:_MOST_SENTENCES]
    kept = sorted(wanted[: how_many_fit((size_of(rows[i]) for i in wanted), room - room // 10)])
    for before, index in zip([-1, *kept], kept, strict=False):
        rows[index] |= {"skipped": index - before - 1} if index > before + 1 else {}
    source = summary.documents[0].source
    named = len(summary.documents) == 1 and isinstance(source, str) and source != "-"
    return {
        "name": shortened(PurePath(str(source)).name, 200) if named else "",
        "summary": summary,
        "keywords": [shortened(word, 60) for word in summary.keywords],
        "labels": [shortened(", ".join(topic.words[:3]), 100) for topic in summary.topics],
        "left_out": len(rows) - len(kept),
        "cut": sum(len(sentence.text) > _LONGEST_SENTENCE for sentence in summary.all_sentences),
        "data": [rows[index] for index in kept],
    }


def _rows(summary: Summary) -> Iterator[dict[str, Any]]:
    texts = {document.source: document.text for document in summary.documents}
    picked, previous = set(summary.sentences), None
    # Rounded down, so that a threshold in hundredths keeps what it keeps in the library.
    all_weights = np.floor(summary.topic_weights * 100 + 1e-9).astype(int)
    for sentence, weights in zip(summary.all_sentences, all_weights, strict=True):
        row: dict[str, Any] = {
            "text": shortened(sentence.text, _LONGEST_SENTENCE),
            "topic": sentence.topic,
            "picked": int(sentence in picked),
        }
        if sentence.score:
            row["weights"] = {int(t): int(weights[t]) for t in np.flatnonzero(weights)}
        if previous is None or previous.source != sentence.source:
            row["source"] = short_source(sentence.source) if len(texts) > 1 else ""
        else:
            breaks = texts[sentence.source].count("\n", previous.end, sentence.start)
            # One line break in hard-wrapped text is only wrapping.
            if breaks > ("\n" in previous.text or "\n" in sentence.text):
                row["opens"] = 1
        previous = sentence
        yield row
