"""Measure summaries beside sumy's and the first sentences, and print Markdown rows.

Usage: python benchmarks/summaries.py DATA_FOLDER [PART ...]
"""

import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from data import records
from report import row, run_parts, timed
from rouge_score.rouge_scorer import RougeScorer
from summarizers import first_sentences, oracle, run_lexloom, run_sumy
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from threadpoolctl import threadpool_limits

import lexloom

BUDGETS = {"news": 45, "bills": 180, "papers": 110, "meetings": 110, "reviews": 25}
BASELINES = {
    "first sentences": first_sentences,
    "LexRank": partial(run_sumy, LexRankSummarizer),
    "TextRank": partial(run_sumy, TextRankSummarizer),
    "LSA": partial(run_sumy, LsaSummarizer),
}
METHODS = {**BASELINES, "lexloom": run_lexloom, "lexloom, k=1": partial(run_lexloom, k=1)}
# The constants were fitted on the other half.
HELD_OUT = slice(1, None, 2)
COMMANDS = Path(sys.executable).parent

_SCORER = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)


def examples(data: Path, name: str) -> list[dict[str, Any]]:
    return records(data / "summaries" / f"{name}.jsonl")


def rouge(sentences: list[str], references: list[str]) -> np.ndarray:
    """ROUGE-1 and ROUGE-2 F1, each the mean over the references."""
    scores = [_SCORER.score(reference, "\n".join(sentences)) for reference in references]
    return 100 * np.mean([[score.fmeasure for score in both.values()] for both in scores], axis=0)


def score_all(budget: int, example: dict[str, Any]) -> list[np.ndarray]:
    text, references = example["text"], example["summaries"]
    summaries = [method(text, budget) for method in METHODS.values()]
    return [rouge(found, references) for found in [*summaries, oracle(text, budget, references)]]


def resampled_means(values: np.ndarray) -> np.ndarray:
    return np.random.default_rng(len(values)).choice(values, (5000, len(values))).mean(axis=1)


def with_interval(mean: float, resampled: np.ndarray) -> str:
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(mean, *np.percentile(resampled, [2.5, 97.5]))


def quality(data: Path) -> None:
    """method | ROUGE-1 / ROUGE-2 on each set | mean; for all examples, then the held-out half"""
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        sets = [
            np.array(list(pool.map(partial(score_all, budget), examples(data, name))))
            for name, budget in BUDGETS.items()
        ]
    ours = list(METHODS).index("lexloom")
    for part in (sets, [scores[HELD_OUT] for scores in sets]):
        means = np.array([scores.mean(axis=0) for scores in part])
        for name, cells in zip([*METHODS, "oracle"], means.swapaxes(0, 1), strict=True):
            row(name, *(f"{one:.1f} / {two:.1f}" for one, two in [*cells, cells.mean(axis=0)]))
        best = means[:, : len(BASELINES), 0].argmax(axis=1)
        for label, others in ("best baseline", best), ("k=1", [ours + 1] * len(part)):
            gains = [s[:, ours, 0] - s[:, other, 0] for s, other in zip(part, others, strict=True)]
            found, resampled = list(map(np.mean, gains)), list(map(resampled_means, gains))
            overall = with_interval(np.mean(found), np.mean(resampled, axis=0))
            row(f"ROUGE-1 over {label}", *map(with_interval, found, resampled), overall)


def mixed(data: Path) -> None:
    """topics | ROUGE-1 | articles with a sentence; four held-out articles as one text"""
    news = examples(data, "news")[HELD_OUT]
    groups = [news[start : start + 4] for start in range(0, len(news) - 3, 4)]
    results = {None: [], 1: []}
    for group in groups:
        texts, reference = [one["text"] for one in group], [one["summaries"][0] for one in group]
        for k, found in results.items():
            picked = run_lexloom("\n\n".join(texts), 120, k=k)
            covered = sum(any(sentence in text for sentence in picked) for text in texts)
            found.append((rouge(picked, ["\n".join(reference)])[0], covered))
    for k, found in results.items():
        row(k or "default", *np.mean(found, axis=0).round(1))
    gains = np.subtract(*results.values()).T
    row("gain", *(with_interval(gain.mean(), resampled_means(gain)) for gain in gains))


def speed(data: Path) -> None:
    """input | speed-up | milliseconds a text, lexloom / sumy's LexRank"""
    pair = run_lexloom, BASELINES["LexRank"]
    for name, budget in BUDGETS.items():
        texts = [example["text"] for example in examples(data, name)[HELD_OUT]]
        seconds = [[timed(run, text, budget) for run in pair] for text in [texts[0], *texts]]
        ours, theirs = 1000 * np.mean(seconds[1:], axis=0)
        row(name, f"{theirs / ours:.1f}x", f"{ours:.1f} / {theirs:.0f}")
    with tempfile.TemporaryDirectory() as folder:
        (article := Path(folder, "article.txt")).write_text(examples(data, "news")[1]["text"])
        commands = [
            [COMMANDS / "lexloom", "summarize", article, "--sentences", "3"],
            [COMMANDS / "sumy", "lex-rank", "--file", article, "--length", "3"],
        ]
        run = partial(timed, subprocess.run, capture_output=True, check=True)
        ours, theirs = 1000 * np.median([list(map(run, commands)) for _ in range(9)], axis=0)
    row("the command, on an article", f"{theirs / ours:.1f}x", f"{ours:.0f} / {theirs:.0f}")


def scale(data: Path) -> None:
    """words of Wikipedia | library's seconds | command's seconds | command's peak MB (Linux)"""
    lines = (data / "corpora/wikipedia.txt").read_text("utf-8").splitlines(keepends=True)
    ends = np.cumsum([len(line.split()) for line in lines])
    for words in (10_000, 100_000, 1_000_000, 4_000_000):
        text = "".join(lines[: ends.searchsorted(words)])
        library = median(timed(lexloom.summarize, text) for _ in range(3))
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "text.txt")).write_text(text, "utf-8")
            # A child's own account of its peak would start from this process's.
            command = ["/usr/bin/time", "-f", "%e %M", COMMANDS / "lexloom", "summarize", path]
            done = subprocess.run(command, capture_output=True, text=True, check=True)
        seconds, kilobytes = done.stderr.split()[-2:]
        row(f"{words:,}", f"{library:.2f}", seconds, round(int(kilobytes) * 1024 / 1e6))


if __name__ == "__main__":
    run_parts(__doc__, quality, mixed, speed, scale)
