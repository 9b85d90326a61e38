import random
import subprocess
import sys
import time

import pytest

import lexloom
from lexloom import InputError, InputWarning, storage
from lexloom.vectors.progress import Reporter

OPTIONS = {"vector_size": 13, "epochs": 4, "workers": 2}


def stop_after(monkeypatch, calls, hook="end_round"):
    left = iter(range(calls))

    def count(*_):
        if next(left, None) is None:
            raise KeyboardInterrupt

    monkeypatch.setattr(Reporter, hook, count)


def as_bytes(model, path):
    model.save(path)
    return path.read_bytes()


@pytest.mark.parametrize("every", [None, 0])
@pytest.mark.parametrize(
    "options",
    [
        {"workers": 1},
        {"method": "cbow", "held_out": 0.1, "patience": 1},
        {"max_n": 4},
        {"method": "skipgram-bilinear"},
        {"method": "skipgram-softmax"},
        {"method": "cbow-hidden", "batch_size": 2000},
    ],
    ids=str,
)
def test_a_resumed_run_ends_in_the_same_bytes(sentences, tmp_path, monkeypatch, options, every):
    text, options = sentences[:3000], OPTIONS | options
    expected = as_bytes(lexloom.train(text, **options), tmp_path / "model")
    options |= {"checkpoint": tmp_path / "run", "checkpoint_every": every}
    with monkeypatch.context() as patch:
        stop_after(patch, *([1, "end_epoch"] if every is None else [13]))
        with pytest.raises(KeyboardInterrupt):
            lexloom.train(text, **options)
    epochs = []
    monkeypatch.setattr(Reporter, "end_epoch", lambda _, record: epochs.append(record["epoch"]))
    assert as_bytes(lexloom.train(text, resume=True, **options), tmp_path / "model") == expected
    assert every == 0 or epochs[:1] in ([3], [])


def test_another_run_neither_resumes_nor_overwrites_a_checkpoint(sentences, tmp_path, monkeypatch):
    options = OPTIONS | {"checkpoint": tmp_path / "run"}
    stop_after(monkeypatch, 0, "end_epoch")
    with pytest.raises(KeyboardInterrupt):
        lexloom.train(sentences, **options)
    for corpus, changes, message in [
        (sentences, {"resume": False}, "unfinished run"),
        (sentences, {"seed": 2}, "seed 1, not 2"),
        (sentences[::-1], {}, "another corpus"),
    ]:
        with pytest.raises(InputError, match=message):
            lexloom.train(corpus, **{**options, "resume": True, **changes})


def test_a_full_disk_leaves_the_last_checkpoint_and_the_run_goes_on(
    sentences, tmp_path, monkeypatch
):
    save, room = storage.save_file, [True, True]

    def until_full(tensors, path, metadata):
        if not room:
            path.write_bytes(b"half")
            raise OSError("No space left on device")
        room.pop()
        save(tensors, path, metadata)

    monkeypatch.setattr(storage, "save_file", until_full)
    with pytest.warns(InputWarning, match="goes on without a new checkpoint"):
        whole = lexloom.train(sentences, checkpoint=tmp_path / "run", **OPTIONS)
    monkeypatch.undo()
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    resumed = lexloom.train(sentences, checkpoint=tmp_path / "run", resume=True, **OPTIONS)
    assert (resumed.vectors == whole.vectors).all()


def test_the_command_survives_being_killed_and_leaves_nothing_behind(corpus_file, tmp_path):
    output, checkpoint = tmp_path / "model", tmp_path / "model.checkpoint"
    options = OPTIONS | {"epochs": 150}
    expected = as_bytes(lexloom.train(corpus_file, **options), output)
    output.unlink()
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    command = [sys.executable, "-m", "lexloom", "train", corpus_file, "-o", output, "-q", *flags]

    def saved_at():
        return checkpoint.stat().st_mtime_ns if checkpoint.exists() else None

    for seed in range(3):
        before = saved_at()
        with subprocess.Popen([*command, "--resume", "--checkpoint-every=0"]) as process:
            while saved_at() == before and process.poll() is None:
                time.sleep(0.002)
            time.sleep(random.Random(seed).uniform(0, 0.03))
            process.kill()
    assert checkpoint.exists()
    subprocess.run([*command, "--resume"], check=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [expected]
