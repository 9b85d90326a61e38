"""The paths that only large corpora take, with their thresholds lowered."""

import errno
import tempfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import read_corpus, theme_purity

import lexloom
from lexloom.corpus import reader, segments, tape
from lexloom.corpus.corpus import build_corpus
from lexloom.text.types import DocumentEnd
from lexloom.vectors import footprint


def make_small(patch):
    patch.setattr(tape, "MOST_IN_MEMORY", 1)
    patch.setattr(segments, "_BATCH_SIZE", 5)
    patch.setattr(reader, "SEGMENT_ENTRIES", 4)


def facts(corpus):
    arrays = corpus.counts, corpus.document_counts, corpus.tokens
    return (
        corpus.words,
        [array.tolist() for array in arrays],
        corpus.account,
        corpus.longest_sentence,
    )


@settings(max_examples=40)
@given(st.lists(st.text("abcd\n ", max_size=30), max_size=12), st.integers(1, 3))
def test_segments_on_disk_add_up_to_the_same_corpus(texts, min_count):
    passages = [part for text in ["a a a", *texts] for part in (f"{text}\n", DocumentEnd("items"))]
    options = {"min_count": min_count, "has_documents": True, "max_words": 5}
    expected = facts(read_corpus(passages, **options))
    with pytest.MonkeyPatch.context() as patch:
        make_small(patch)
        found = read_corpus(passages, **options)
    assert tape.is_mapped(found.tokens)
    assert facts(found) == expected


def test_rare_words_are_counted_but_not_held(monkeypatch):
    make_small(monkeypatch)
    lines = [f"the one{n} two{n} cat\n" for n in range(50)]
    counted = reader.count_text(lines, min_count=2, known=["one7"])
    assert counted.words == ["the", "cat", "one7"]
    assert build_corpus(counted, 2).account.rare_words == 100


def test_other_processes_read_the_same(sentences, monkeypatch):
    lines = [" ".join(words) + ". Ünï code.\n" for words in sentences]
    expected = facts(read_corpus(lines))
    monkeypatch.setattr(reader, "SEGMENT_TOKENS", 1)
    monkeypatch.setattr(reader, "TASK_SIZE", 50_000)
    monkeypatch.setattr(reader, "usable_cores", lambda: 2)
    monkeypatch.setattr(segments, "_BATCH_SIZE", 5000)
    assert facts(read_corpus(lines, workers=2)) == expected


@pytest.mark.parametrize("method", ["skipgram", "cbow", "pca"])
def test_a_mapped_corpus_trains(sentences, monkeypatch, method):
    monkeypatch.setattr(tape, "MOST_IN_MEMORY", 1)
    assert theme_purity(lexloom.train(sentences, method, vector_size=13, workers=2)) > 0.95


def test_no_pair_is_lost_at_the_edges_of_mapped_blocks(monkeypatch):
    monkeypatch.setattr(tape, "MOST_IN_MEMORY", 1)
    options = {"window": 2, "shrink_windows": False, "sample": 0, "epochs": 1, "vector_size": 13}
    assert lexloom.train(np.arange(50_000) % 97, **options).history[0]["examples"] == 200_000 - 6


def test_a_full_disk_names_the_remedy(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tape, "MOST_IN_MEMORY", 1)
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    with pytest.raises(OSError, match=r"No space.*TMPDIR"):
        read_corpus(["a b\n"])


def test_a_run_that_cannot_fit_says_so(monkeypatch):
    assert footprint.available_memory() > 0
    monkeypatch.setattr(footprint, "available_memory", lambda: 10**9)
    with pytest.raises(lexloom.InputError, match=r"needs at least \d+\.\d GB .* 1.0 GB are free"):
        lexloom.train(np.arange(100_000), min_count=1, vector_size=10_000)
