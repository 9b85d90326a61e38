"""Time each job on inputs that nothing was tuned to, in the library and as a whole process.

Usage: python benchmarks/corners.py DATA_FOLDER [PART ...]
"""

import inspect
import json
import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

from data import records
from report import row, run_parts, timed

import lexloom


def gensim_train(path: str, size: int) -> None:
    from pathlib import Path

    from gensim.models import Word2Vec
    from gensim.utils import simple_preprocess

    files = sorted(Path(path).iterdir()) if Path(path).is_dir() else [Path(path)]
    lines = [simple_preprocess(line) for file in files for line in file.read_text().splitlines()]
    # gensim would drop all but 10,000 words of a line.
    pieces = [line[at : at + 10_000] for line in lines for at in range(0, len(line), 10_000)]
    Word2Vec(pieces, sg=1, vector_size=size, epochs=5, workers=2, min_count=2)


def sklearn_topics(path: str, k: int) -> None:
    from pathlib import Path

    from sklearn.decomposition import NMF
    from sklearn.feature_extraction.text import TfidfVectorizer

    if Path(path).is_dir():
        texts = [file.read_text() for file in sorted(Path(path).iterdir())]
    else:
        texts = Path(path).read_text().splitlines()
    matrix = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(texts)
    NMF(k, beta_loss="kullback-leibler", solver="mu").fit_transform(matrix)


def sumy_summary(path: str, language: str) -> None:
    from sumy.nlp.tokenizers import Tokenizer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer

    LexRankSummarizer()(PlaintextParser.from_file(path, Tokenizer(language)).document, 5)


def inputs(data: Path, folder: Path) -> dict[str, Path]:
    stories = [record["text"] for record in records(data / "corpora" / "stories.jsonl")]
    russian = (data / "corpora" / "russian.txt").read_text("utf-8")
    texts = {
        "tiny": "\n".join(stories[:40]),
        "2,000 lines": "\n".join(stories[:2000]),
        "20,000 lines": "\n".join(stories[:20_000]),
        "one line of 4 MB": " ".join(stories[:20_000]),
        "Russian": russian,
        "Russian, 8 kB": russian[:8000],
        "Chinese": (data / "corpora" / "chinese.txt").read_text("utf-8"),
    }
    for name, text in texts.items():
        (folder / name).write_text("\n".join(filter(str.strip, text.splitlines())), "utf-8")
    (folder / "10,000 files").mkdir()
    for number, story in enumerate(stories[:10_000]):
        (folder / "10,000 files" / f"{number}.txt").write_text(story, "utf-8")
    return {path.name: path for path in folder.iterdir()}


def process(*command: object, **environment: str) -> float:
    arguments = [sys.executable, *map(str, command)]
    return timed(
        subprocess.run, arguments, capture_output=True, check=True, env=os.environ | environment
    )


def race(label: str, call: Callable[[], object], flags: list[object], peer: tuple | None) -> None:
    call()
    ours, theirs = [timed(call), process("-m", "lexloom", *flags)], [0.0, 0.0]
    if peer:
        function, *given = peer
        source = f"{inspect.getsource(function)}\n{function.__name__}(*{json.dumps(given)})"
        theirs = [timed(function, *given), process("-c", source)]
    pairs = zip(ours, theirs, strict=True)
    row(label, *(f"{a:.2g} / {b:.2g} ({b / a:.1f}x)" if b else f"{a:.2g}" for a, b in pairs))


def train(data: Path) -> None:
    """input | seconds in the library, lexloom / peer | seconds of the process"""
    with tempfile.TemporaryDirectory() as folder:
        paths = inputs(data, Path(folder))
        gensim_train(str(paths["tiny"]), 10)
        names = [
            "tiny",
            "2,000 lines",
            "20,000 lines",
            "one line of 4 MB",
            "10,000 files",
            "Russian",
            "Chinese",
        ]
        for name, size in [
            *((name, 100) for name in names),
            ("20,000 lines", 50),
            ("20,000 lines", 300),
        ]:
            path, options = paths[name], {"vector_size": size, "epochs": 5, "min_count": 2}
            flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
            race(
                f"{name}, {size} dimensions",
                lambda path=path, options=options: lexloom.train(path, **options),
                ["train", path, "-o", f"{folder}/model", *flags],
                None if name == "Chinese" else (gensim_train, str(path), size),
            )


def topics(data: Path) -> None:
    """the same columns, for 8 topics"""
    with tempfile.TemporaryDirectory() as folder:
        paths = inputs(data, Path(folder))
        sklearn_topics(str(paths["tiny"]), 2)
        for name in "tiny", "2,000 lines", "20,000 lines", "10,000 files", "Russian", "Chinese":
            path = paths[name]
            peer = None if name == "Chinese" else (sklearn_topics, str(path), 8)
            race(
                name,
                lambda path=path: lexloom.find_topics(path, 8),
                ["topics", path, "-k", 8],
                peer,
            )


def summarize(data: Path) -> None:
    """the same columns; sumy takes too long on the larger ones"""
    languages = {"tiny": "english", "Russian, 8 kB": "english"}  # it has no Russian splitter here
    with tempfile.TemporaryDirectory() as folder:
        paths = inputs(data, Path(folder))
        sumy_summary(str(paths["tiny"]), "english")
        for name in (
            *languages,
            "2,000 lines",
            "20,000 lines",
            "one line of 4 MB",
            "10,000 files",
            "Chinese",
        ):
            path = paths[name]
            peer = (sumy_summary, str(path), languages[name]) if name in languages else None
            race(name, lambda path=path: lexloom.summarize(path), ["summarize", path], peer)


def cold(data: Path) -> None:
    """command on a tiny input | seconds the first time, with compiling | the next time"""
    with tempfile.TemporaryDirectory() as folder:
        path, model = inputs(data, Path(folder))["tiny"], f"{folder}/model"
        for number, command in enumerate(
            [
                ["train", path, "-o", model],
                ["topics", path],
                ["summarize", path],
                ["similar", model, "the"],
                ["export", model, "-o", f"{folder}/out.bin"],
                ["explore", model, "--html", f"{folder}/out.html"],
            ]
        ):
            times = (
                process("-m", "lexloom", *command, NUMBA_CACHE_DIR=f"{folder}/{number}")
                for _ in "12"
            )
            row(command[0], *(f"{seconds:.2g}" for seconds in times))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run_parts(__doc__, train, topics, summarize, cold)
