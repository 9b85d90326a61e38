"""The contract that every method keeps."""

import math
from functools import partial
from typing import get_args

import numpy as np
import pytest
from samples import theme_purity

import lexloom
from lexloom.vectors import loop
from lexloom.vectors.options import Method

METHODS = get_args(Method)


@pytest.fixture(params=METHODS)
def train(request):
    return partial(lexloom.train, method=request.param, vector_size=13)


@pytest.fixture(params=[method for method in METHODS if method != "pca"])
def train_by_epochs(request):
    return partial(lexloom.train, method=request.param, vector_size=13)


def test_related_words_become_neighbours_and_the_file_keeps_all(train, sentences, tmp_path):
    vectors = train(sentences)
    assert theme_purity(vectors) > 0.99
    assert vectors.vectors.shape == vectors.input_vectors.shape == (203, 13)
    vectors.save(tmp_path / "model")
    loaded = lexloom.load(tmp_path / "model")
    for name in ("vectors", "output_vectors", "layers", "settings", "history", "account"):
        np.testing.assert_equal(getattr(loaded, name), getattr(vectors, name))


def test_the_loss_falls_on_held_out_text_too(train_by_epochs, sentences):
    first, *_, last = train_by_epochs(sentences, epochs=4, held_out=0.1, sample=0).history
    assert (last["epoch"], last["tokens"], last["held_out_tokens"]) == (4, 86_400, 9_600)
    assert 1 < last["loss"] < first["loss"]
    assert last["held_out_loss"] < first["held_out_loss"]
    assert last["held_out_loss"] == pytest.approx(last["loss"], rel=0.03)
    assert last["held_out_accuracy"] > 0.08


def test_early_stopping_keeps_the_best_epoch(train_by_epochs, sentences, monkeypatch):
    options = {"epochs": 300, "held_out": 0.3, "sample": 0, "min_count": 1, "vector_size": 50}
    vectors = train_by_epochs(sentences[:150], patience=2, **options)
    best = vectors.kept_epoch["epoch"]
    assert len(vectors.history) == best + 2 < 300
    monkeypatch.setattr(loop, "_is_finished", lambda history, _: len(history) == best)
    np.testing.assert_array_equal(
        vectors.vectors, train_by_epochs(sentences[:150], **options).vectors
    )


@pytest.mark.parametrize("corpus", [[["ha"] * 3000], [["a", "b"]], [list("abcab") * 500]])
def test_tiny_vocabularies_give_finite_vectors(train, corpus):
    assert np.isfinite(train(corpus, min_count=1, sample=0).vectors).all()


def test_defaults_suit_a_tiny_corpus(train, sentences):
    # A hidden layer must learn for each place apart that this text has no order.
    least = 0.7 if train.keywords["method"] == "cbow-hidden" else 0.95
    assert theme_purity(train(sentences[:500])) > least


@pytest.mark.parametrize("workers", [1, 3])
def test_the_seed_decides_the_result(train, sentences, workers):
    first, again, other = (train(sentences[:4000], workers=workers, seed=s) for s in (5, 5, 6))
    assert first.vectors.tobytes() == again.vectors.tobytes() != other.vectors.tobytes()
    assert first.history == again.history


def test_every_kind_of_source_gives_the_same_model(train, sentences, corpus_file):
    sources = [
        sentences,
        iter(sentences),
        map(" ".join, sentences),
        str(corpus_file),
        [corpus_file],
    ]
    assert len({train(source, window=1, sample=0.001).vectors.tobytes() for source in sources}) == 1


def test_too_high_a_rate_stops_at_once(train_by_epochs, sentences):
    with pytest.raises(lexloom.DivergenceError, match=r"epoch 1, .* rate 50 "):
        train_by_epochs(sentences, alpha=50)


def test_a_text_in_a_list_is_tokenised(train):
    assert list(train(["The cat sat"], min_count=1)) == ["the", "cat", "sat"]


