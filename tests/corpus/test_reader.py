import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from samples import read_corpus, read_sentences

from lexloom import InputError, InputWarning
from lexloom.corpus.account import Account
from lexloom.text.sentences import sentence_lines
from lexloom.text.words import split_words

TRICKY = "abIZ19 \n\t.,-'_’!(<=\x00\x1f\xa0é\u0301Σß我。\u200d😀"


@settings(max_examples=400)
@given(st.text(TRICKY, max_size=80))
def test_chunks_give_the_words_of_the_plain_tokeniser(text):
    lines = sentence_lines(text + "\n").split("\n")
    expected = [words for line in lines if (words := split_words(line))]
    assume(expected)
    assert read_sentences([text]) == expected


@given(st.text(TRICKY, max_size=80), st.sampled_from(["whitespace", str.split]))
def test_prepared_tokens_stay_as_they_are(text, tokenizer):
    expected = [words for line in text.split("\n") if (words := line.split())]
    assume(expected)
    assert read_sentences([text], tokenizer) == expected


@pytest.mark.parametrize("workers", [1, 2])
def test_many_distinct_tokens_of_every_length(workers):
    lines = [[f"{n + k:0{(n + k) % 30}x}" for k in range(10)] for n in range(0, 200_000, 8)]
    assert read_sentences(map(" ".join, lines), "whitespace", workers=workers) == lines


def test_vocabulary_and_account():
    corpus = read_corpus(["c b a\n", "rare\n\n", "a b a c d d\n"], min_count=2, max_words=3)
    assert (corpus.words, corpus.counts.tolist()) == (["a", "c", "b"], [3, 2, 2])
    assert corpus.tokens.tolist() == [1, 2, 0, -1, 0, 2, 0, 1, -1]
    assert corpus.longest_sentence == 4
    assert corpus.account == Account(
        tokens=10,
        words=5,
        rare_tokens=1,
        rare_words=1,
        surplus_tokens=2,
        surplus_words=1,
        sentences=2,
    )
    assert "Dropped 2 tokens (20.0%) of 1 words beyond max_final_vocab" in str(corpus.account)


def test_a_generator_may_reuse_its_list():
    def sentences():
        reused = []
        for word in "abc":
            reused[:] = [word, word]
            yield reused

    assert read_sentences(sentences(), workers=2) == [["a", "a"], ["b", "b"], ["c", "c"]]


def test_texts_wrapped_in_lists_get_a_warning():
    with pytest.warns(InputWarning, match="without the inner lists"):
        read_sentences([[], ["the cat sat"], ["a dog ran"]])


def test_a_tokenizer_that_returns_a_string():
    with pytest.raises(InputError, match="list of tokens"):
        read_sentences(["a b"], str.lower)
