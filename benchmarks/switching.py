"""Measure vector files, queries, phrases and n-grams beside gensim and fastText.

Usage: python benchmarks/switching.py DATA_FOLDER [PART ...]
"""

import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from data import tokens_file
from gensim.models import KeyedVectors, Phrases
from gensim.models.word2vec import LineSentence
from report import row, run_parts, timed
from scipy.stats import spearmanr
from scores import analogies_and_men

import lexloom

# fastText's defaults for skip-gram, but for the epochs.
EPOCHS = 3
SETTINGS = f"min_n=3, max_n=6, sample=1e-4, alpha=0.05, epochs={EPOCHS}, workers=2"
# Taken before saving, for which gensim copies its tables.
USAGE = """import psutil, resource, time
print(time.time() - psutil.Process().create_time(), resource.getrusage(0).ru_maxrss)"""
NGRAM_RUNS = {
    "lexloom": f"""import lexloom
model = lexloom.train(corpus, tokenizer="whitespace", center=False, {SETTINGS})
{USAGE}
model.save(out)""",
    "gensim": f"""from gensim.models import FastText, fasttext
model = FastText(corpus_file=corpus, sg=1, {SETTINGS})
{USAGE}
fasttext.save_facebook_model(model, out)""",
}


def race(
    name: str, ours: Callable[[], object], theirs: Callable[[], object], repeats: int = 5
) -> None:
    """The best of a few runs of each."""
    one, other = (min(timed(run) for _ in range(repeats)) for run in (ours, theirs))
    row(name, f"{other / one:.1f}x", f"{one:.3g} / {other:.3g}")


def both_models(data: Path) -> tuple[lexloom.WordVectors, KeyedVectors]:
    ours = lexloom.train(tokens_file(data, "wikipedia"), tokenizer="whitespace", epochs=1)
    (theirs := KeyedVectors(ours.vector_size)).add_vectors(ours.index_to_key, ours.vectors)
    for word, count in zip(ours, ours.counts, strict=True):
        theirs.set_vecattr(word, "count", count)
    return ours, theirs


def files(data: Path) -> None:
    """job | speed-up | seconds, lexloom / gensim"""
    ours, theirs = both_models(data)
    with tempfile.TemporaryDirectory() as folder:
        for kind, path in ("text", f"{folder}/a.vec"), ("binary", f"{folder}/a.bin"):
            binary, load = kind == "binary", KeyedVectors.load_word2vec_format
            save = partial(theirs.save_word2vec_format, path, binary=binary)
            race(f"save {kind}", partial(ours.export, path), save, 3)
            race(f"load {kind}", partial(lexloom.load, path), partial(load, path, binary=binary), 3)


def queries(data: Path) -> None:
    """the same columns"""
    ours, theirs = both_models(data)
    words = ours.index_to_key[::50][:1000]

    def one_by_one(model: lexloom.WordVectors, **options: int) -> Callable[[], object]:
        return lambda: [model.most_similar(word, **options) for word in words]

    race("1,000 in one call", partial(ours.most_similar_many, words), one_by_one(theirs))
    race("1,000 one by one", one_by_one(ours), one_by_one(theirs))
    race(
        "the same among 2,000 words", *(one_by_one(m, restrict_vocab=2000) for m in (ours, theirs))
    )


def phrases(data: Path) -> None:
    """the same columns, from a file of tokens to the scored phrases"""
    path = tokens_file(data, "wikipedia")
    lexloom.find_phrases(["load the kernels now"] * 9)
    race(
        "phrases",
        partial(lexloom.find_phrases, path, tokenizer="whitespace"),
        lambda: Phrases(LineSentence(path), threshold=0.5, scoring="npmi").freeze(),
        1,
    )


def ngrams(data: Path) -> None:
    """tool | seconds of the whole process | peak MB | analogies | rare words, unseen ones too"""
    corpus = tokens_file(data, "wikipedia")
    lexloom.train(["a b c d e f " * 10_000], min_n=3, epochs=1)
    pairs = [
        line.split() for line in (data / "word-tests" / "rw.tsv").read_text().lower().splitlines()
    ]
    with tempfile.TemporaryDirectory() as folder:
        out = f"{folder}/model.bin"
        commands = {
            name: [sys.executable, "-c", f"corpus, out = {str(corpus)!r}, {out!r}\n{code}"]
            for name, code in NGRAM_RUNS.items()
        }
        flags = f"-epoch {EPOCHS} -thread 2 -verbose 0 -output {folder}/model -input".split()
        if shutil.which("fasttext"):
            commands["fastText"] = ["fasttext", "skipgram", *flags, corpus]
        for name, command in commands.items():
            usage = subprocess.run(
                ["time", "-f", "%e %M", *command], capture_output=True, check=True
            )
            seconds, kilobytes = map(float, (usage.stdout or usage.stderr).split()[-2:])
            model = lexloom.load(out)
            cosines = [model.n_similarity([a], [b]) for a, b, _ in pairs]
            rare = spearmanr(cosines, [float(rating) for *_, rating in pairs]).statistic
            analogies, _ = analogies_and_men(data, model.index_to_key, np.asarray(model.vectors))
            row(
                name,
                f"{seconds:.1f}",
                f"{kilobytes / 1000:,.0f}",
                f"{analogies:.3f}",
                f"{rare:.3f}",
            )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    run_parts(__doc__, files, queries, phrases, ngrams)
