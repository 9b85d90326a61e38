import csv
import itertools
import json

import numpy as np
import pytest
from samples import THEMES, collection
from sklearn.decomposition import NMF
from sklearn.decomposition._nmf import _beta_divergence

import lexloom
from lexloom import InputError, InputWarning

TEXTS, THEME_OF = collection()


@pytest.fixture(scope="module")
def found():
    return lexloom.find_topics(TEXTS, group_by=THEME_OF)


def test_three_vocabularies_are_three_topics_with_the_largest_first(found):
    assert [{word[:4] for word in words} for words in found.top_words(10)] == [
        {theme} for theme in THEMES[:3]
    ]
    assert [THEMES[topic] for topic in found.main_topics] == THEME_OF
    assert [topic.share for topic in found.topics] == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.01)
    assert min(topic.stability for topic in found.topics) > 0.9
    assert max(found.evidence, key=lambda one: one.score).k == 3 < len(found.evidence)
    assert found.groups["fish"] == (40, pytest.approx([0, 1, 0], abs=0.01))


def test_a_number_of_topics_between_the_rungs_is_found():
    assert lexloom.find_topics(collection([40] * 7)[0]).k == 7


@pytest.mark.parametrize(("count", "length", "words"), [(60, 30, 100), (600, 20, 800)])
def test_noise_has_no_stable_topics(count, length, words):
    random = np.random.default_rng(0)
    rows = (random.zipf(1.1, random.integers(3, 2 * length)) % words for _ in range(count))
    with pytest.warns(InputWarning, match="no stable topics"):
        noise = lexloom.find_topics([" ".join(f"w{n}" for n in row) for row in rows])
    assert not noise.has_stable_topics


def test_quotes_are_slices_of_their_topics_documents(found):
    for number, quotes in enumerate(found.quotes):
        assert len({quote.source for quote in quotes}) == 3
        for quote in quotes:
            assert TEXTS[quote.source][quote.start : quote.end] == quote.text
            assert (quote.topic, THEME_OF[quote.source]) == (number, THEMES[number])


def test_coherence_is_the_mean_npmi(found):
    sets, topic = [set(text.split()) for text in TEXTS], found.topics[2]

    def share(*words):
        return np.mean([one >= set(words) for one in sets])

    scores = [
        np.log(both / share(a) / share(b)) / -np.log(both) if (both := share(a, b)) else -1
        for a, b in itertools.combinations(topic.words, 2)
    ]
    assert topic.coherence == pytest.approx(np.mean(scores))


def test_the_weights_are_mixtures_with_scikit_learns_loss():
    texts, _ = collection([150] * 4, seed=1)
    mixed = lexloom.find_topics(list(map(" ".join, itertools.pairwise(texts))), 4)
    matrix, peer = mixed.matrix.astype(float), NMF(4, beta_loss=1, solver="mu", random_state=0)
    theirs = _beta_divergence(matrix, peer.fit_transform(matrix), peer.components_, 1)
    weights = mixed.document_topics * matrix.sum(axis=1)[:, None]
    assert _beta_divergence(matrix, weights, mixed.components, 1) < 1.02 * theirs
    assert np.mean(mixed.document_topics.max(axis=1) < 0.8) > 0.5


def test_empty_and_repeated_documents_keep_their_rows():
    weights = lexloom.find_topics(["", *TEXTS, None, "the of 12", TEXTS[0]], 3).document_topics
    assert weights.sum(axis=1) == pytest.approx([0, *[1] * len(TEXTS), 0, 0, 1])
    np.testing.assert_array_equal(weights[1], weights[-1])


def test_the_result_depends_on_the_seed_alone():
    one, other = (lexloom.find_topics(iter(TEXTS), 5, workers=n, seed=3) for n in (1, 4))
    assert one.as_data() == other.as_data()


def test_a_saved_model_labels_documents_as_the_fit_did(found, tmp_path):
    found.save(path := tmp_path / "topics.lexloom")
    model = lexloom.load_topics(path)
    assert (model.topics, model.top_words(4)) == (found.topics, found.top_words(4))
    np.testing.assert_allclose(model.transform(TEXTS[5:9]), found.document_topics[5:9], atol=1e-5)
    assert not model.transform(["nothing known"]).any()
    assert model.transform([]).shape == (0, 3)
    assert b" is " not in path.read_bytes()
    trees = lexloom.find_topics(collection([0, 0, 9], seed=2)[0], model=path)
    assert [topic.share for topic in trees.topics] == pytest.approx([0, 0, 1], abs=0.01)
    assert list(map(len, trees.quotes)) == [0, 0, 3]


