import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from samples import NEEDS_GPU, theme_purity, topic_counts
from scipy.sparse import csr_array

import lexloom
from lexloom.nmf import places
from lexloom.vectors.methods import RECIPES

waves = pytest.importorskip("waves", reason="needs Triton", exc_type=ModuleNotFoundError)
METHODS = pytest.mark.parametrize("method", ["skipgram", "cbow"])


def check_kernel(*arguments, interpret="0"):
    here = Path(__file__).parent
    environment = os.environ | {"TRITON_INTERPRET": interpret, "PYTHONPATH": str(here.parent)}
    command = [sys.executable, here / "kernel_checks.py", *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]


def test_the_interpreted_kernel_equals_the_references():
    check_kernel("cpu", interpret="1")


@pytest.mark.parametrize(("capability", "shared_bytes"), [("80", "166912"), ("90", "232448")])
def test_the_kernel_compiles_and_fits_the_chip(capability, shared_bytes):
    check_kernel("compile", capability, shared_bytes)


@NEEDS_GPU
def test_the_kernel_on_a_gpu_equals_the_references():
    check_kernel("cuda")


@pytest.fixture(params=["simulated", pytest.param("real", marks=NEEDS_GPU)])
def train(request, monkeypatch):
    if request.param == "simulated":
        waves.simulate(monkeypatch)
    monkeypatch.setattr(waves.gpu, "FEWEST_WAVES", 150)  # which makes them crowded
    return lambda *given, **options: lexloom.train(*given, device="cuda", vector_size=13, **options)


@METHODS
@pytest.mark.parametrize(
    "options", [{}, {"max_n": 4}, {"window": "sentence", "held_out": 0.1}], ids=str
)
def test_waves_learn_what_threads_do(train, sentences, method, options):
    found = train(sentences, method, epochs=4, **options)
    threaded = lexloom.train(sentences, method, vector_size=13, epochs=4, **options)
    assert theme_purity(found) > 0.95
    assert found.history[-1]["loss"] < 1.1 * threaded.history[-1]["loss"]
    assert found.history[-1]["examples"] == pytest.approx(
        threaded.history[-1]["examples"], rel=0.03
    )


@METHODS
def test_every_pair_is_trained_once(train, method):
    options = {"window": 2, "shrink_windows": False, "sample": 0, "epochs": 1}
    examples = train(np.arange(20_000) % 97, method, **options).history[0]["examples"]
    assert examples == (20_000 if method == "cbow" else 80_000 - 6)


@METHODS
def test_crowded_rows_overshoot_unless_they_are_damped(sentences, monkeypatch, method):
    waves.simulate(monkeypatch)
    monkeypatch.setattr(waves.gpu, "FEWEST_WAVES", 1)
    corpus = [*sentences, ["ha"] * 5000]
    options = {"device": "cuda", "vector_size": 13, "sample": 0, "epochs": 6}
    assert np.linalg.norm(lexloom.train(corpus, method, **options).input_vectors, axis=1).max() < 30
    monkeypatch.setattr(waves.tiles, "STIFFNESS", 0)
    with pytest.raises(lexloom.DivergenceError):
        lexloom.train(corpus, method, **options)


@NEEDS_GPU
@pytest.mark.parametrize("method", [name for name in RECIPES if name != "pca"])
def test_every_method_learns_resumes_and_saves_on_a_gpu(sentences, tmp_path, method):
    options = {"device": "cuda", "vector_size": 13, "held_out": 0.1, "checkpoint": tmp_path / "run"}
    lexloom.train(sentences, method, **options).save(tmp_path / "model")
    resumed, loaded = (
        lexloom.train(sentences, method, resume=True, **options),
        lexloom.load(tmp_path / "model"),
    )
    np.testing.assert_array_equal(resumed.vectors, loaded.vectors)
    assert theme_purity(loaded) > 0.95


@pytest.mark.parametrize("real", [False, pytest.param(True, marks=NEEDS_GPU)])
@pytest.mark.parametrize(
    "options", [{"beta_loss": 1}, {"beta_loss": 1, "alpha_W": 0.01}, {}], ids=str
)
@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_nmf_on_tensors_equals_nmf_on_the_kernels(monkeypatch, real, options, form):
    if not real:  # CPU tensors, under a name that takes the device's path
        monkeypatch.setattr("lexloom.nmf.estimator.check_device", lambda _: None)
        monkeypatch.setattr(
            "lexloom.nmf.estimator.Elsewhere",
            lambda name, *_: places.Elsewhere(name.replace("cuda", "cpu:0")),
        )
    matrix = form(topic_counts(300, 200))
    here, there = (
        lexloom.NMF(4, random_state=0, device=name, **options) for name in ("cpu", "cuda")
    )
    expected, found = here.fit_transform(matrix), there.fit_transform(matrix)
    np.testing.assert_allclose(found, expected, atol=0.01 * expected.max())
    np.testing.assert_allclose(there.transform(matrix[:9]), found[:9], atol=1e-3 * found.max())
    assert there.reconstruction_err_ == pytest.approx(here.reconstruction_err_, rel=5e-4)


def test_a_missing_gpu_is_refused_before_any_work():
    def unread():
        raise AssertionError
        yield

    with pytest.raises(lexloom.InputError, match="finds no GPU"):
        lexloom.train(unread(), device="cuda:99")
    with pytest.raises(lexloom.InputError, match="finds no GPU"):
        lexloom.NMF(2, device="cuda:99").fit(np.ones((3, 3)))
