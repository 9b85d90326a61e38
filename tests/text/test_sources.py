import bz2
import gzip
import json
import lzma
import os

import pytest
from samples import read_sentences

from lexloom import InputError, InputWarning
from lexloom.text import files

TEXT = "The café opened in Zürich. It’s “très” busy.\n\nA naïve guest ordered crème brûlée.\n" * 20
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


@pytest.fixture
def write(tmp_path):
    def write(name, data):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return write


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.txt", TEXT),
        ("bom.txt", TEXT.encode("utf-8-sig")),
        ("notepad.txt", TEXT.replace("\n", "\r\n").encode("utf-16")),
        ("old-mac.txt", TEXT.replace("\n", "\r")),
        ("unfinished.txt", TEXT.rstrip()),
        ("text.gz", gzip.compress(TEXT.encode())),
        ("text.bz2", bz2.compress(TEXT.encode())),
        ("text.xz", lzma.compress(TEXT.encode())),
        ("gzip-without-a-suffix", gzip.compress(TEXT.encode())),
        (
            "rows.jsonl",
            "\n".join(json.dumps({"id": 1, "text": t}) for t in [*TEXT.split("\n"), None]),
        ),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
@pytest.mark.parametrize("tokenizer", ["words", "whitespace"])
def test_every_form_of_a_file_reads_the_same(write, name, data, tokenizer):
    assert read_sentences(write(name, data), tokenizer) == read_sentences([TEXT], tokenizer)


@pytest.mark.parametrize("tokenizer", ["words", "whitespace", str.split])
@pytest.mark.parametrize(
    "text", [TEXT, TEXT.replace("\n", "\r\n"), "één lange régel " * 200, "x" * 900]
)
@pytest.mark.parametrize("block", [61, 64])
def test_the_ends_of_blocks_leave_no_trace(write, monkeypatch, text, tokenizer, block):
    monkeypatch.setattr(files, "BLOCK_BYTES", block)
    assert read_sentences(write("a.txt", text), tokenizer) == read_sentences([text], tokenizer)


def test_a_folder_is_read_in_order_without_hidden_files_or_pictures(write, tmp_path):
    write("b.txt", "second")
    write("a/deep.txt", "first")
    write("empty.txt", "")
    write(".git/config", "hidden")
    write("cat.png", PICTURE)
    with pytest.warns(InputWarning, match=r"cat\.png"):
        assert read_sentences(tmp_path) == [["first"], ["second"]]


def test_a_guessed_encoding_is_named(write):
    with pytest.warns(InputWarning, match="read as cp1252"):
        assert read_sentences(write("a.txt", TEXT.encode("cp1252"))) == read_sentences([TEXT])


def test_a_column_makes_any_file_json_lines(write):
    path = write("a.txt", '{"id": 1, "body": "one\\ntwo"}'.encode("utf-8-sig"))
    assert read_sentences(path, encoding="utf-8", column="body") == [["one"], ["two"]]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_linked_folders_are_read_once(write, tmp_path):
    write("elsewhere/a.txt", "linked")
    write("corpus/b.txt", "own")
    (tmp_path / "corpus/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "corpus/loop").symlink_to(tmp_path / "corpus")
    assert read_sentences(tmp_path / "corpus") == [["own"], ["linked"]]


def test_file_names_given_as_texts(write):
    with pytest.warns(InputWarning, match="pass Path"):
        read_sentences([str(write("a.txt", "text"))])


def test_an_iterable_may_mix_paths_texts_and_tokens(write):
    items = [write("a.txt", "One"), "Two", ("Three", "new york")]
    assert read_sentences(items) == [["one"], ["two"], ["Three", "new york"]]


def test_bytes_that_do_not_decode_are_counted(write):
    with pytest.warns(InputWarning, match="1 unreadable"):
        assert read_sentences(write("a.txt", b"ok \xff fine"), encoding="utf-8") == [["ok", "fine"]]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("cat.png", PICTURE, "not a text file"),
        ("cut.gz", gzip.compress(TEXT.encode())[:-20], "damaged or cut short"),
        ("empty.txt", "", "no words"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "Line 2 .* is not a record in JSON"),
        ("a.jsonl", '{"id": 1, "body": "a"}', "'column' to one of 'id', 'body'"),
        ("a.jsonl", '{"text": [5]}', r"holds \[5"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_bad_files(write, name, data, message):
    with pytest.raises(InputError, match=message):
        read_sentences(write(name, data))


@pytest.mark.parametrize(
    "source", [5, "", {"a": "b"}, [b"bytes"], [[1, "two"]], [[["nested"]]], [5]]
)
def test_bad_sources(source):
    with pytest.raises(InputError):
        read_sentences(source)


def test_a_text_given_as_a_path():
    with pytest.raises(FileNotFoundError, match="put it in a list"):
        read_sentences("the cat sat " * 100)
