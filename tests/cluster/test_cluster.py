"""Real worker processes, on loopback."""

import os

import numpy as np
import psutil
import pytest
from distributed import Client
from samples import collection, theme_purity, topic_counts
from scipy.sparse import csr_array
from sklearn.base import clone

import lexloom
from lexloom.cluster.connection import local_cluster
from lexloom.corpus import reader
from lexloom.vectors.progress import Reporter
from lexloom.vectors.rounds import machines

OPTIONS = {"vector_size": 13, "epochs": 3}


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def trained(client, corpus_file):
    return lexloom.train(corpus_file, cluster=client, **OPTIONS)


def test_a_local_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [one for process in processes for one in process.net_connections("inet")]
    assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_a_cluster_learns_what_threads_do(trained, corpus_file):
    threaded = lexloom.train(corpus_file, workers=2, **OPTIONS)
    assert (list(trained), trained.account) == (list(threaded), threaded.account)
    assert trained.settings == threaded.settings
    assert trained.history[-1]["loss"] == pytest.approx(threaded.history[-1]["loss"], rel=0.03)
    assert theme_purity(trained) > 0.99


@pytest.mark.parametrize(
    "options", [{"method": "cbow", "workers": 3}, {"max_n": 4, "held_out": 0.1}]
)
def test_by_address_with_other_options(client, sentences, monkeypatch, options):
    monkeypatch.setattr(reader, "TASK_SIZE", 100_000)
    texts = map(" ".join, sentences)
    assert (
        theme_purity(lexloom.train(texts, cluster=client.scheduler.address, **OPTIONS | options))
        > 0.95
    )


@pytest.mark.parametrize("loss", ["kullback-leibler", "frobenius"])
@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_nmf_by_blocks_of_rows(client, loss, form):
    matrix, here = form(topic_counts()), lexloom.NMF(4, beta_loss=loss, random_state=0, tol=1e-3)
    there = clone(here.set_params(cluster=client))
    expected = here.set_params(cluster=None).fit_transform(matrix)
    np.testing.assert_allclose(there.fit_transform(matrix), expected, atol=0.02 * expected.max())
    assert there.reconstruction_err_ == pytest.approx(here.reconstruction_err_, rel=5e-4)


def test_summaries_of_many_documents(client):
    texts = [*collection()[0], ""]
    assert lexloom.summarize(texts, cluster=client).sentences == lexloom.summarize(texts).sentences
    there, here = (lexloom.summarize_each(texts, sentences=1, cluster=c) for c in (client, None))
    assert [one.sentences for one in there] == [one.sentences for one in here]
    assert [len(one.sentences) for one in here] == [1] * 120 + [0]


@pytest.mark.parametrize("seconds_between_pulls", [0, 60])
def test_a_killed_worker_costs_only_time(
    client, trained, corpus_file, monkeypatch, seconds_between_pulls
):
    client.wait_for_workers(2)
    victim, rounds = min(client.run(os.getpid).values()), iter(range(100))
    monkeypatch.setattr(machines, "_SECONDS_BETWEEN_PULLS", seconds_between_pulls)
    monkeypatch.setattr(
        Reporter, "end_round", lambda *_: next(rounds) == 3 and psutil.Process(victim).kill()
    )
    with pytest.warns(lexloom.InputWarning, match="A worker was lost"):
        again = lexloom.train(corpus_file, cluster=client, workers=2, **OPTIONS)
    np.testing.assert_array_equal(again.vectors, trained.vectors)


def test_what_cannot_run_there_is_refused(monkeypatch):
    with pytest.raises(lexloom.InputError, match="run on a cluster"):
        lexloom.train(["a b"], "pca", cluster="local")
    with pytest.raises(lexloom.InputError, match="must be a Dask client"):
        lexloom.train(["a b"], cluster=2)
    monkeypatch.setattr("lexloom.extras.find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r"\[cluster\]"):
        lexloom.train(["a b"], cluster="local")
