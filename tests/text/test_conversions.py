import gzip
import io
import textwrap
import zipfile
from email.message import EmailMessage

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas
from samples import prose, read_sentences

import lexloom
from lexloom import InputError, InputWarning
from lexloom.text import files
from lexloom.text.sources import read_documents
from lexloom.text.types import Layout

TITLE = "Birds and Fishes"
PARAGRAPHS = [
    " ".join([*prose(theme, 14), "Très bien & so on."]).replace(" is ", " is_")
    for theme in ("bird", "fish", "tree")
]
CLEAN = "\n\n".join([TITLE, *PARAGRAPHS])
WRAPPED = [textwrap.wrap(paragraph, 70) for paragraph in PARAGRAPHS]


def html():
    body = "".join("<p>" + "\n  ".join(lines) + "</p>" for lines in WRAPPED).replace("&", "&amp;")
    return f"""<!doctype html><title>Site</title><style>p {{ color: red }}</style>
    <header>Our site. Sign in now.</header><nav><a href=/>Home</a></nav>
    <ul><li><a href=/a>News of the day.</a><li><a href=/b>Sport</a></ul>
    <div class="sidebar">You may also like this.</div><script>let a = "<p>x</p>";</script>
    <h1>{TITLE}</h1>{body.replace("bien", "<em>bi</em>en")}<!-- note --><footer>Terms.</footer>"""


def markdown():
    body = "\n\n".join(map("\n".join, WRAPPED)).replace("bien", "[**bien**](other.md)")
    return f"---\ntitle: x\n---\n# {TITLE}\n\n{body}\n\n```\ncode = 1\n```\n\n![](cat.png)\n"


def mail():
    message = EmailMessage()
    message["Subject"], message["From"] = TITLE, "a@example.org"
    message.set_content("\n\n".join(PARAGRAPHS), cte="quoted-printable")
    message.add_attachment(b"\0\1", "application", "octet-stream")
    return bytes(message)


def word():
    (document := docx.Document()).add_heading(TITLE)
    document.sections[0].footer.paragraphs[0].text = "Confidential."
    document.add_paragraph(PARAGRAPHS[0])
    document.add_table(1, 1).cell(0, 0).text = PARAGRAPHS[1]
    paragraph = document.add_paragraph()
    for tag, text in ("w:ins", PARAGRAPHS[2]), ("w:del", "Struck out."):
        (change := docx.oxml.OxmlElement(tag)).append(paragraph.add_run(text).element)
        paragraph._p.append(change)
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def pdf(lines=(TITLE, *(line for lines in WRAPPED for line in lines))):
    canvas = Canvas(stream := io.BytesIO())
    for number, start in enumerate(range(0, len(lines), 12), 1):
        for row, line in enumerate(["Annual report", *lines[start : start + 12], f"Page {number}"]):
            canvas.drawString(40, 800 - 15 * row, line)
        canvas.showPage()
    canvas.rect(9, 9, 99, 99)
    canvas.save()
    return stream.getvalue()


FORMS = {"a.html": html, "a.md": markdown, "a.eml": mail, "a.docx": word, "a.PDF": pdf}


def write(path, data):
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_what_the_clean_text_gives(tmp_path, name):
    path = write(tmp_path / name, FORMS[name]())
    assert read_sentences(path) == read_sentences([CLEAN])
    summary = lexloom.summarize(path)
    assert str(summary) == str(lexloom.summarize(CLEAN))
    assert all(summary.documents[0].text[s.start : s.end] == s.text for s in summary.sentences)


def test_a_page_that_misuses_its_tags_keeps_its_text(tmp_path):
    path = write(tmp_path / "a.htm", "<div class=menu>One<br>two</div><pre>a\nb</pre>")
    assert next(read_documents(path)).text == "One\ntwo\n\na\nb"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("scan.pdf", pdf(()), "has no text"),
        ("cut.pdf", pdf()[:200], "damaged"),
        ("~$lock.docx", b"owner", "damaged"),
        ("old.rtf", r"{\rtf1 text}", "save it as"),
        ("cut.txt.gz", gzip.compress(CLEAN.encode())[:-30], "cut short"),
        ("cut.jsonl", '{"text": "a', "not a record"),
        ("package.json", '{"name": "a", "version": "1"}', "'name', 'version'"),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_an_unreadable_file_is_refused_alone_and_skipped_in_a_folder(tmp_path, name, data, message):
    for source in write(tmp_path / name, data), tmp_path:
        with pytest.raises(InputError, match=message):
            read_sentences(source)
    write(tmp_path / "good.txt", "Fine")
    with pytest.warns(InputWarning, match=message):
        assert read_sentences(tmp_path) == [["fine"]]


def test_input_past_a_limit_is_refused(tmp_path, monkeypatch):
    for name, limit in (
        ("MOST_TOKEN_CHARACTERS", 9000),
        ("BLOCK_BYTES", 4096),
        ("MOST_UNZIPPED", 10**5),
        ("_ANY_GROWTH", 10**5),
    ):
        monkeypatch.setattr(files, name, limit)
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 10**6)
    for name, data, message in [
        ("token.txt", "a" * 20_000, "a run without spaces"),
        ("bomb.txt.gz", gzip.compress(b"a " * 10**6), "500 times its size"),
        ("bomb.docx", stream.getvalue(), "unpacks to over"),
        ("bomb.xlsx", stream.getvalue(), "unpacks to over"),
    ]:
        with pytest.raises(InputError, match=message):
            read_sentences(write(tmp_path / name, data))


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.md", "A List<Object> in <main>.\n\n<b>More</b>", "A List<Object> in <main>.\n\nMore"),
        ("a.md", '!!! note "Hint"\n    Indented prose.\n', "Indented prose."),
        ("a.xhtml", '<head><script src="a.js"/></head><main></main><p>Text</p>', "Text"),
        (
            "a.xml",
            "<r><t>Cats</t><d><![CDATA[<p>Cats <b>nap</b></p>]]></d></r>",
            "Cats\n\nCats nap",
        ),
    ],
)
def test_markup_that_an_html_parser_would_swallow(tmp_path, name, data, expected):
    assert next(read_documents(write(tmp_path / name, data))).text == expected


@pytest.mark.parametrize("name", FORMS)
def test_a_converted_file_alone_divides_into_paragraphs(tmp_path, name):
    found = read_documents(write(tmp_path / name, FORMS[name]()), Layout(division="auto"))
    assert [document.text for document in found] == [TITLE, *PARAGRAPHS]
