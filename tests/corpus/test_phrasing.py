from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexloom
from lexloom.corpus import phrasing
from lexloom.corpus.reader import count_text


@given(
    st.lists(st.lists(st.sampled_from([*"bcefg", "b_c"]), min_size=1), min_size=1), st.floats(-1, 1)
)
def test_the_kernels_score_and_join_as_plain_python_does(sentences, threshold):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(phrasing, "_FOLLOWERS_AT_ONCE", 7)
        counted, phrases = phrasing.learn_phrases(count_text(sentences), 2, threshold)
    words = Counter(word for sentence in sentences for word in sentence)
    pairs, total = Counter(pair for s in sentences for pair in pairwise(s)), words.total()
    scores = {
        (a, b): np.log(n / words[a] * (total / words[b])) / np.log(total / n)
        for (a, b), n in pairs.items()
        if n >= 2 and a != b
    }
    expected = {pair: score for pair, score in scores.items() if min(score, 1) >= threshold}
    assert (phrases.passes or [{}])[0] == pytest.approx(expected)
    tokens = [[None, None, *counted.words][n] for piece in counted.pieces() for n in piece]
    assert tokens == [token for sentence in sentences for token in [*phrases[sentence], None]]


def test_a_phrase_is_kept_for_queries_and_new_text(sentences, tmp_path):
    texts = [" ".join(words) for words in sentences[:2000]]
    texts += [f"{text} Chief Executive Officer of the a_b" for text in texts[:20]]
    lexloom.train(texts, phrases=True, vector_size=13, epochs=1).save(tmp_path / "model")
    model = lexloom.load(tmp_path / "model")
    assert [word for word in model if "_" in word] == ["a_b", "chief_executive_officer"]
    assert model.phrases.scores == lexloom.find_phrases(texts).scores
    assert 0.99 < model.phrases.scores["chief_executive_officer"] <= 1
    assert model.most_similar("chief executive officer") == model.most_similar(
        "chief_executive_officer"
    )
    assert model.tokenize("A chief executive officer. No chief executive. Officer!") == [
        *["a", "chief_executive_officer"],
        *["no", "chief", "executive", "officer"],
    ]
    assert model.phrases.join_known(["chief", "executive"], model) == ["chief", "executive"]
    further = lexloom.train(["The chief executive officer spoke."] * 9, start=model)
    assert further.counts[further.get_index("chief executive officer")] == 29
