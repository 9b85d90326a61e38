"""The stages of `train` after reading: run a method, derive the vectors."""

import zlib
from functools import cache, partial
from importlib import import_module
from itertools import chain
from typing import Any, cast

import numpy as np

from lexloom.corpus.corpus import Corpus
from lexloom.corpus.holding_out import hold_out
from lexloom.corpus.tape import in_pieces
from lexloom.devices import on_device
from lexloom.errors import InputError
from lexloom.memory import return_freed_memory
from lexloom.storage import pack_words
from lexloom.vectors.derivation import from_tables
from lexloom.vectors.footprint import check_memory
from lexloom.vectors.head_start import HeadStart
from lexloom.vectors.learner import Parameters
from lexloom.vectors.loop import run_epochs
from lexloom.vectors.methods import RECIPES, fit_to_corpus
from lexloom.vectors.options import Method, Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch
from lexloom.vectors.subwords import Subwords
from lexloom.vectors.support import Support
from lexloom.vectors.word_vectors import WordVectors

# Outside the two kernels, time and memory for each token grow with the window.
_WIDEST_WINDOW = 1000


def learn(
    corpus: Corpus,
    method: Method,
    options: Options,
    reporter: Reporter,
    support: Support = Support(),
) -> WordVectors:
    options = fit_to_corpus(method, options, corpus.account.kept_tokens, len(corpus.words))
    numeric = cast(Options, {**options, "window": window_in_words(corpus, method, options)})
    tokenizer = "custom" if corpus.pretokenized else options["tokenizer"]
    settings = {"method": method, **dict(sorted(options.items())), "tokenizer": tokenizer}
    check_memory(corpus, method, numeric, options["device"] == "cpu" and not support.cluster)
    with on_device(options["device"], tensor_cores=True):
        layers, history, tokens = _run(corpus, method, numeric, settings, reporter, support)
    if corpus.longest_sentence > 1 and not tokens:
        raise InputError(
            f"Subsampling at {options['sample']:g} left no two words together; "
            "raise the option 'sample', or set it to 0."
        )
    return_freed_memory()
    # One at a time, so that each padded table is freed before the next is copied.
    for name in layers:
        layers[name] = np.ascontiguousarray(layers[name])
    inputs, outputs = layers.pop("input"), layers.pop("output", None)
    vectors, offset = from_tables(inputs, outputs, options["table"]), np.zeros_like(inputs[0])
    if options["center"] and len(vectors) > 1:
        vectors -= (offset := vectors.mean(axis=0, dtype=np.float64).astype(np.float32))
    subwords = None
    if "ngrams" in layers:
        table, hashes, rows = map(layers.pop, ["ngrams", "hashes", "rows"])
        subwords = Subwords(options["min_n"], options["max_n"], table, offset, hashes, rows)
    learnt = WordVectors(
        corpus.words,
        vectors,
        subwords=subwords,
        phrases=corpus.phrases,
        input_vectors=inputs,
        output_vectors=outputs,
        layers=layers,
        counts=corpus.counts,
        settings=settings,
        history=history,
        account=corpus.account,
    )
    return support.start.joined(learnt) if support.start else learnt


def window_in_words(corpus: Corpus, method: Method, options: Options) -> int:
    """The window as a number, or an error if it is too wide for this corpus."""
    whole = isinstance(options["window"], str)
    window = corpus.longest_sentence if whole else options["window"]
    limited = whole or not RECIPES[method].in_rounds
    if limited and min(window, corpus.longest_sentence) > _WIDEST_WINDOW:
        raise InputError(
            f"A sentence has {corpus.longest_sentence:,} tokens, too many for such wide windows; "
            f"set the option 'window' to at most {_WIDEST_WINDOW:,}."
        )
    return window


def _run(
    corpus: Corpus,
    method: Method,
    options: Options,
    settings: dict[str, Any],
    reporter: Reporter,
    support: Support,
) -> tuple[Parameters, list[Epoch], int]:
    """With the tokens used. Apart from `learn`, so that a learner is freed before it goes on."""
    module = import_module(f"lexloom.vectors.{RECIPES[method].module}")
    if method == "pca":
        reporter.start_stage("Counting contexts and finding their principal axes")
        counts, tokens = module.count_contexts(corpus, options)
        vectors = module.principal_components(counts, options["association"], options)
        return {"input": vectors}, [], tokens
    held_out, resumed, checkpoints = None, None, support.checkpoints
    if checkpoints:
        schedule = {**settings, "cluster": support.cluster is not None}
        resumed = checkpoints.begin(schedule, cache(partial(_fingerprint, corpus, support.start)))
    tokens = corpus.account.kept_tokens
    if options["held_out"]:
        corpus, held_out = hold_out(corpus, options["held_out"], options["seed"])
        tokens = int(np.count_nonzero(corpus.tokens >= 0))
    with module.learner(corpus, method, options, support) as learner:
        reporter.start_training(method, tokens, options["epochs"])
        parameters, history = run_epochs(learner, held_out, options, reporter, checkpoints, resumed)
    return parameters, history, sum(record["tokens"] for record in history)


def _fingerprint(corpus: Corpus, start: HeadStart | None) -> int:
    checksum = 0
    arrays = [
        pack_words(corpus.words),
        corpus.document_counts,
        *(start.essentials() if start else ()),
    ]
    for array in chain(arrays, in_pieces(corpus.tokens)):
        checksum = zlib.crc32(np.ascontiguousarray(array).data, checksum)
    return checksum
