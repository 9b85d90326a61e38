"""The options of `train`: their meaning and their limits."""

from typing import Literal, TypedDict, get_args

from lexloom.devices import DEVICE
from lexloom.rules import READING_RULES, Rule, number, one_of, whole_number
from lexloom.text.types import Division, Tokenizer, TokenizerName

Method = Literal[
    "skipgram",
    "cbow",
    "skipgram-softmax",
    "skipgram-bilinear",
    "cbow-softmax",
    "cbow-hidden",
    "pca",
]
Table = Literal["mean", "input", "output"]
WordWeights = Literal["idf", "surprisal"]
Association = Literal["ppmi", "shares"]


class PlainOptions(TypedDict, total=False):
    """Options that are left out, or None, take their defaults.

    Attributes:
        vector_size: Numbers in a word's vector. Default: 100.
        min_count: Words seen fewer times are dropped. Default: 5.
        max_final_vocab: Keep at most this many words, the most frequent. Default: no limit.
        negative: Noise words for each example. Default: 5.
        ns_exponent: Noise words are drawn by their count to this power. Default: 0.75.
        sample: Words above this share of the text are thinned out; 0 keeps all. Default: by corpus.
        alpha: The learning rate at the start; it falls to nothing. Default: by method.
        epochs: Passes over the text. Default: more for a small corpus than for a large one.
        shrink_windows: Narrow each window at random, so that near words weigh more. Default: on.
        table: Which trained table gives the vectors. Default: by method.
        center: Subtract the mean of all vectors from each. Default: on.
        seed: The same seed and workers give the same model. Default: 1.
        workers: Threads. Default: the usable cores, at most 8.
        punctuation: Keep each punctuation mark as a token. Default: off.
        phrases: Join words that belong together, as in new_york. Default: off.
        phrase_threshold: The least NPMI of a phrase, up to 1. Default: 0.5.
        min_n: The shortest character n-grams, which give unseen words vectors. Default: 3.
        max_n: The longest. Default: 6 if min_n is given, and else no n-grams.
        held_out: The share of the sentences to score each epoch on, not to train on. Default: 0.
        patience: Stop after this many epochs without a better held-out loss, and keep the best.
        word_weights: For the softmax methods, weight each example by the word that it predicts.
        documents: For IDF weights, how a plain file divides into documents.
        batch_size: Windows in a step of the PyTorch methods that take batches. Default: by corpus.
        scale_grad_by_freq: Divide a word's gradient by its count in the batch. Default: off.
        hidden_size: Units in the hidden layer of cbow-hidden. Default: 100.
        association: What pca reduces: positive PMI (the default), or the contexts' raw shares.
        device: Where to train: cpu (the default), cuda, or one such as cuda:1.
        encoding: The encoding of the files. Default: detected for each.
        column: The column of a table that holds the text. Default: the obvious one.
    """

    vector_size: int
    min_count: int
    max_final_vocab: int | None
    negative: int
    ns_exponent: float
    sample: float
    alpha: float
    epochs: int
    shrink_windows: bool
    table: Table
    center: bool
    seed: int
    workers: int
    punctuation: bool
    phrases: bool
    phrase_threshold: float
    min_n: int
    max_n: int
    held_out: float
    patience: int | None
    word_weights: WordWeights | None
    documents: Division | None
    batch_size: int
    scale_grad_by_freq: bool
    hidden_size: int
    association: Association
    device: str
    encoding: str | None
    column: str | None


class GivenOptions(PlainOptions, total=False):
    """All options, with those whose flags the commands declare themselves.

    Attributes:
        window: Farthest distance from a word to its context, or "sentence". Default: by method.
        tokenizer: "words" (the default), "whitespace", or a function from a line to its tokens.
    """

    window: int | Literal["sentence"] | None
    tokenizer: Tokenizer | None


class Options(PlainOptions, total=False):
    """As a method gets them: those that it honours, each with a value."""

    window: int
    tokenizer: Tokenizer


_SWITCH, _WIDTH = one_of(True, False), whole_number(1, 10**9)
_NAMED_TOKENIZER = one_of(*get_args(TokenizerName))
RULES = READING_RULES | {
    "vector_size": whole_number(1, 10_000),
    "window": Rule(
        f"{_WIDTH.allowed}, or 'sentence'",
        lambda value: _WIDTH.accepts(value) or value == "sentence",
        lambda value: value if isinstance(value, str) else int(value),
    ),
    "min_count": whole_number(0),
    "max_final_vocab": whole_number(1),
    "negative": whole_number(1, 500),
    "epochs": whole_number(1, 10**6),
    "seed": whole_number(0, 2**64),
    "workers": whole_number(1, 1024),
    "ns_exponent": number(-10, 10),
    "sample": number(0),
    "alpha": number(1e-9, 1000),
    "table": one_of(*get_args(Table)),
    "shrink_windows": _SWITCH,
    "center": _SWITCH,
    "punctuation": _SWITCH,
    "phrases": _SWITCH,
    "phrase_threshold": number(-1, 1),
    "min_n": whole_number(0, 32),
    "max_n": whole_number(0, 32),
    "held_out": number(0, 0.9),
    "patience": whole_number(1),
    "word_weights": one_of(*get_args(WordWeights)),
    "documents": one_of(*get_args(Division)),
    "batch_size": whole_number(1, 100_000),
    "scale_grad_by_freq": _SWITCH,
    "hidden_size": whole_number(1, 10_000),
    "association": one_of(*get_args(Association)),
    "device": DEVICE,
    "tokenizer": Rule(
        _NAMED_TOKENIZER.allowed, lambda value: callable(value) or _NAMED_TOKENIZER.accepts(value)
    ),
}
