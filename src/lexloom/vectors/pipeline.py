"""The stages of `train`: read the corpus, run a method, derive the vectors."""

from importlib import import_module
from typing import cast

import numpy as np

from lexloom.arrays import Float32s
from lexloom.corpus.account import Account
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.holding_out import hold_out
from lexloom.corpus.reader import read_corpus
from lexloom.errors import InputError
from lexloom.text.sources import read_passages
from lexloom.text.types import Layout, Source
from lexloom.vectors.learner import Parameters
from lexloom.vectors.loop import run_epochs
from lexloom.vectors.methods import RECIPES, fit_to_corpus
from lexloom.vectors.options import Method, Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch
from lexloom.vectors.word_vectors import WordVectors

# Outside the two kernels, time and memory for each token grow with the window.
_WIDEST_WINDOW = 1000


def read(source: Source, options: Options, reporter: Reporter) -> Corpus:
    """Here and below, `with_defaults` has checked the options."""
    documents = (options["documents"] or "auto") if options.get("word_weights") == "idf" else None
    corpus = read_corpus(
        read_passages(source, Layout(options["encoding"], options["column"], documents)),
        options["tokenizer"],
        punctuation=options["punctuation"],
        has_documents=documents is not None,
        min_count=options["min_count"],
        max_words=options["max_final_vocab"],
        workers=options["workers"],
        on_tokens=reporter.advance,
    )
    # Unsplit texts look like a list of words too, but have had their own warning.
    lone_words = corpus.account.kept_tokens < 1.01 * corpus.account.sentences
    if lone_words and not any(" " in word for word in corpus.words):
        raise InputError(
            "Hardly any sentence holds two words of the vocabulary, so there is nothing to learn "
            "from; give running text, not a word on each line."
        )
    if documents:
        _check_documents(corpus.account, documents)
    reporter.say(str(corpus.account))
    return corpus


def _check_documents(account: Account, division: str) -> None:
    if division != "auto" and division not in account.document_unit:
        raise InputError(
            "The option 'documents' divides only plain files, and this corpus has "
            f"{account.document_unit}, each of which is a document; leave it out."
        )
    if account.documents < 2:
        raise InputError(
            "IDF weights need several documents, but the corpus is one; give more, divide a file "
            "with the option 'documents', or set 'word_weights' to 'surprisal'."
        )


def learn(corpus: Corpus, method: Method, options: Options, reporter: Reporter) -> WordVectors:
    options = fit_to_corpus(method, options, corpus.account.kept_tokens, len(corpus.words))
    numeric = cast(Options, {**options, "window": window_in_words(corpus, method, options)})
    layers, history, tokens = _run(corpus, method, numeric, reporter)
    if corpus.longest_sentence > 1 and not tokens:
        raise InputError(
            f"Subsampling at {options['sample']:g} left no two words together; "
            "raise the option 'sample', or set it to 0."
        )
    # One at a time, so that each padded table is freed before the next is copied.
    for name in layers:
        layers[name] = np.ascontiguousarray(layers[name])
    inputs, outputs = layers.pop("input"), layers.pop("output", None)
    return WordVectors(
        corpus.words,
        _derive_vectors(inputs, outputs, options),
        input_vectors=inputs,
        output_vectors=outputs,
        layers=layers,
        counts=corpus.counts,
        settings={
            "method": method,
            **dict(sorted(options.items())),
            "tokenizer": "custom" if corpus.pretokenized else options["tokenizer"],
        },
        history=history,
        account=corpus.account,
    )


def window_in_words(corpus: Corpus, method: Method, options: Options) -> int:
    """The window as a number, or an error if it is too wide for this corpus."""
    whole = isinstance(options["window"], str)
    window = corpus.longest_sentence if whole else options["window"]
    limited = whole or RECIPES[method].module != "rounds"
    if limited and min(window, corpus.longest_sentence) > _WIDEST_WINDOW:
        raise InputError(
            f"A sentence has {corpus.longest_sentence:,} tokens, too many for such wide windows; "
            f"set the option 'window' to at most {_WIDEST_WINDOW:,}."
        )
    return window


def _run(
    corpus: Corpus, method: Method, options: Options, reporter: Reporter
) -> tuple[Parameters, list[Epoch], int]:
    """With the tokens used. Apart from `learn`, so that a learner is freed before it goes on."""
    module = import_module(f"lexloom.vectors.{RECIPES[method].module}")
    if method == "pca":
        reporter.start_stage("Counting contexts and finding their principal axes")
        counts, tokens = module.count_contexts(corpus, options)
        vectors = module.principal_components(counts, options["association"], options)
        return {"input": vectors}, [], tokens
    held_out = None
    if options["held_out"]:
        corpus, held_out = hold_out(corpus, options["held_out"], options["seed"])
    with module.learner(corpus, method, options) as learner:
        reporter.start_training(method, int((corpus.tokens >= 0).sum()), options["epochs"])
        parameters, history = run_epochs(learner, held_out, options, reporter)
    return parameters, history, sum(record["tokens"] for record in history)


def _derive_vectors(inputs: Float32s, outputs: Float32s | None, options: Options) -> Float32s:
    vectors = inputs.copy()
    if outputs is not None and options["table"] == "output":
        vectors[:] = outputs
    elif outputs is not None and options["table"] == "mean":
        vectors += outputs
        vectors /= 2
    if options["center"] and len(vectors) > 1:
        vectors -= vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    return vectors