def test_texts_wrapped_in_lists(train):
    with pytest.warns(lexloom.InputWarning, match="the cat sat"):
        train([["the cat sat"], ["a dog ran"]], min_count=1)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (["the cat sat", "the dog ran"], {}, "highest count is 2, so lower the option 'min_count'"),
        ([], {}, "no words"),
        (["one\ntwo\n" * 900, "one two"], {}, "nothing to learn from"),
        (["a b c d e f g h. " * 9], {"sample": 1e-12}, "raise the option 'sample'"),
        (["a b"], {"method": "glove"}, "'skipgram' or 'cbow' or"),
        (["a b"], {"size": 5}, "closest is"),
        (["a b"], {"window": 0}, "'window' must be a whole number from 1"),
        (["a b"], {"epochs": 2.5}, "'epochs' must be a whole number"),
        (["a b"], {"vector_size": 10**9}, "to 10,000"),
        (["a b"], {"seed": 10**30}, "to 18,446,744"),
        (["a b"], {"alpha": math.nan}, "'alpha'"),
        (["a b"], {"center": "no"}, "True or False"),
        (["a b"], {"tokenizer": "spacy"}, "'words' or 'whitespace'"),
        (["a b"], {"encoding": "base64"}, "text encoding"),
        (["a b"], {"method": "pca", "epochs": 3}, "no option 'epochs'; it is for skipgram, cbow"),
        (["a b"], {"word_weights": "idf"}, "it is for skipgram-softmax, cbow-softmax, cbow-hidden"),
        (["a b"], {"method": "cbow-hidden", "table": "mean"}, "no output table"),
        (["a b"], {"method": "cbow-hidden", "window": "sentence"}, "at most 100"),
        (["a b"], {"window": "sentence", "shrink_windows": True}, "cannot shrink"),
        (["a b " * 600], {"method": "pca", "window": "sentence"}, "1,200 tokens, too many"),
        (["a b"], {"patience": 2}, "needs the option 'held_out'"),
        (["a b " * 9], {"held_out": 0.1}, "cannot be held out of 1 "),
        (["a b"], {"method": "cbow-softmax", "documents": "lines"}, "unless 'word_weights'"),
        (["a b " * 9], {"method": "cbow-softmax", "word_weights": "idf"}, "several documents"),
        (
            ["a b " * 9] * 2,
            {"method": "cbow-softmax", "word_weights": "idf", "documents": "lines"},
            "only plain files, and this corpus has items",
        ),
        (["a b"], {"punctuation": True, "tokenizer": "whitespace"}, "needs the tokenizer"),
        (["a b"], {"method": "pca", "device": "cuda"}, "only on the CPU"),
        (["a b"], {"device": "cuda:99"}, "finds no GPU"),
        (["a b"], {"device": "gpu"}, "'cpu', 'cuda'"),
        (["a b"], {"method": "cbow-softmax", "device": "cuda:99"}, "finds no GPU"),
    ],
)
def test_bad_input(corpus, options, message):
    with pytest.raises(lexloom.InputError, match=message):
        lexloom.train(corpus, **options)


def test_whole_sentence_windows_pair_all_words_and_marks():
    text = ["Well, the cat sat on the mat all day long."]
    options = {"window": "sentence", "punctuation": True, "min_count": 1, "sample": 0, "epochs": 1}
    for method in ("skipgram", "skipgram-softmax", "skipgram-bilinear"):
        vectors = lexloom.train(text, method, **options)
        assert (vectors.history[0]["examples"], "," in vectors) == (12 * 11, True)


def test_without_torch_the_error_gives_the_command(monkeypatch, sentences):
    monkeypatch.setattr("lexloom.extras.find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r"pip install '\.\[torch\]'"):
        lexloom.train(sentences, "cbow-softmax")
    assert len(lexloom.train(sentences, "pca")) == 203
