import re
from pathlib import Path

import pytest
from samples import collection, topic_counts

import lexloom

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```python" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_run(page, sentences, model, tmp_path, monkeypatch):
    """The files and names that the examples take for granted are made here."""

    monkeypatch.chdir(tmp_path)
    texts, words = collection()[0], "king woman man friday"
    for name in "corpus.txt", "wikipedia.txt":
        Path(name).write_text("\n".join([*texts, *[words] * 9]))
    Path("questions-words.txt").write_text(": birds\nbird1 bird2 fish1 fish2\n")
    Path("men.tsv").write_text("bird1\tbird2\t9\nbird1\tfish2\t1\nbird1\ttree1\t2\n")
    names = {
        "sentences": sentences,
        "texts": texts * 3,
        "documents": texts,
        "text": " ".join(texts),
    }
    names |= {"lexloom": lexloom, "vectors": model, "matrix": topic_counts(topics=20)}
    for example in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        exec(example, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
