import csv
import gzip
import io
import json

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom import InputError, InputWarning, MissingExtraError
from lexloom.text.sources import read_documents
from lexloom.text.types import Layout

HEADER = ["id", "Answer", "Region"]
ROWS = [
    [1, "Slow, and far too dear; never again.", "North"],
    [2, 'They said "soon"\nand hung up.', "South"],
    [3, "", "North"],
    [4, "Très bien, with one small fault.", "South"],
]
EXPECTED = [(text, region) for _, text, region in ROWS]


def as_csv(rows, **dialect):
    csv.writer(stream := io.StringIO(), **dialect).writerows(rows)
    return stream.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.fixture
def read(tmp_path):
    def read(name, data, **layout):
        (path := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return [(one.text, one.group) for one in read_documents(path, Layout(**layout))]

    return read


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
FORMS = {
    "plain.csv": as_csv([HEADER, *ROWS]),
    "semicolons.csv": as_csv([HEADER, *ROWS], delimiter=";"),
    "excel.csv": "sep=;\r\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": as_csv([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "quoted.CSV": as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "title.csv": as_csv([["Survey, spring"], [], HEADER, *ROWS]),
    "padded.csv": as_csv([["Survey", "", ""], ["", "", ""], HEADER, *ROWS, ["", "", ""], []]),
    "capitals.csv": as_csv([["ID", " ANSWER ", "REGION"], *ROWS]),
    "margin.csv": as_csv([["", *row, ""] for row in [HEADER, *ROWS]]),
    "packed.csv.gz": gzip.compress(as_csv([HEADER, *ROWS]).encode()),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "array.json": json.dumps(RECORDS, indent=2),
}


@pytest.mark.parametrize("column", [None, "answer"])
@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_table_reads_the_same(read, name, column):
    assert read(name, FORMS[name], column=column, group_by="region") == EXPECTED


@pytest.mark.parametrize("source", [RECORDS, pd.DataFrame(RECORDS)])
def test_records_and_frames(source):
    found = read_documents(source, Layout(group_by="region"))
    assert [(one.text, one.group) for one in found] == EXPECTED


def test_missing_values_are_empty_documents():
    series = pd.Series(["one", None], dtype="string")
    assert [one.text for one in read_documents([*series, None, float("nan")])] == ["one", *[""] * 3]


def test_a_workbook_with_a_title_and_several_sheets(tmp_path):
    path = workbook(
        tmp_path / "book.xlsx",
        May=[["Survey"], [], HEADER, *ROWS[:3]],
        June=[HEADER, ROWS[3]],
        Notes=[["who", "when"], ["us", "then"]],
    )
    with pytest.warns(InputWarning, match=r"Skipped the sheet .*\[Notes\]"):
        found = list(read_documents(path, Layout(group_by="id")))
    assert [(one.text, one.group) for one in found] == [(row[1], str(row[0])) for row in ROWS]
    assert found[0].source == f"{path}[May]:4"


def test_a_spreadsheet_needs_the_extra(read, monkeypatch):
    monkeypatch.setattr("lexloom.extras.find_spec", lambda _: None)
    with pytest.raises(MissingExtraError, match=r"\[documents\]"):
        read("book.xlsx", "")


@pytest.mark.parametrize("header", ["answer\n", "What did you like least, and why?\n", ""])
def test_one_column_with_unquoted_commas(read, header):
    texts = ["Slow, dear, and rude.", "Fine", '"Soon" they said', "Too late, too little", "No"]
    assert [text for text, _ in read("a.csv", header + "\n".join(texts))] == texts


def test_a_table_without_a_header_keeps_its_first_row(read):
    assert [text for text, _ in read("a.csv", as_csv(ROWS))] == [row[1] for row in ROWS]


@given(st.lists(st.text('ab ,;"\n|é', max_size=12).map(lambda s: f"x{s}"), min_size=1, max_size=9))
def test_any_cells_survive(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    for separator in ",;\t":
        path.write_bytes(as_csv([["id", "text"], *enumerate(texts)], delimiter=separator).encode())
        assert [one.text for one in read_documents(path)] == texts


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", "liked,disliked\nthe hot food,the long wait\n", "one of 'liked', 'disliked'"),
        ("a.csv", "id,text\n1,fine\n2,slow, dear\n3,fine\n", "Line 3 .* has 3 cells"),
        ("a.csv", 'id,text\n1,"fine\n2,slow\n', "line 2 .* stray quotation mark"),
        ("a.xlsx", "not a workbook", "cannot be read as a spreadsheet"),
    ],
)
def test_ambiguous_tables_name_the_cause(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


A, B = "The delivery was late", "Far too dear for us"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("channel.csv", f"id,channel,message\n1,email,{A}\n2,Text,{B}"),
        ("question.csv", f"id,Please tell us why you gave this score.\n1,{A}\n2,{B}"),
        ("no-header.csv", f"North,{A}\nNorth,{B}"),
        ("pandas.csv", f",0\n0,{A}\n1,{B}"),
        ("dated.csv", f"Survey,2026-01-02\nid,comment\n1,{A}\n2,{B}"),
        ("titles.csv", f"Survey\nSpring\nid,comment\n1,{A}\n2,{B}"),
        ("qualtrics.csv", f'id,Q1\nNumber,Why?\n"{{""ImportId"":1}}",x\n1,{A}\n2,{B}'),
        ("api.json", json.dumps({"count": 2, "tickets": [{"f": {"body": x}} for x in (A, B)]})),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_headers_as_tools_write_them(read, name, data):
    assert [text for text, _ in read(name, data)] == [A, B]


def test_commas_and_quotation_marks_that_only_look_like_structure(read):
    texts = ["Slow, dear and never on time"] * 9 + ["Fine"]
    assert [text for text, _ in read("a.csv", "\n".join(["comment", *texts]))] == texts
    assert len(read("a.tsv", 'id\ttext\n1\t"Great\n2\tFine\n3\tOnly 27"')) == 3


def test_names_and_times_are_not_taken_for_the_text(read):
    with pytest.raises(InputError, match="'when', 'who', 'answer'"):
        read(
            "a.csv",
            "when,who,answer\n1/2/2026 9:00 AM GMT,Ann Lee,price\n1/3/2026 9:00 AM GMT,Bo Li,\n",
        )
