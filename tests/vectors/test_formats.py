import gzip
import pickle
import struct

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lexloom
from lexloom import InputError, InputWarning, WordVectors
from lexloom.text import files

FORMATS = {
    "word2vec-text": "a.vec",
    "word2vec-binary": "a.bin",
    "glove": "a.txt",
    "projector": "a.tsv",
}
KEYS = st.text(
    st.characters(exclude_characters=" \t\n\r\v\f\ufeff", exclude_categories=["Cs"]), min_size=1
)


@st.composite
def models(draw):
    words = draw(
        st.lists(KEYS | st.sampled_from(["1", "2.5", "a\xa0b", "nan"]), min_size=1, unique=True)
    )
    numbers = st.floats(width=32, allow_nan=False, allow_infinity=False)
    return WordVectors(
        words, draw(arrays(np.float32, (len(words), draw(st.integers(1, 5))), elements=numbers))
    )


@pytest.fixture
def load(tmp_path):
    def load(data, **options):
        (path := tmp_path / "vectors").write_bytes(data.encode() if isinstance(data, str) else data)
        return lexloom.load(path, **options)

    return load


def assert_same(found, words, vectors):
    assert found.index_to_key == words
    np.testing.assert_array_equal(found.vectors, np.float32(vectors))


@pytest.mark.parametrize("format", FORMATS)
@given(model=models(), packing=st.sampled_from(["", ".gz"]))
def test_every_format_reads_back_here_and_in_gensim(tmp_path_factory, format, model, packing):
    path = tmp_path_factory.getbasetemp() / (FORMATS[format] + packing)
    model.export(path, format)
    assert_same(lexloom.load(path), model.index_to_key, model.vectors)
    assert_same(lexloom.load(path, limit=2), model.index_to_key[:2], model.vectors[:2])
    if format == "glove":  # gensim leaves such a file open, so give it a header
        lines = (gzip.decompress if packing else bytes)(path.read_bytes())
        (path := path.with_name("headed")).write_bytes(b"%d %d\n" % model.vectors.shape + lines)
    if format != "projector":
        theirs = KeyedVectors.load_word2vec_format(path, binary=format == "word2vec-binary")
        assert_same(theirs, model.index_to_key, model.vectors)


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("block", [700, 1 << 21])
def test_gensims_files_load(model, tmp_path, monkeypatch, binary, block):
    (theirs := KeyedVectors(13)).add_vectors(model.index_to_key, model.vectors)
    theirs.save_word2vec_format(str(path := tmp_path / "theirs.bz2"), binary=binary)
    monkeypatch.setattr(files, "BLOCK_BYTES", block)
    assert_same(lexloom.load(path), model.index_to_key, model.vectors)


@pytest.mark.parametrize(
    "data",
    [
        "2 2\na 1 0.5 \nb -2 1e1 \n",
        "\ufeff2 2\r\na 1.0 .5\r\n\r\nb -2. +1E+1",
        "2 2\ra 1 0.5\rb -2 10\r",
        "a\t1\t0.5\nb  -2  10\n\n",
        "2 2\na 1 0.5\nb -2 10\n".encode("utf-16"),
        gzip.compress(b"a 1 0.5\nb -2 10\n"),
    ],
    ids=range(6),
)
def test_text_as_tools_and_editors_save_it(load, data):
    assert_same(load(data), ["a", "b"], [[1, 0.5], [-2, 10]])


def test_keys_with_spaces_load_but_do_not_export(load, tmp_path):
    loaded = load("windows 10 1 2\n. . . 3 4\n  5 6\nb 7 8\n")
    assert_same(loaded, ["windows 10", ". . .", " ", "b"], [[1, 2], [3, 4], [5, 6], [7, 8]])
    with pytest.raises(InputError, match="cannot hold 3 of the words"):
        loaded.export(tmp_path / "out.bin")
    assert not (tmp_path / "out.bin").exists()


def test_cut_and_repeated_words_are_counted(load):
    with pytest.warns(InputWarning, match="Repaired 1 words"):
        assert list(load(b"2 1\nzee\xc3 \0\0\0\0\nb \0\0\0\0")) == ["zee\ufffd", "b"]
    assert list(load(b"zee\xeb 1\n", encoding="latin-1")) == ["zeeë"]
    with pytest.warns(InputWarning, match="repeats 1 words"):
        assert_same(load("a 1\nb 2\na 3\n"), ["a", "b"], [[1], [2]])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("3 2\nlonger_word 1.0 2.0\n", "announces 3 words but holds only 1"),
        ("1 2\na 1 2\nb 3 4\n", "announces 1 words but holds more"),
        ("2 2\na 1 2 3\nb 1 2 3\n", "vectors of 2 numbers but holds 3"),
        ("2 2\na 1 2\nb 0.1 2 3\n", "Line 3 "),
        ("a 1 2\nb 1 2\nc 1\n", "Line 3 "),
        ("a 0,5 1,5\n", "Line 1 "),
        ("a 1 2\nb nan 2\n", "'b' is not finite"),
        (b"2 2\nlonger_word " + bytes(8) + b"b " + bytes(5), "cut short after 1 whole"),
        (f"{10**15} 300\na 1\n", "more than its"),
        (gzip.compress(b"%d 1\na 1\n" % 10**15), "holds only 1"),
        (f"1 {10**12}\na 1\n", "from 1 to 100,000"),
        (pickle.dumps({"a": 1}), "never opened.*save_word2vec_format"),
        (pickle.dumps(KeyedVectors(2), 0), "never opened"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_damage_is_named(load, data, message):
    with pytest.raises(InputError, match=message):
        load(data)


def test_a_fasttext_model_gives_gensims_vectors_for_any_word(sentences, tmp_path, load):
    theirs = FastText(
        [*sentences[:300], ["naïve", "猫"] * 5], vector_size=6, bucket=500, min_n=1, epochs=1
    )
    save_facebook_model(theirs, str(path := tmp_path / "ft.bin"))
    words = ["the", "naïve", "猫", "birdy", "über"]
    lexloom.load(path).save(tmp_path / "ft.lexloom")
    for ours in lexloom.load(path), lexloom.load(tmp_path / "ft.lexloom", mmap=True):
        np.testing.assert_allclose(ours[words], theirs.wv[words], atol=1e-6)
    assert len(lexloom.load(path, limit=3)) == 3
    data = path.read_bytes()
    for damaged, message in [
        (data[:-9], "cut short"),
        (data[:40] + struct.pack("<i", 2**30) + data[44:], "more than its"),
        (data[:84] + struct.pack("<q", 5) + data[92:], "quantised"),
    ]:
        with pytest.raises(InputError, match=message):
            load(damaged)


def test_our_own_file_maps_and_limits(model, model_file):
    mapped = lexloom.load(model_file, mmap=True)
    assert not mapped.vectors.flags.writeable
    assert mapped.most_similar("bird1") == model.most_similar("bird1")
    assert_same(lexloom.load(model_file, limit=5), model.index_to_key[:5], model.vectors[:5])


def test_an_export_never_replaces_a_model(model, tmp_path):
    model.save(tmp_path / "model")
    for name in "model", "other.lexloom.gz":
        with pytest.raises(InputError, match="names a lexloom model"):
            model.export(tmp_path / name)
