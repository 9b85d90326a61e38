"""The stages of `train`: read the corpus, run the epochs, derive the vectors."""

import numpy as np

from lexloom.arrays import Float32s
from lexloom.corpus.corpus import Corpus
from lexloom.corpus.reader import read_corpus
from lexloom.errors import InputError
from lexloom.text.sources import read_passages
from lexloom.text.types import Source
from lexloom.vectors.loop import run_epochs
from lexloom.vectors.negative_sampling import NegativeSampling
from lexloom.vectors.options import Method, Options, fit_to_corpus
from lexloom.vectors.progress import Reporter, reporting
from lexloom.vectors.records import Epoch
from lexloom.vectors.schedule import Schedule
from lexloom.vectors.word_vectors import WordVectors


def read_and_train(source: Source, method: Method, options: Options, progress: bool) -> WordVectors:
    """`train`, for options that `with_defaults` has checked."""
    with reporting(progress) as reporter:
        corpus = read_corpus(
            read_passages(source, options["encoding"], options["column"]),
            options["tokenizer"],
            min_count=options["min_count"],
            max_words=options["max_final_vocab"],
            workers=options["workers"],
            on_tokens=reporter.advance,
        )
        _check_context(corpus)
        options = fit_to_corpus(method, options, corpus.account.kept_tokens, len(corpus.words))
        reporter.start_training(corpus.account, method, options["epochs"])
        inputs, outputs, history = _train_tables(corpus, method, options, reporter)
    # One at a time, so that each padded table is freed before the next is copied.
    inputs = np.ascontiguousarray(inputs)
    outputs = np.ascontiguousarray(outputs)
    return WordVectors(
        corpus.words,
        _derive_vectors(inputs, outputs, options),
        input_vectors=inputs,
        output_vectors=outputs,
        counts=corpus.counts,
        settings={
            "method": method,
            **dict(sorted(options.items())),
            "tokenizer": "custom" if corpus.pretokenized else options["tokenizer"],
        },
        history=history,
        account=corpus.account,
    )


def _check_context(corpus: Corpus) -> None:
    """Refuse a list of words. Unsplit texts, which look like one, have had their own warning."""
    lone_words = corpus.account.kept_tokens < 1.01 * corpus.account.sentences
    if lone_words and not any(" " in word for word in corpus.words):
        raise InputError(
            "Hardly any sentence holds two words of the vocabulary, so there is nothing to learn "
            "from; give running text, not a word on each line."
        )


def _train_tables(
    corpus: Corpus, method: Method, options: Options, reporter: Reporter
) -> tuple[Float32s, Float32s, list[Epoch]]:
    """A function of its own, so that the workers' copies are freed before the result is built."""
    schedule = Schedule(
        len(corpus.tokens), options["epochs"], options["workers"], options["alpha"], options["seed"]
    )
    model = NegativeSampling(corpus, method, options, schedule)
    history = run_epochs(model, schedule, options, reporter)
    if corpus.longest_sentence > 1 and not any(record["examples"] for record in history):
        raise InputError(
            f"Subsampling at {options['sample']:g} left no two words together; "
            "raise the option 'sample', or set it to 0."
        )
    size = options["vector_size"]
    return model.inputs[:, :size], model.outputs[:, :size], history


def _derive_vectors(inputs: Float32s, outputs: Float32s, options: Options) -> Float32s:
    vectors = (outputs if options["table"] == "output" else inputs).copy()
    if options["table"] == "mean":
        vectors += outputs
        vectors /= 2
    if options["center"] and len(vectors) > 1:
        vectors -= vectors.mean(axis=0, dtype=np.float64).astype(np.float32)
    return vectors
