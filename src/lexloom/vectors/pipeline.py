"""The stages of `train`: read the corpus, run a method, derive the vectors."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Literal, cast

import numpy as np

from lexloom.corpus.account import Account
from lexloom.corpus.corpus import Corpus, build_corpus
from lexloom.corpus.holding_out import hold_out
from lexloom.corpus.ledger import Counted
from lexloom.corpus.phrasing import join_phrases, learn_phrases
from lexloom.corpus.reader import count_text
from lexloom.corpus.segments import Splitting
from lexloom.corpus.tape import in_pieces
from lexloom.errors import InputError
from lexloom.text.phrases import Phrases
from lexloom.text.sources import read_passages
from lexloom.text.types import Division, Layout, Source, Word
from lexloom.vectors.derivation import from_tables
from lexloom.vectors.head_start import HeadStart
from lexloom.vectors.learner import Parameters
from lexloom.vectors.loop import run_epochs
from lexloom.vectors.methods import RECIPES, fit_to_corpus
from lexloom.vectors.options import Method, Options
from lexloom.vectors.progress import Reporter
from lexloom.vectors.records import Epoch, Model
from lexloom.vectors.subwords import Subwords
from lexloom.vectors.word_vectors import WordVectors

# Outside the two kernels, time and memory for each token grow with the window.
_WIDEST_WINDOW = 1000


def count(
    source: Source,
    options: Options,
    known: Sequence[Word] = (),
    on_tokens: Callable[[int], None] = lambda _: None,
) -> Counted:
    """Here and below, `with_defaults` has checked the options."""
    division = _division(options)
    return count_text(
        read_passages(source, Layout(options["encoding"], options["column"], division)),
        Splitting(options["tokenizer"], options["punctuation"], division is not None),
        min_count=options["min_count"],
        known=known,
        workers=options["workers"],
        on_tokens=on_tokens,
    )


def read(source: Source, options: Options, reporter: Reporter, old: Model | None = None) -> Corpus:
    """`old` is a model to go on from."""
    min_count, phrases = options["min_count"], old.phrases if old else Phrases()
    parts = [word for pairs in phrases.passes for pair in pairs for word in pair]
    counted = count(source, options, [*old.index_to_key, *parts] if old else (), reporter.advance)
    if options["phrases"]:
        reporter.start_stage("Finding phrases")
        counted, phrases = learn_phrases(counted, min_count, options["phrase_threshold"])
    else:
        counted = join_phrases(counted, phrases)
    known = old.key_to_index if old else ()
    corpus = replace(
        build_corpus(counted, min_count, options["max_final_vocab"], known), phrases=phrases
    )
    # Unsplit texts look like a list of words too, but have had their own warning.
    lone_words = corpus.account.kept_tokens < 1.01 * corpus.account.sentences
    if lone_words and not any(" " in str(word) for word in corpus.words):
        raise InputError(
            "Hardly any sentence holds two words of the vocabulary, so there is nothing to learn "
            "from; give running text, not a word on each line."
        )
    if documents := _division(options):
        _check_documents(corpus.account, documents)
    reporter.say(str(corpus.account))
    return corpus


def _division(options: Options) -> Division | Literal["auto"] | None:
    return (options["documents"] or "auto") if options.get("word_weights") == "idf" else None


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


def learn(
    corpus: Corpus,
    method: Method,
    options: Options,
    reporter: Reporter,
    start: HeadStart | None = None,
) -> WordVectors:
    options = fit_to_corpus(method, options, corpus.account.kept_tokens, len(corpus.words))
    numeric = cast(Options, {**options, "window": window_in_words(corpus, method, options)})
    layers, history, tokens = _run(corpus, method, numeric, reporter, start)
    if corpus.longest_sentence > 1 and not tokens:
        raise InputError(
            f"Subsampling at {options['sample']:g} left no two words together; "
            "raise the option 'sample', or set it to 0."
        )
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
    return WordVectors(
        corpus.words,
        vectors,
        subwords=subwords,
        phrases=corpus.phrases,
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
    corpus: Corpus, method: Method, options: Options, reporter: Reporter, start: HeadStart | None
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
    with module.learner(corpus, method, options, *[start] if start else []) as learner:
        reporter.start_training(
            method,
            sum(int((piece >= 0).sum()) for piece in in_pieces(corpus.tokens)),
            options["epochs"],
        )
        parameters, history = run_epochs(learner, held_out, options, reporter)
    return parameters, history, sum(record["tokens"] for record in history)
