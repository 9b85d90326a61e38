import dataclasses

import numpy as np
import pytest
from playwright.sync_api import expect
from samples import collection, prose

import lexloom
from lexloom.arrays import unit_rows
from lexloom.report.layout import lay_out
from lexloom.report.pages import page as fill_page

TRAP = "</script><img src=x onerror=alert(1)>\"'&amp;{{7*7}}<!--<script>"
TEXTS, THEME_OF = collection()
ARTICLE = " ".join(prose("bird", 12) + prose("fish", 6)) + " The bird1 bird2 saw fish1 fish2 go."


@pytest.fixture(scope="module")
def topics():
    return lexloom.find_topics(TEXTS, group_by=THEME_OF)


@pytest.fixture(scope="module")
def results(topics, model, corpus_file):
    comparison = lexloom.compare(corpus_file, ["cbow", "pca"], vector_size=13, epochs=2)
    return [lexloom.summarize(ARTICLE), topics, model, comparison]


pytestmark = pytest.mark.filterwarnings("ignore:The option 'epochs' does not apply")


def texts_of(page, selector):
    return page.locator(selector).all_text_contents()


def test_the_picker_and_the_slider_select_as_the_library_does(show):
    summary = lexloom.summarize(ARTICLE, k=2)
    page = show(summary)
    assert texts_of(page, "#selection li") == str(summary).splitlines()
    assert " ".join(texts_of(page, "#text span")) == ARTICLE
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")  # round to the last topic
    for key, threshold in ("", 0.3), ("PageUp", 0.4), ("End", 1):
        if key:
            page.press("#threshold", key)
        expected = str(lexloom.summarize(ARTICLE, k=2, topic=1, threshold=threshold)).splitlines()
        assert texts_of(page, "#selection li") == texts_of(page, "#text .selected") == expected
    page.click("#selection button")
    expect(page.locator("#text .selected").first).to_be_focused()


def test_documents_are_searched_by_words_topic_and_group(show, topics):
    page = show(topics)
    assert texts_of(page, ".topic h2 bdi") == [topic.label for topic in topics.topics]
    page.locator("#query").press_sequentially("FISH3 fish2")
    count = sum("fish3" in text and "fish2" in text for text in TEXTS)
    expect(page.locator("#count")).to_have_text(f"{count} documents")
    assert set(texts_of(page, "#hits mark")) == {"fish2", "fish3"}
    page.fill("#query", "(*")
    expect(page.locator("#count")).to_have_text("0 documents")
    page.press("#topic-1 button", "Enter")
    page.click("#more")
    expect(page.locator("#hits li")).to_have_count(40)
    page.select_option("#group", "tree")
    expect(page.locator("#hits li")).to_have_count(0)


def test_the_explorer_answers_as_the_library_does(show, model):
    page = show(model)
    before = page.locator("#map").screenshot()
    page.locator("#word").press_sequentially("Bird3")
    shown = zip(*(texts_of(page, f"#neighbours {x}") for x in ("button", ".muted")), strict=True)
    for (word, cosine), (_, expected) in zip(shown, model.most_similar("bird3"), strict=True):
        assert [float(cosine), model.similarity("bird3", word)] == [
            pytest.approx(expected, abs=0.01)
        ] * 2
    assert page.locator("#map").screenshot() != before
    for field, word in zip("abc", ["bird1", "fish1", "bird2"], strict=True):
        page.fill(f"#{field}", word)
    assert {word[:4] for word in texts_of(page, "#answers button")} == {"fish"}
    page.fill("#word", "")
    page.locator("#map").click()  # the answer is in the middle, among its own kind
    assert page.input_value("#word").startswith("fish")
    page.fill("#word", "tre")
    page.click("#word-status button")
    expect(page.locator("#neighbours li")).to_have_count(10)
    expect(page.locator("svg circle")).to_have_count(len(model.history))


def test_the_map_keeps_neighbours_together(model):
    points = lay_out(unit_rows(model.vectors))
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    themes = np.array([word[:4] for word in model])
    assert np.mean(themes[nearest] == themes) > 0.95


def test_the_comparison_has_a_column_for_each_method(show, results):
    page = show(results[3])
    assert texts_of(page, "thead th") == ["cbow", "pca"] * 2
    first = next(iter(results[3]["pca"].neighbours.values()))
    assert texts_of(page, "td div")[5:10] == first


@pytest.mark.parametrize("which", range(4))
def test_pages_fit_a_phone_in_the_dark(show, results, which):
    page = show(results[which], viewport={"width": 340, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 20, 24)")


def test_results_show_themselves_in_a_notebook(show, results):
    page = show("<meta charset=utf-8>" + "".join(result._repr_html_() for result in results))
    for index, part in enumerate(["#selection li", "#hits li", "#map", "table"]):
        expect(page.frame_locator(f"iframe >> nth={index}").locator(part).first).to_be_attached()


def test_the_users_text_stays_text(show, tmp_path):
    (path := tmp_path / "<img src=x>.txt").write_text(f"{ARTICLE} It was {TRAP} again.")
    records = [{TRAP: f"{TRAP} {text}\ud800\0", "g": TRAP} for text in TEXTS]
    tokens = [[TRAP, "a", "b", "__proto__"]] * 50
    for result, selector in [
        (lexloom.summarize(path), "#text"),
        (lexloom.find_topics(records, 3, group_by="g"), "#hits li >> nth=0"),
        (lexloom.compare(tokens, ["pca"], probes=[TRAP], vector_size=2), "tbody >> nth=1"),
        (lexloom.WordVectors(tokens[0], np.eye(4)), "#neighbours"),
    ]:
        page = show(result)
        if selector == "#neighbours":
            page.fill("#word", "__proto__")
        expect(page.locator(selector)).to_contain_text(TRAP)
        assert page.locator("img").count() == 0
        assert tmp_path.parent.name not in page.content()


def test_large_results_stay_under_ten_megabytes_and_say_what_is_left_out(topics):
    long = topics.documents[0]._replace(text="Длинный <текст> " * 100)
    weights = np.resize(topics.document_topics, (20_000, 3))
    many = dataclasses.replace(topics, documents=[long] * 20_000, document_topics=weights)
    words = np.random.default_rng(0).normal(size=(100_000, 100))
    for result, notice in [
        (many, "characters of 20,000 longer documents"),
        (lexloom.WordVectors([f"word{n}" for n in range(100_000)], words), "rarest words"),
    ]:
        html = result.to_html()
        assert 7e6 < len(html.encode()) < 10e6
        assert notice in html


def test_a_page_without_room_keeps_the_summary(show):
    summary = lexloom.summarize(" ".join(TEXTS), sentences=4)
    page = show(fill_page(summary, room=3000))
    assert texts_of(page, "#selection li") == str(summary).splitlines()
    expect(page.locator(".notice")).to_contain_text("leaves out")
