import json

import numpy as np
import pytest
from samples import read_corpus

from lexloom import InputError
from lexloom.text.sources import read_passages
from lexloom.text.types import Layout
from lexloom.vectors.word_weights import word_weights

TEXTS = ["The cat sat. The cat ran.", "The dog ran.", "The end."]


def read(source, division="auto", **options):
    passages = read_passages(source, Layout(division=division))
    return read_corpus(passages, has_documents=True, **options)


def test_the_weights_follow_their_formulas():
    corpus = read(TEXTS)
    assert corpus.words == ["the", "cat", "ran", "sat", "dog", "end"]
    idf = 1 + np.log(3 / (np.array([3, 1, 2, 1, 1, 1]) + 1))
    surprisal = -np.log(np.array([4, 2, 2, 1, 1, 1]) / 11)
    for kind, expected in ("idf", idf), ("surprisal", surprisal), (None, np.ones(6)):
        np.testing.assert_allclose(word_weights(corpus, kind), expected / expected.mean(), 1e-6)


@pytest.mark.parametrize(
    ("files", "division", "unit"),
    [
        ({"a.txt": "\n".join(TEXTS) + "\n\n"}, "auto", "lines"),
        ({"a.txt": "\r\n\r\n".join(TEXTS)}, "auto", "lines"),
        ({"a.txt": "\n \n".join(TEXTS).replace(". ", ".\n")}, "paragraphs", "paragraphs"),
        ({"a.txt": f"{TEXTS[0]}\n\n{TEXTS[1]}\n{TEXTS[2]}"}, "lines", "lines"),
        ({"a.jsonl": "\n".join(json.dumps({"text": text}) for text in TEXTS)}, "auto", "records"),
        (
            {f"{i}.txt": text.replace(". ", ".\n\n") for i, text in enumerate(TEXTS)},
            "auto",
            "files",
        ),
    ],
)
def test_every_form_gives_the_same_documents(tmp_path, files, division, unit):
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    corpus = read(tmp_path if len(files) > 1 else [tmp_path / name], division)
    assert corpus.document_counts.tolist() == [3, 1, 2, 1, 1, 1]
    assert f"Took 3 {unit} as documents." in str(corpus.account)


def test_a_stray_blank_line_is_not_guessed_at(tmp_path):
    (tmp_path / "a.txt").write_text(f"{TEXTS[0]}\n{TEXTS[1]}\n\n{TEXTS[2]}")
    with pytest.raises(InputError, match="'lines' or 'paragraphs'"):
        read(tmp_path / "a.txt")


@pytest.mark.parametrize("as_text", [False, True])
def test_documents_are_counted_across_batches(sentences, as_text):
    many = sentences * 4
    corpus = read(map(" ".join, many) if as_text else many, workers=2, min_count=1500)
    expected = [4 * sum(word in sentence for sentence in sentences) for word in corpus.words]
    assert corpus.document_counts.tolist() == expected
