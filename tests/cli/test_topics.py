import json

import pytest
from samples import collection

import lexloom


@pytest.fixture
def table(tmp_path):
    rows = "".join(f"{theme};{text}\n" for text, theme in zip(*collection(), strict=True))
    (path := tmp_path / "answers.csv").write_text(f"Kind;Answer\n{rows}")
    return path


def test_the_command_shows_evidence_topics_quotes_and_groups(run, table):
    status, out, err = run("topics", table, "--group-by", "kind")
    assert (status, "Took 120 records (column 'Answer')" in err) == (0, True)
    assert out.startswith("Chose 3 topics")
    assert "Topic 0 (50%): bird1, " in out
    assert f"({table}:" in out
    assert out.splitlines()[-1].split() == ["tree", "20", "0%", "0%", "100%"]


def test_every_output_and_a_saved_model(run, table, tmp_path):
    model, weights, page = (tmp_path / name for name in ("m.lexloom", "w.csv", "r.html"))
    flags = ["-k", 3, "-q", "-o", model, "--csv", weights, "--html", page, "--json"]
    data = json.loads(run("topics", table, *flags)[1])
    assert data == lexloom.find_topics(table, 3).as_data()
    assert len(weights.read_text("utf-8").splitlines()) == 121
    assert data["topics"][0]["label"] in page.read_text("utf-8")
    again = json.loads(run("topics", table, "--model", model, "--json")[1])
    assert again["topics"][2]["words"] == data["topics"][2]["words"]


@pytest.mark.parametrize("flag", ["--csv", "--html", "-o"])
def test_an_input_is_never_written_over(run, table, flag):
    before = table.read_bytes()
    for source in table, table.parent:
        status, _, err = run("topics", source, flag, table)
        assert (status, err.count("\n"), table.read_bytes()) == (1, 1, before)


def test_the_other_commands_write_their_pages(run, corpus_file, model_file, tmp_path):
    (article := tmp_path / "article.txt").write_text(" ".join(collection()[0]))
    for title, *command in [
        ("Summary of article.txt", "summarize", article),
        ("A map of 203 words", "explore", model_file),
        ("2 methods side by side", "compare", corpus_file, "--methods", "cbow", "pca"),
    ]:
        assert run(*command, "--html", page := tmp_path / "page.html")[0] == 0
        assert f"<title>{title}</title>" in page.read_text("utf-8")


def test_reports_inside_the_corpus_are_not_read_back(run, table):
    flags = ["-k", 3, "--csv", table.parent / "w.csv", "--html", table.parent / "r.html"]
    assert run("topics", table.parent, *flags) == run("topics", table.parent, *flags)
