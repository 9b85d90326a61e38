import gzip
import json
import os
import signal
import subprocess
import sys

import pytest

LEXLOOM = [sys.executable, "-m", "lexloom"]


def test_train_gives_the_model_that_the_library_does(run, corpus_file, model_file, tmp_path):
    flags = ["--vector-size", 13, "--epochs", 5, "--workers", 2]
    status, out, err = run("train", corpus_file, "-o", tmp_path / "model", *flags)
    assert (status, out) == (0, "")
    assert "Epoch 5/5" in err
    assert (tmp_path / "model").read_bytes() == model_file.read_bytes()


def test_train_as_json(run, corpus_file, tmp_path):
    flags = ["--method", "cbow", "--no-shrink-windows", "--ns-exponent", "-0.5", "--epochs", 2]
    _, out, err = run(
        "train", corpus_file, corpus_file, "-o", tmp_path / "m", "-q", "--json", *flags
    )
    result = json.loads(out)
    assert (err, len(result["history"]), result["account"]["tokens"]) == ("", 2, 192_000)
    assert (result["settings"]["shrink_windows"], result["settings"]["ns_exponent"]) == (
        False,
        -0.5,
    )


def test_stdin_and_any_hash_seed_give_the_same_bytes(corpus_file, model_file, tmp_path):
    text = corpus_file.read_bytes()
    for hash_seed, data in (("1", text), ("2", gzip.compress(text))):
        flags = ["--vector-size", "13", "--epochs", "5", "--workers", "2"]
        command = [*LEXLOOM, "train", "-", "-o", tmp_path / hash_seed, *flags]
        subprocess.run(
            command, input=data, env={**os.environ, "PYTHONHASHSEED": hash_seed}, check=True
        )
        assert (tmp_path / hash_seed).read_bytes() == model_file.read_bytes()


def test_similar_folds_case_as_the_model_did(run, model, model_file):
    _, out, _ = run("similar", model_file, "Bird3", "-n", 3)
    assert out.split()[1::2] == [word for word, _ in model.most_similar("bird3", topn=3)]


def test_analogy(run, model, model_file):
    _, out, _ = run("analogy", model_file, "bird1", "fish1", "bird2", "--json")
    expected = model.most_similar(["fish1", "bird2"], ["bird1"])
    assert [(row["word"], row["similarity"]) for row in json.loads(out)] == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train missing.txt -o MODEL", "no file or folder 'missing.txt'"),
        ("train CORPUS -o MODEL --alpha 50", "rate 50"),
        ("train CORPUS -o MODEL --min-count 99999", "highest count"),
        ("train CORPUS -o MODEL --window 0", "'window'"),
        ("train CORPUS -o MODEL --window wide", "--window"),
        ("train CORPUS -o MODEL --windw 2", "--window"),
        ("train MODEL -o MODEL", "not a text file"),
        ("train CORPUS -o CORPUS", "is not a lexloom model"),
        ("train CORPUS -o missing/model", "No such file"),
        ("train CORPUS -o .", "folder"),
        ("train CORPUS", "--output"),
        ("train -o MODEL", "CORPUS"),
        ("similar MODEL brid3", "try 'bird3'"),
        ("similar CORPUS bird3", "not a lexloom model"),
        ("similar missing bird3", "No such file"),
        ("analogy MODEL bird1 bird2", "requires"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(
    run, corpus_file, model_file, arguments, message
):
    paths = {"CORPUS": corpus_file, "MODEL": model_file}
    before = [path.read_bytes() for path in paths.values()]
    quiet = ["-q"] * arguments.startswith("train")
    status, out, err = run(*(paths.get(word, word) for word in arguments.split()), *quiet)
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert message in err
    assert [path.read_bytes() for path in paths.values()] == before
    assert list(model_file.parent.iterdir()) == [model_file]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_training_and_writes_nothing(corpus_file, tmp_path):
    command = [*LEXLOOM, "train", corpus_file, "-o", tmp_path / "model", "--epochs", "100000"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("Epoch"))
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().endswith("Interrupted.\n")
    assert process.returncode == 130
    assert not list(tmp_path.iterdir())


def test_compiling_is_announced_and_then_cached(corpus_file, tmp_path):
    command = [*LEXLOOM, "train", corpus_file, "-o", tmp_path / "model", "--epochs", "1"]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    runs = [subprocess.run(command, env=environment, capture_output=True, text=True) for _ in "12"]
    assert [run.stderr.count("Compiling") for run in runs] == [1, 0]


def test_help_and_queries_load_nothing_heavy(model_file):
    code = (
        "import sys; from lexloom.cli import main;"
        f"assert main(['train', '--help']) == main(['similar', {str(model_file)!r}, 'the']) == 0;"
        "assert not {'numba', 'scipy', 'sklearn', 'torch'} & set(sys.modules)"
    )
    result = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "--vector-size" in result.stdout


def test_the_demo_finds_sensible_neighbours_and_writes_reports(run, tmp_path):
    status, out, _ = run("demo", "-o", tmp_path)
    neighbours = {line.split()[0]: line for line in out.splitlines() if line.startswith("  ")}
    assert status == 0
    assert "day" in neighbours["month"]
    assert "lock" in neighbours["thread"]
    assert len(list(tmp_path.glob("*.html"))) == 4
    assert "Keywords: " in out


def test_export_converts_both_ways_and_training_goes_on_from_it(
    run, model_file, corpus_file, tmp_path
):
    binary, ours = tmp_path / "out.bin.gz", tmp_path / "out.lexloom"
    assert run("export", model_file, "-o", binary)[0] == 0
    assert run("export", binary, "-o", ours, "--limit", 50)[0] == 0
    assert run("similar", binary, "bird1") == run("similar", model_file, "bird1")
    assert run("train", corpus_file, "--start", ours, "--freeze", "-o", ours, "-q")[0] == 0
    among = run("similar", ours, "bird1", "--among", "fish1", "bird2")[1]
    assert among.split()[1::2] == ["bird2", "fish1"]
