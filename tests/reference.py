"""What the kernels compute, in plain NumPy and float64."""

import numpy as np

from lexloom.kernels.negative_sampling import (
    LONG_WINDOW,
    MOST_REPEATS,
    NOISE_STRIDE,
    TILE,
    TILE_REPEATS,
)


def contrast(hidden, outputs, target, noise, rate):
    """One gradient step for rows of `hidden`. Moves `outputs`; returns their steps and the loss."""
    rows = [target, *noise]
    labels = np.arange(len(rows)) == 0
    predictions = 1 / (1 + np.exp(-hidden @ outputs[rows].T))
    errors = rate * (labels - predictions)
    steps = errors @ outputs[rows]
    np.add.at(outputs, rows, errors.T @ hidden)
    return steps, -np.log(np.where(labels, predictions, 1 - predictions)).sum()


def windows(words, firsts, lasts):
    for i, (first, last) in enumerate(zip(firsts, lasts, strict=True)):
        if context := [words[j] for j in range(first, last + 1) if j != i]:
            yield i, context


def skipgram(inputs, outputs, words, centres, firsts, lasts, noise, negative, rate):
    total, examples = 0.0, 0
    for i, context in windows(words, firsts, lasts):
        drawn = noise[i::NOISE_STRIDE][:negative]
        for tile in (context[at : at + TILE] for at in range(0, len(context), TILE)):
            repeats = len(tile) - len({word % 64 for word in tile})
            damped = rate * TILE_REPEATS / max(repeats, TILE_REPEATS)
            steps, loss = contrast(inputs[tile], outputs, centres[i], drawn, damped)
            np.add.at(inputs, tile, steps)
            total, examples = total + loss, examples + len(tile)
    return total, examples


def cbow(inputs, outputs, words, centres, firsts, lasts, noise, negative, rate):
    total, examples = 0.0, 0
    half = (len(words) + 1) // 2
    for i, context in sorted(windows(words, firsts, lasts), key=lambda w: w[0] % half):
        drawn = noise[i % half :: NOISE_STRIDE][:negative]
        mean = inputs[context].mean(axis=0, keepdims=True)
        steps, loss = contrast(mean, outputs, centres[i], drawn, rate)
        repeats = np.square(np.bincount(np.array(context) % 256)).sum() / len(context)
        damping = min(MOST_REPEATS / repeats, 1) if len(context) > LONG_WINDOW else 1
        np.add.at(inputs, context, steps * damping)
        total, examples = total + loss, examples + 1
    return total, examples


def merge(table, changes, uses, axes, stiffness):
    """`changes[w]` and `uses[w]` cover the whole table, and are zero where w left it alone."""
    total = np.zeros(table.shape)
    for change, used in zip(changes, uses[:, :, None], strict=True):
        along = total @ axes.T
        across = total - along @ axes
        faded = along * np.exp(-used * stiffness[0]) @ axes + across * np.exp(
            -used * stiffness[1, 0]
        )
        total = faded + change
    return table + total


def kl_loss(x, w, h):
    fitted = w @ h
    return np.sum(x[x > 0] * np.log(x[x > 0] / fitted[x > 0])) - x.sum() + fitted.sum()


def frobenius_loss(x, w, h):
    return np.square(x - w @ h).sum() / 2


def classic_kl(x, w, h, iterations, step=1.0, update_h=True):
    """Lee and Seung's multiplicative updates."""
    for _ in range(iterations):
        w = w + step * w * ((x / (w @ h + 1e-300) - 1) @ h.T) / (h.sum(axis=1) + 1e-300)
        if update_h:
            h = h + step * h * (w.T @ (x / (w @ h + 1e-300) - 1)) / (
                w.sum(axis=0)[:, None] + 1e-300
            )
    return w, h


def hals_sweep(w, targets, gram):
    w = w.astype(np.float64)
    for j in range(len(gram)):
        w[:, j] = np.maximum(w[:, j] + (targets[:, j] - w @ gram[:, j]) / gram[j, j], 0)
    return w


def pairs(sentences, window):
    """Each skip-gram pair: the centre, the context and their distance."""
    return [
        (centre, context, abs(i - j))
        for sentence in sentences
        for i, centre in enumerate(sentence)
        for j, context in enumerate(sentence)
        if 0 < abs(i - j) <= window
    ]
