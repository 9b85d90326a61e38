"""The PyTorch methods, held to the plain pair-by-pair models."""

import numpy as np
import pytest
import reference
import torch
from samples import DEVICES, read_corpus
from torch.nn import functional

import lexloom
from lexloom.vectors.methods import fit_to_corpus, with_defaults
from lexloom.vectors.neural import softmax
from lexloom.vectors.neural.bilinear import Bilinear
from lexloom.vectors.neural.cbow_softmax import CbowHidden, CbowSoftmax
from lexloom.vectors.neural.skipgram_softmax import SkipgramSoftmax

WINDOW = 3


@pytest.fixture
def build(sentences):
    """A learner on a little text, and that text as indices."""

    def build(kind, method, **given):
        corpus = read_corpus(text := [words[: 1 + i % 8] for i, words in enumerate(sentences[:90])])
        given |= {"window": WINDOW, "shrink_windows": False, "sample": 0, "vector_size": 6}
        options = fit_to_corpus(method, with_defaults(method, given), 400, len(corpus.words))
        return kind(corpus, options), [list(map(corpus.words.index, words)) for words in text]

    return build


def summed(learner):
    """The totals of a pass that leaves the whole gradient in the parameters."""
    batches = learner.batches(learner.corpus, 0).batches
    return sum(learner.totals(batch, learn=True) for batch in batches).cpu()


def leaves(learner):
    return {name: torch.tensor(x, requires_grad=True) for name, x in learner.parameters().items()}


def assert_same_gradients(learner, plain):
    with torch.no_grad():
        for tensor, _ in learner._rates:
            tensor.copy_(tensor.grad)
    for name, gradient in learner.parameters().items():
        np.testing.assert_allclose(gradient, plain[name].grad, rtol=1e-3, atol=2e-4)


def assert_same_softmax(learner, plain, logits, targets):
    weights = learner.word_weights.cpu()[targets]
    losses = functional.cross_entropy(logits, targets, reduction="none")
    (weights @ losses).backward()
    terms = [torch.ones_like(losses), losses.detach(), (logits.argmax(1) == targets).float()]
    expected = [*(weights @ term for term in terms), *(term.sum() for term in terms)]
    np.testing.assert_allclose(summed(learner), expected, rtol=1e-5)
    assert_same_gradients(learner, plain)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("weights", [None, "surprisal"])
def test_counts_give_the_pair_by_pair_gradient(build, weights, device):
    learner, text = build(SkipgramSoftmax, "skipgram-softmax", word_weights=weights, device=device)
    plain = leaves(learner)
    centres, contexts, _ = torch.tensor(reference.pairs(text, WINDOW)).T
    assert_same_softmax(learner, plain, plain["input"][centres] @ plain["output"].T, contexts)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", [CbowSoftmax, CbowHidden])
def test_batches_give_the_window_by_window_gradient(build, kind, device):
    method = "cbow-hidden" if kind is CbowHidden else "cbow-softmax"
    options = {"word_weights": "surprisal", "scale_grad_by_freq": False, "batch_size": 150}
    learner, text = build(kind, method, device=device, **options)
    learner.most_rows, plain, logits = 64, leaves(learner), []
    text = [words for words in text if len(words) > 1]
    for words in text:
        rows = functional.pad(plain["input"][words], (0, 0, WINDOW, WINDOW))
        for i in range(len(words)):
            around = torch.cat([rows[i : i + WINDOW], rows[i + WINDOW + 1 : i + 2 * WINDOW + 1]])
            if kind is CbowHidden:
                hidden = (plain["hidden_weight"] @ around.flatten() + plain["hidden_bias"]).relu()
                logits.append(plain["output_weight"] @ hidden)
            else:
                logits.append(plain["output"] @ around[around.any(1)].mean(0))
    targets = torch.tensor([word for words in text for word in words])
    assert_same_softmax(learner, plain, torch.stack(logits) + plain["output_bias"], targets)


@pytest.mark.parametrize("device", DEVICES)
def test_runs_give_the_bilinear_gradient(build, device):
    learner, text = build(Bilinear, "skipgram-bilinear", negative=2, device=device)
    with torch.no_grad():
        for tensor in (learner.metric, learner.bias):
            tensor += torch.tensor(learner.noise(0.5, *tensor.shape), device=device)
    learner.draw_noise = lambda runs: torch.tensor([4, 9] * 24, device=device).expand(runs, -1)
    plain = leaves(learner)
    centres, contexts, _ = torch.tensor(reference.pairs(text, WINDOW)).T
    scores = plain["input"][centres] @ (plain["input"] @ plain["metric"].T + plain["metric_bias"]).T
    loss = -functional.logsigmoid(scores[range(len(centres)), contexts]).sum()
    loss -= functional.logsigmoid(-scores[:, [4, 9]]).sum()
    loss.backward()
    np.testing.assert_allclose(summed(learner), [len(centres), loss.item()], rtol=1e-5)
    assert_same_gradients(learner, plain)


