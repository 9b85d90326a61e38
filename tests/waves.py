"""What the GPU kernel computes, in plain PyTorch, and a way to train with it on a CPU."""

import torch
from torch.nn.functional import softplus

from lexloom.kernels import tiles
from lexloom.vectors.rounds import gpu


def train_wave(inputs, outputs, wave, rate, sums):
    """The worst case: every tile reads its rows before any other has written."""
    places = torch.arange(tiles.tile_length(wave.window))
    at = wave.starts[:, None] - wave.window + places
    present = (at >= 0) & (at < wave.text.shape[1])
    words, sentences, reaches = wave.text[:, at.clamp(0, wave.text.shape[1] - 1)].long()
    words *= present
    reaches = reaches * (present & (places >= wave.window) & (places < len(places) - wave.window))
    gaps, same = (places[:, None] - places).abs(), sentences[:, :, None] == sentences[:, None]
    contexts = ((gaps > 0) & (gaps <= reaches[..., None]) & same & present[:, None]).to(
        inputs.dtype
    )
    sizes, hidden = contexts.sum(2), inputs[words]
    if wave.is_cbow:
        hidden, targets = (
            contexts @ hidden / sizes.clamp(min=1)[..., None],
            (sizes > 0).diag_embed(),
        )
        products = (contexts / sizes.clamp(min=1).sqrt()[..., None]).sum(1)
    else:
        targets, products = contexts.mT, contexts.sum(1)
    weights = targets.sum(2, keepdim=True) * (wave.negative / wave.noise.shape[1])
    leaves = [x.requires_grad_() for x in (hidden, outputs[words], outputs[wave.noise])]
    losses = (targets * softplus(-hidden @ leaves[1].mT)).sum((1, 2))
    losses = losses + (weights * softplus(hidden @ leaves[2].mT)).sum((1, 2))
    slopes = torch.autograd.grad(losses.sum(), leaves)
    if wave.is_cbow:
        alike = (words[:, :, None] == words[:, None]).to(sizes.dtype)
        squares = (contexts * (contexts @ alike)).sum(2)
        slopes[0].mul_((tiles.MOST_REPEATS * sizes / squares.clamp(min=1)).clamp(max=1)[..., None])
    sums[:] = torch.stack([losses.detach(), (sizes > 0).sum(1), sizes.sum(1)], dim=1)
    for table, rows, own, crowd, slope in [
        (
            inputs,
            words,
            products * (1 + wave.negative),
            0,
            contexts.mT @ slopes[0] if wave.is_cbow else slopes[0],
        ),
        (outputs, words, targets.sum(1), 1, slopes[1]),
        (outputs, wave.noise, weights.sum(1).expand(wave.noise.shape), 1, slopes[2]),
    ]:
        copies = (rows[:, :, None] == rows[:, None]).to(sizes.dtype)
        uses = (copies * own[:, None]).sum(2) + wave.crowd[crowd, rows]
        uses *= 1 + tiles.ALONE * copies.mean(2) ** 2
        steps = rate / (rate * tiles.STIFFNESS * uses).clamp(min=1)
        table.index_add_(
            0, rows.flatten(), (slope * -steps[..., None]).flatten(0, 1).to(table.dtype)
        )


def simulate(patch, wave=train_wave):
    """Make device="cuda" run the GPU's rounds on CPU tensors."""

    class Simulated(gpu.Gpu):
        def __init__(self, job):
            super().__init__(job._replace(options=job.options | {"device": "cpu"}))

    patch.setattr(gpu, "Gpu", Simulated)
    patch.setattr(gpu, "train_wave", wave)
    patch.setattr("lexloom.vectors.methods.check_device", lambda _: None)
