import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from samples import prose

import lexloom


@pytest.fixture
def article(tmp_path):
    (path := tmp_path / "article.txt").write_text(" ".join(prose("bird", 12) + prose("fish", 6)))
    return path


def test_the_command_prints_what_the_library_gives(run, article):
    summary = lexloom.summarize(article, words=40)
    assert run("summarize", article, "--words", 40) == (0, f"{summary}\n", "")
    data = json.loads(run("summarize", article, "--words", 40, "--json")[1])
    assert data["sentences"] == list(map(asdict, summary.sentences))
    assert (data["keywords"], data["language"]) == (summary.keywords, "en")


def test_the_table_has_every_sentence_and_marks_the_chosen(run, article):
    lines = run("summarize", article, "-k", 2, "--table", "--topic", 1)[1].splitlines()
    assert lines[2].startswith("Topic 1 (")
    assert lines[-7:] == [
        f"1.00 0.00   {prose('bird', 12)[-1]}",
        *(f"0.00 1.00 * {sentence}" for sentence in prose("fish", 6)),
    ]
    data = json.loads(run("summarize", article, "--table", "--json")[1])
    assert len(data["all_sentences"]) == len(data["topic_weights"]) == 18


def test_a_query_with_trained_vectors(run, article, model_file):
    flags = ["--query", "fish24", "--vectors", model_file, "--sentences", 2]
    status, out, err = run("summarize", article, *flags)
    assert (status, "bird" in out, err) == (0, False, "")


def test_standard_input_cannot_command_the_terminal():
    command = [sys.executable, "-m", "lexloom", "summarize", "-", "--encoding", "utf-8"]
    text = "The cat \x1b[2J sat on the mat and looked at the birds in the garden for a long time."
    assert "cat \\x1b[2J sat" in subprocess.check_output(command, input=text, text=True)


def test_too_small_a_budget_is_one_line(run, article):
    status, out, err = run("summarize", article, "--words", 2)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "must be at least 7" in err