def test_frequency_scaling_divides_by_the_count_in_the_batch(build):
    gradients = []
    for scaled in (False, True):
        learner, text = build(
            CbowSoftmax, "cbow-softmax", scale_grad_by_freq=scaled, batch_size=999
        )
        summed(learner)
        gradients.append(learner.inputs.grad[:-1].numpy())
    contexts = [context for _, context, _ in reference.pairs(text, WINDOW)]
    counts = np.bincount(contexts, minlength=len(gradients[0]))[:, None]
    np.testing.assert_allclose(gradients[1] * counts, gradients[0], atol=1e-5)


@pytest.mark.parametrize("method", ["skipgram-softmax", "cbow-softmax", "cbow-hidden"])
def test_predictions_have_the_loss_that_training_measured(sentences, method):
    text = [words[:3] for words in sentences[:300]]
    options = {"window": 2, "shrink_windows": False, "min_count": 1, "alpha": 1e-9, "epochs": 1}
    vectors = lexloom.train(text, method, vector_size=6, word_weights="idf", **options)
    if method == "skipgram-softmax":
        examples = [(centre, context) for centre, context, _ in reference.pairs(text, 2)]
    else:
        examples = [
            example
            for a, b, c in text
            for example in (([None, None, b, c], a), ([a, c], b), ([a, b, None, None], c))
        ]
    chances = [dict(vectors.predict_output_word(given, 999))[word] for given, word in examples]
    assert -np.log(chances).mean() == pytest.approx(vectors.history[0]["plain_loss"], rel=1e-5)


def test_a_trained_model_predicts_its_text():
    vectors = lexloom.train(["The cat sat down.", "A dog ran off."] * 200, "cbow-hidden")
    ((word, chance),) = vectors.predict_output_word([None, "a", "ran", "off"], topn=1)
    assert (word, chance > 0.9) == ("dog", True)
    with pytest.raises(lexloom.InputError, match="as many after it"):
        vectors.predict_output_word(["a"])


def test_other_methods_give_no_probabilities(model):
    with pytest.raises(lexloom.InputError, match="no probabilities"):
        model.predict_output_word(["the"])


def test_parameters_are_counted(sentences):
    vectors = lexloom.train(sentences[:500], "cbow-softmax", epochs=1, vector_size=10)
    assert vectors.parameter_count == len(vectors) * 21


def test_a_long_wait_is_announced_before_training(sentences, monkeypatch):
    monkeypatch.setattr(softmax, "_LONG_WAIT_SECONDS", 0)
    with pytest.raises(lexloom.InputWarning, match=r"203 words .* hours .*'max_final_vocab'"):
        lexloom.train(sentences, "cbow-softmax", epochs=10**6)


def test_the_callers_torch_is_left_as_it_was(sentences):
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    with torch.inference_mode():
        vectors = lexloom.train(sentences[:500], "skipgram-bilinear", workers=threads + 1, epochs=1)
        embedding = vectors.to_torch()
    assert (torch.get_num_threads(), torch.equal(state, torch.get_rng_state())) == (threads, True)
    assert embedding.num_embeddings == len(vectors)


def test_to_torch_gives_a_copy_to_fine_tune(model):
    embedding, before = model.to_torch(), model["bird1"]
    found = embedding(torch.tensor(model.key_to_index["bird1"]))
    np.testing.assert_array_equal(found.detach(), before)
    found.sum().backward()
    torch.optim.SGD(embedding.parameters(), lr=1).step()
    np.testing.assert_array_equal(model["bird1"], before)
    assert not model.to_torch(freeze=True).weight.requires_grad


@pytest.mark.parametrize("method", ["skipgram-softmax", "cbow-softmax", "cbow-hidden"])
def test_long_vectors_do_not_overshoot(sentences, method):
    usual, long = (lexloom.train(sentences[:600], method, vector_size=n) for n in (100, 2000))
    assert long.history[-1]["loss"] < 1.1 * usual.history[-1]["loss"]
