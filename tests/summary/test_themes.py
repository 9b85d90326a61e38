import random
from itertools import chain

import numpy as np
import pytest
from samples import prose

from lexloom import InputError, InputWarning, WordVectors, summarize
from lexloom.summary import order
from lexloom.summary.reading import read_sentences
from lexloom.text.types import Document

SIZES = {"tree": 15, "boat": 30, "star": 60}
SENTENCES = list(chain.from_iterable(map(prose, SIZES, SIZES.values())))
TEXT, SHUFFLED = " ".join(SENTENCES), " ".join(random.Random(0).sample(SENTENCES, len(SENTENCES)))


@pytest.mark.parametrize("text", [TEXT, SHUFFLED])
@pytest.mark.parametrize("weighting", ["tfidf", "binary", "normalized"])
def test_topics_are_the_themes_with_the_largest_first(text, weighting):
    summary = summarize(text, k=3, weighting=weighting, sentences=4)
    names = ["star", "boat", "tree"]
    assert [{word[:4] for word in topic.words} for topic in summary.topics] == [{n} for n in names]
    assert all(names[found.topic] in found.text for found in summary.all_sentences)
    assert summary.topic_weights.argmax(axis=1).tolist() == [s.topic for s in summary.all_sentences]
    assert sum(topic.share for topic in summary.topics) == pytest.approx(1)
    assert {found.topic for found in summary.sentences} == {0, 1, 2}


def test_reading_one_topic():
    assert str(summarize(TEXT, k=3, topic=2, threshold=0.3)).split("\n") == prose("tree", 15)
    best = summarize(TEXT, k=3, topic=1, sentences=2)
    assert [found.topic for found in best.sentences] == [1, 1]


def test_a_threshold_that_nothing_reaches_is_explained():
    with pytest.raises(InputError, match=r"the greatest is 0\.0"):
        summarize("Cats chase mice daily. Cats chase rats too.\n\nPUBLIC LAW", k=2, topic=1)


def test_more_topics_than_sentences_warn():
    with pytest.warns(InputWarning, match="only 2 of the 5"):
        assert len(summarize("Cats chase mice. Dogs chase cars.", k=5).topics) == 2


def primacy_of(sentences):
    reading = read_sentences([Document(0, " ".join(sentences), "items")], "en")
    return order.primacy(reading, order.cohesion(reading))


def test_position_counts_only_where_the_text_shows_an_order_or_is_too_short_to():
    sentences = [sentence for theme in SIZES for sentence in prose(theme, 70)]
    assert primacy_of(sentences) > 0.15
    random.Random(0).shuffle(sentences)
    assert primacy_of(sentences) < 0.02
    assert primacy_of(sentences[:30]) > 0.2


def test_a_query_steers_by_stem_and_by_number():
    text = f"{TEXT} The lighthouses were painted in 1911."
    for query in ("Who paints a lighthouse?", "What was in 1911?"):
        assert "lighthouses" in str(summarize(text, query=query, sentences=1))
    assert {s.topic for s in summarize(TEXT, k=3, query="tree1", sentences=5).sentences} == {2}


def test_vectors_let_related_words_match(tmp_path):
    vectors = WordVectors(["ship", "boat3", "star1"], np.array([[1, 0.1], [1, 0], [0, 1]]))
    vectors.save(tmp_path / "model")
    for given in (vectors, tmp_path / "model"):
        assert "boat3 " in str(summarize(TEXT, query="Ship", vectors=given, sentences=1))
    with pytest.warns(InputWarning, match="ignores it"):
        assert str(summarize(TEXT, query="Ship")) == str(summarize(TEXT))
