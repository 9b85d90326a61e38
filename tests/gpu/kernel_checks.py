"""Run as a script, since Triton decides on import whether it interprets or compiles."""

import sys

import numpy as np
import reference
import torch
import triton
import waves
from triton.backends.compiler import GPUTarget

from lexloom.kernels import tiles

CASES = [(16, 1, False), (112, 5, False), (112, 8, True), (304, 5, True), (112, 20, True)]


def problem(width, window, is_cbow, vocabulary=60, length=150):
    random, count = torch.Generator().manual_seed(width), tiles.tile_length(window) - 2 * window
    tables = torch.randn((2, vocabulary, width), generator=random) * (1.5 / width**0.5)
    words, ends, reaches = (
        torch.randint(n, (length,), generator=random) for n in (vocabulary, 12, window + 1)
    )
    starts, text = (
        torch.arange(0, length, count),
        torch.stack([words, (ends == 0).cumsum(0), reaches]),
    )
    noise = torch.randint(vocabulary, (len(starts), tiles.NOISE_WORDS), generator=random)
    crowd = 300 * torch.rand((2, vocabulary), generator=random) ** 4
    return tables, tiles.Wave(text.int(), starts, noise, crowd, window, 5, is_cbow)


def run(train, tables, wave, rate, device="cpu"):
    """A tile at a time, so that the order of the tiles does not matter."""
    changed, sums = tables.to(device, copy=True), torch.zeros((len(wave.starts), 3), device=device)
    wave = tiles.Wave(*(part.to(device) for part in wave[:4]), *wave[4:])
    for one in (slice(n, n + 1) for n in range(len(sums))):
        train(
            *changed, wave._replace(starts=wave.starts[one], noise=wave.noise[one]), rate, sums[one]
        )
    return (changed.cpu() - tables).numpy(), sums.cpu().numpy()


def agrees(device):
    tolerance = 1e-4 if device == "cpu" else 1e-2  # TF32
    for case in CASES:
        tables, wave = problem(*case)
        found, expected = (
            run(tiles.train_wave, tables, wave, 0.05, device),
            run(waves.train_wave, tables, wave, 0.05),
        )
        for ours, theirs in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=tolerance * abs(theirs).max())


def follows_word2vec(device):
    """With one noise word and a small rate, a wave is the NumPy reference's pass over the text."""
    for is_cbow, plain in (False, reference.skipgram), (True, reference.cbow):
        tables, wave = problem(16, 4, is_cbow)
        wave.noise[:], wave.crowd[:] = 7, 0
        words, sentences, reaches = wave.text.numpy()
        at = np.arange(len(words))
        firsts = np.maximum(at - reaches, sentences.searchsorted(sentences))
        lasts = np.minimum(at + reaches, sentences.searchsorted(sentences, "right") - 1)
        expected = tables.double().numpy()
        with_repeats, reference.TILE_REPEATS = reference.TILE_REPEATS, 99
        loss, _ = plain(*expected, words, words, firsts, lasts, np.full(999, 7), 5, 1e-5)
        reference.TILE_REPEATS = with_repeats
        changes, sums = run(tiles.train_wave, tables, wave, 1e-5, device)
        np.testing.assert_allclose(
            changes, expected - tables.numpy(), atol=0.02 * abs(changes).max()
        )
        np.testing.assert_allclose(sums[:, 0].sum(), loss, rtol=0.01)


def compiles(capability, most_shared):
    kinds = ["*fp32"] * 2 + ["*i32", "*i64", "*i64", "*fp32", "*fp32"] + ["i32"] * 3 + ["fp32"] * 3
    aligned = {(table,): [["tt.divisibility", 16]] for table in (0, 1)}
    for case in CASES[1:]:
        constants = tiles.constants(*case)
        signature = dict(zip(tiles.train_tiles.arg_names, kinds + ["constexpr"] * 5, strict=True))
        source = triton.compiler.ASTSource(tiles.train_tiles, signature, constants, aligned)
        kernel = triton.compile(source, GPUTarget("cuda", capability, 32), tiles.OPTIONS)
        assert kernel.asm["cubin"]
        assert "tf32" in kernel.asm["ptx"]
        assert kernel.metadata.shared <= most_shared, (case, kernel.metadata.shared)


if __name__ == "__main__":
    if sys.argv[1] == "compile":
        compiles(*map(int, sys.argv[2:]))
    else:
        agrees(sys.argv[1])
        follows_word2vec(sys.argv[1])