def test_each_kind_of_model_names_its_loader(found, model_file, tmp_path):
    with pytest.raises(InputError, match="holds word vectors"):
        lexloom.load_topics(model_file)
    found.save(path := tmp_path / "topics.lexloom")
    with pytest.raises(InputError, match="load_topics"):
        lexloom.load(path)


def test_stems_stop_words_and_addresses():
    texts = ["Acme refunds: refund https://a.org/x", "refund by ann@b.org at Acme", "late parcels"]
    found = lexloom.find_topics([*texts, "parcels late"] * 3, 2, stop_words=["ACME"])
    assert sorted(found.vocabulary.words) == ["late", "parcels", "refund"]


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [
        ("Der Zug hatte wieder Verspätung am Bahnhof.", "Die Suppe war kalt und salzig.", "suppe"),
        ("Поезд снова опоздал на вокзал.", "Суп был холодный и солёный.", "суп"),
        ("火车又晚点了。", "这家餐厅的米饭很好吃。", "餐厅"),
    ],
)
def test_other_languages(first, second, word):
    found = lexloom.find_topics([first] * 12 + [second] * 8)
    assert (found.k, word in found.topics[1].words, found.quotes[1][0].text) == (2, True, second)


def test_csv_cells_are_never_formulas(tmp_path):
    traps = ["=1+1", "+A1", "-2", "@SUM(1)", " =1", "\t=1", "ok;=1", "ok\n=1"]
    texts = [f"{trap} {text}" for trap, text in zip(traps * 15, TEXTS, strict=True)]
    found = lexloom.find_topics(texts, 3, group_by=traps * 15)
    found.to_csv(path := tmp_path / "weights.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[:4] == ["source", "group", "topic", f"0: {found.topics[0].label}"]
    np.testing.assert_allclose(np.float64([r[3:6] for r in rows]), found.document_topics, atol=1e-4)
    assert [row[1].replace("'", "") for row in rows[:8]] == traps
    pieces = [p for row in rows for cell in row for p in cell.replace("\n", ";").split(";")]
    assert not any(piece.strip().startswith(tuple("=+-@")) for piece in pieces)


def test_folders_and_plain_files(tmp_path):
    for number, (text, theme) in enumerate(zip(TEXTS, THEME_OF, strict=True)):
        (tmp_path / "in" / theme).mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / theme / f"{number}.txt").write_text(text)
    assert list(lexloom.find_topics(tmp_path / "in", 3, group_by="folder").groups) == THEMES[:3]
    (path := tmp_path / "lines.txt").write_text("\n".join([*TEXTS[:9], "", *TEXTS[9:]]))
    with pytest.raises(InputError, match="'lines' or 'paragraphs'"):
        lexloom.find_topics(path, 3)
    data = lexloom.find_topics(str(path), 3, documents="lines").as_data()
    assert json.loads(json.dumps(data))["sources"][9] == f"{path}:11"


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "no documents"),
        (["the of", "12"], {}, "no words other than"),
        (["one lonely document"], {}, "several documents"),
        (TEXTS[:3], {"k": 4}, "at most 3"),
        (TEXTS, {"k": 0}, "from 1 to 500, or 'auto'"),
        (TEXTS, {"group_by": ["a"]}, "1 labels for 120"),
        (TEXTS, {"group_by": "region"}, "no column 'region'"),
        (TEXTS, {"stop_words": "acme"}, "a list of words"),
        (TEXTS, {"model": "old.lexloom", "k": 3}, "leave out the option 'k'"),
    ],
)
def test_bad_input(texts, options, message):
    with pytest.raises(InputError, match=message):
        lexloom.find_topics(texts, **options)


@pytest.mark.filterwarnings("ignore::lexloom.InputWarning")
@pytest.mark.parametrize("seed", range(25))
def test_tiny_collections_give_finite_weights_or_a_clear_error(seed):
    random = np.random.default_rng(seed)
    words = ["cat", "dog", "fish", "the", "7", "bird"]
    texts = [" ".join(random.choice(words, random.integers(4))) for _ in range(2 + seed // 2)]
    try:
        found = lexloom.find_topics(texts, ["auto", 1, 2, 3][seed % 4])
    except InputError:
        return
    assert set(found.document_topics.sum(axis=1).round(6)) <= {0, 1}
    assert "NaN" not in json.dumps(found.as_data())
    assert found.to_html().endswith("</html>")


def test_copies_and_non_answers_make_no_topics():
    padded = [*TEXTS, *TEXTS[:20] * 5, *["No comment.", "n/a", "Nothing to add"] * 30]
    found = lexloom.find_topics(padded, group_by=["a"] * 220 + ["silent"] * 90)
    assert (found.k, found.groups["silent"].documents) == (3, 0)
    assert lexloom.find_topics(["Great service"] * 50).k == 1
