import json
import os
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import save_file

import lexloom
from lexloom import storage


def test_everything_survives(model, model_file):
    loaded = lexloom.load(model_file)
    for field in fields(model):
        np.testing.assert_equal(getattr(loaded, field.name), getattr(model, field.name))
    assert loaded.settings["tokenizer"] == "words"


@given(
    st.lists(
        st.text(st.characters()) | st.sampled_from(["new york", " ", "a\xa0b", "\udc80"]),
        unique=True,
    )
)
def test_any_key_survives(tmp_path_factory, words):
    path = tmp_path_factory.getbasetemp() / "keys.lexloom"
    lexloom.WordVectors(words, np.ones((len(words), 2))).save(path)
    assert lexloom.load(path).index_to_key == words


def write_by_hand(path, version):
    """A file as docs/model-file.md describes version 1, made without our writer."""
    account = dict.fromkeys(["tokens", "words", "rare_tokens", "rare_words", "surplus_tokens"], 3)
    header = {
        "format_version": version,
        "settings": {"method": "cbow"},
        "account": account | {"surplus_words": 0, "sentences": 1},
        "history": [{"epoch": 1, "loss": 2.5, "tokens": 3, "examples": 3}],
    }
    table = np.eye(2, dtype=np.float32)
    tensors = {
        "words": np.frombuffer('["é", "b"]'.encode(), np.uint8),
        "vectors": table,
        "input_vectors": table * 2,
        "output_vectors": table * 3,
        "counts": np.array([2, 1]),
    }
    save_file(tensors, path, {"lexloom": json.dumps(header)})
    return path


def test_version_1_opens_whole(tmp_path):
    loaded = lexloom.load(write_by_hand(tmp_path / "old", 1))
    assert (loaded["é"][0], loaded.input_vectors[0, 0], loaded.output_vectors[1, 1]) == (1, 2, 3)
    assert (loaded.counts[0], loaded.account.sentences, loaded.history[0]["loss"]) == (2, 1, 2.5)
    assert loaded.settings == {"method": "cbow"}


def test_a_newer_version_is_refused(tmp_path):
    with pytest.raises(lexloom.InputError, match="upgrade"):
        lexloom.load(write_by_hand(tmp_path / "new", storage.FORMAT_VERSION + 1))


@pytest.mark.parametrize("length", [50, 2000, -1])
def test_a_file_cut_short(model_file, tmp_path, length):
    (tmp_path / "cut").write_bytes(model_file.read_bytes()[:length])
    with pytest.raises(lexloom.InputError, match="cut short"):
        lexloom.load(tmp_path / "cut")


@pytest.mark.parametrize("data", [b"", b"Some prose.\nAnd more.\n", bytes(range(256))])
def test_other_files_are_refused(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    with pytest.raises(lexloom.InputError, match="not a lexloom model"):
        lexloom.load(tmp_path / "other")


def test_a_failed_write_leaves_the_old_file(model, tmp_path, monkeypatch):
    def fill_the_disk(_tensors, path, _metadata):
        path.write_bytes(b"half")
        raise OSError("No space left on device")

    (tmp_path / "model").write_bytes(b"old")
    monkeypatch.setattr(storage, "save_file", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        model.save(tmp_path / "model")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and links")
def test_saving_again_keeps_links_and_permissions(model, tmp_path):
    (tmp_path / "real").touch(0o640)
    (tmp_path / "link").symlink_to("real")
    model.save(tmp_path / "link")
    assert len(lexloom.load(tmp_path / "real")) == len(model)
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640
