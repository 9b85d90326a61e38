import numpy as np
import pytest
import sklearn.decomposition
from samples import themed_sentences, topic_counts
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import lexloom
from lexloom import NMF, InputError, InputWarning

LOSSES = pytest.mark.parametrize("beta_loss", ["frobenius", "kullback-leibler"])
X = topic_counts()


@pytest.mark.filterwarnings("ignore::lexloom.InputWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks([NMF(), NMF(2, beta_loss="kullback-leibler")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_has_scikit_learns_parameters_and_defaults():
    own = {"workers": None, "device": "cpu", "cluster": None}
    assert NMF().get_params() == sklearn.decomposition.NMF().get_params() | own


@LOSSES
def test_a_pipeline_finds_the_themes(beta_loss):
    sentences = themed_sentences(600, length=30)
    pipeline = make_pipeline(
        TfidfVectorizer(stop_words="english"), NMF(8, beta_loss=beta_loss, random_state=0)
    )
    topics = pipeline.fit_transform([" ".join(words) for words in sentences]).argmax(axis=1)
    assert adjusted_rand_score([max(words, key=len)[:4] for words in sentences], topics) == 1
    assert pipeline.get_feature_names_out()[-1] == "nmf7"


@LOSSES
@pytest.mark.parametrize("penalty", [{}, {"alpha_W": 0.02, "alpha_H": 0.01, "l1_ratio": 0.5}])
def test_the_fit_equals_scikit_learns(beta_loss, penalty):
    options = {"solver": "mu", "beta_loss": beta_loss, "tol": 0, "max_iter": 1500, **penalty}
    ours, theirs = (kind(4, random_state=0, **options) for kind in (NMF, sklearn.decomposition.NMF))
    fitted, expected = (model.inverse_transform(model.fit_transform(X)) for model in (ours, theirs))
    assert np.linalg.norm(fitted - expected) < 0.02 * np.linalg.norm(expected)
    assert ours.reconstruction_err_ == pytest.approx(theirs.reconstruction_err_, rel=2e-3)


@LOSSES
@pytest.mark.parametrize("alpha", [0, 0.01])
def test_a_row_gets_the_same_weights_however_it_is_asked(beta_loss, alpha):
    model = NMF(4, beta_loss=beta_loss, alpha_W=alpha, l1_ratio=0.5, random_state=0)
    weights = model.fit_transform(X)
    alone = np.vstack([model.transform(row[None]) for row in X])
    for other in (model.transform(X), model.transform(sparse.coo_array(X)), alone):
        np.testing.assert_allclose(other, weights, atol=2e-3 if alpha else 2e-4)


@LOSSES
def test_a_custom_start_keeps_its_order_and_is_not_changed(beta_loss):
    first = NMF(4, beta_loss=beta_loss, random_state=0)
    w, h = first.fit_transform(X)[:, ::-1], first.components_[::-1]
    w.flags.writeable = h.flags.writeable = False
    second = NMF(init="custom", beta_loss=beta_loss).fit(X, W=w, H=h)
    np.testing.assert_allclose(second.components_, h, atol=0.02 * h.max())


@LOSSES
def test_dead_topics_and_empty_rows_are_reported(beta_loss):
    x = np.outer([1, 2, 0, 3], [4, 0, 1, 2, 2])
    start = {"W": np.array([[1, 0]] * 4), "H": np.array([[1] * 5, [0] * 5])}
    model = NMF(init="custom", beta_loss=beta_loss, alpha_W=1e-3, l1_ratio=1, tol=0)
    with pytest.warns(InputWarning) as caught:
        model.fit(x, **start)
    assert [str(warning.message)[:13] for warning in caught] == ["1 of 2 topics", "1 of 4 rows h"]
    assert (model.dead_components_.tolist(), model.empty_samples_.tolist()) == ([1], [2])


def test_too_few_iterations_warn_and_verbose_prints_them(capsys):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = NMF(4, max_iter=3, verbose=1).fit(X)
    assert model.n_iter_ == len(model.loss_history_) == capsys.readouterr().out.count("loss") == 3


@pytest.mark.parametrize(
    ("options", "start", "message"),
    [
        ({"init": "custom"}, {}, "both W and H"),
        ({}, {"W": X[:, :2], "H": X[:2]}, "init='custom'"),
        ({"init": "custom"}, {"W": X[:, :3], "H": X[:2]}, r"must have \(120, 2\)"),
        ({"init": "custom"}, {"W": X[:, :2] - 1, "H": X[:2]}, r"W\[\d+, \d\] is -1"),
        ({"init": "custom"}, {"W": X[:, :2] + 1, "H": X[:2] * 0}, "H is all zeros"),
        ({"init": "nndsvd", "n_components": 81}, {}, "at most 80"),
        ({"n_components": 10**9}, {}, "at most 5,000"),
    ],
)
def test_a_bad_start_is_explained(options, start, message):
    with pytest.raises(InputError, match=message):
        NMF(**options).fit(X, **start)


def test_without_scikit_learn_the_error_gives_the_command(monkeypatch):
    monkeypatch.setattr("lexloom.extras.find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r"pip install '\.\[sklearn\]'"):
        _ = lexloom.NMF
