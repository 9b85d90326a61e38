import json

import pytest
from samples import THEMES

import lexloom


@pytest.fixture
def files(tmp_path):
    pairs = [f"{a}{n} {b}{n + 1} {int(a == b)}" for a in THEMES for b in THEMES[:3] for n in (1, 9)]
    (tmp_path / "pairs.txt").write_text("\n".join(pairs))
    (tmp_path / "four.txt").write_text(": mixed\nbird1 bird2 fish1 fish2\n" + "a b c d\n" * 3)
    return tmp_path / "pairs.txt", tmp_path / "four.txt"


def test_evaluate_shows_coverage_and_both_accuracies(run, model, model_file, files):
    status, out, _ = run("evaluate", model_file, *files)
    assert (status, "25.0%" in out, "3cosmul of all" in out) == (0, True, True)
    pairs, analogies = json.loads(run("evaluate", model_file, *files, "--json")[1]).values()
    assert pairs[0]["spearman"] == model.evaluate_word_pairs(files[0]).spearman.statistic > 0.5
    assert [row["section"] for row in analogies] == ["mixed", "Total accuracy"]
    assert analogies[0]["3cosadd_of_all"] == analogies[0]["3cosadd"] / 4


@pytest.mark.filterwarnings("default")
def test_compare_shows_every_method(run, corpus_file, files):
    flags = ["--tests", *files, "--probes", "Bird1", "--vector-size", 13, "--epochs", 2, "-q"]
    status, out, err = run("compare", corpus_file, *flags)
    rows = {line.split()[0]: line.split() for line in out.splitlines() if line}
    assert (status, err) == (0, "Warning: The option 'epochs' does not apply to pca.\n")
    assert len(rows["skipgram"]) == 7
    assert (rows["loss"][-1], rows["parameters"][-1]) == ("-", f"{203 * 13:,}")
    assert all(float(score) > 0.5 for score in rows["pairs.txt"][1:])
    assert {word[:4] for word in rows["near"][1:]} == {"bird"}


def test_compare_reads_once_and_gives_what_train_does(sentences, files):
    methods = ["cbow", "cbow-softmax"]
    with pytest.warns(lexloom.InputWarning, match="does not apply to cbow"):
        trials = lexloom.compare(iter(sentences), methods, tests=files[0], word_weights="idf")
    alone = lexloom.train(sentences, "cbow-softmax", word_weights="idf")
    assert trials["cbow-softmax"].vectors.vectors.tobytes() == alone.vectors.tobytes()
    scores = trials["cbow"].scores[str(files[0])]
    assert (list(scores), scores["coverage"]) == (["all", "frequent", "rare", "coverage"], 1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--methods", "pca", "--epochs", 2], "None of these methods"),
        (["--methods", "pca", "--table", "mean"], "None of these methods"),
        (["--probes", "brid1"], "try 'bird1'"),
        (["--tests", "missing.txt"], "missing.txt: No such file"),
    ],
)
def test_compare_refuses_before_it_trains(run, corpus_file, flags, message):
    status, out, err = run("compare", corpus_file, *flags)
    assert (status, out, message in err, "Training" in err) == (1, "", True, False)


def test_compare_gives_a_value_only_to_the_methods_that_can_take_it(sentences):
    with pytest.warns(lexloom.InputWarning, match="'table' does not apply to pca"):
        trials = lexloom.compare(sentences, ["skipgram", "pca"], table="mean")
    assert [trial.vectors.settings["table"] for trial in trials.values()] == ["mean", "input"]


@pytest.mark.filterwarnings("ignore:The option")
@pytest.mark.parametrize(
    ("options", "message"),
    [({"word_weights": "idf"}, "several documents"), ({"window": 2000}, "wide windows")],
)
def test_compare_refuses_for_a_later_method_before_the_first_trains(options, message, monkeypatch):
    monkeypatch.setattr("lexloom.vectors.pipeline.learn", None)
    with pytest.raises(lexloom.InputError, match=message):
        lexloom.compare([["a", "b"] * 2000], ["skipgram", "cbow-softmax"], **options)


def test_probes_are_spelt_as_the_tokeniser_spells_them():
    trials = lexloom.compare(["We didn't go."] * 9, ["pca"], probes=["Didn\u2019t"])
    assert list(trials["pca"].neighbours) == ["didn't"]
