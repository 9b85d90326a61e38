import numpy as np
import pytest
from samples import theme_purity

import lexloom
from lexloom import InputError, WordVectors


def renamed(sentences):
    """Some of the birds and fish have new names, and there are no trees."""
    new = {f"{theme}{n}": f"{theme}_new{n}" for theme in ("bird", "fish") for n in range(5)}
    kept = (words for words in sentences[:6000] if "tree" not in "".join(words))
    return [" ".join(new.get(word, word) for word in words) for words in kept]


@pytest.fixture(params=["own", "cbow", "foreign", "ngrams"])
def old(request, model, sentences):
    options = {"cbow": {"method": "cbow"}, "ngrams": {"max_n": 4}}.get(request.param)
    if options:
        return lexloom.train(map(" ".join, sentences), vector_size=13, epochs=5, **options)
    return model if request.param == "own" else WordVectors(list(model), model.vectors * 40)


@pytest.mark.parametrize("freeze", [False, True, ["bird9"]])
def test_new_words_join_their_kind_and_frozen_ones_stay(old, sentences, freeze):
    before = old.vectors.copy()
    new = lexloom.train(renamed(sentences), start=old, freeze=freeze)
    assert len(new) == len(old) + 10
    assert {word[:4] for word, _ in new.most_similar("bird_new1", among=old)} == {"bird"}
    assert theme_purity(new) > 0.95
    same = {word for word in old if (new[word] == old[word]).all()}
    absent = {word for word in old if word[:4] == "tree" or f"{word[:4]}_new{word[4:]}" in new}
    assert same == (set(old) if freeze is True else absent | set(freeze or ()))
    np.testing.assert_array_equal(old.vectors, before)
    assert new.counts is None or (np.diff(new.counts) <= 0).all()


def test_a_known_word_trains_however_rare(model, model_file):
    new = lexloom.train(["bird1 fish2 bird1 stranger"], start=model_file)
    assert (len(new), (new["fish2"] != model["fish2"]).any()) == (len(model), True)


@pytest.mark.parametrize("options", [{"vector_size": 7}, {"method": "pca"}, {"max_n": 5}])
def test_options_that_the_start_decides(model, options):
    with pytest.raises(InputError):
        lexloom.train(["bird1 fish2"], start=model, **options)


def walks(ids):
    """Rows that each stay within one of eight groups of 25 ids."""
    random = np.random.default_rng(0)
    return ids[random.integers(8, size=(4000, 1)) * 25 + random.integers(25, size=(4000, 10))]


@pytest.mark.parametrize("ids", [np.arange(200, dtype=np.int32), np.arange(200) * 10**15 - 7])
def test_integers_in_any_container_give_one_model(ids, tmp_path):
    rows, options = walks(ids), {"vector_size": 13, "epochs": 3, "ns_exponent": -0.5}
    trained = lexloom.train(rows, **options)
    padded = np.pad(rows, [(0, 0), (0, 2)], constant_values=-1)
    for other in padded, iter(rows), rows.tolist():
        np.testing.assert_array_equal(lexloom.train(other, **options).vectors, trained.vectors)
    trained.save(tmp_path / "model")
    found = lexloom.load(tmp_path / "model").most_similar(ids[30], topn=5)
    assert {key for key, _ in found} <= set(ids[25:50].tolist())
    with pytest.raises(lexloom.UnknownWordError):
        trained[3 if ids[1] > 1 else 200]


def test_a_start_with_capitals_keeps_its_spellings():
    old = WordVectors(["Paris", "is", "big"], np.eye(3))
    new = lexloom.train(["Paris is big and PARIS is old."] * 50, start=old, freeze=True)
    assert list(new) == ["Paris", "is", "big", "and", "old"]
    np.testing.assert_array_equal(new.get_text_vector("Paris is"), old.get_text_vector("Paris is"))
