"""Workbooks of Excel and LibreOffice."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from zipfile import BadZipFile

from lexloom.errors import warn
from lexloom.extras import require_extra
from lexloom.text.files import UnreadableError, check_archive
from lexloom.text.tables.columns import (
    SAMPLE_ROWS,
    NoColumnError,
    Row,
    cell_text,
    documents_of,
    text_column,
)
from lexloom.text.tables.grids import Line, named_rows
from lexloom.text.types import Document, Layout

SPREADSHEETS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


def read_spreadsheet(path: Path, layout: Layout) -> Iterator[Document]:
    """The rows of all visible sheets that have the text column. The longest one decides which."""
    sheets = _sheets(path)
    tables = {name: f"{path}[{name}]" if len(sheets) > 1 else str(path) for name in sheets}

    def rows(name: str, wanted: str | None) -> Iterator[tuple[int, Row]]:
        return named_rows(sheets[name], wanted, tables[name])

    if len(sheets) > 1 and not layout.column:
        longest = max(sheets, key=lambda name: len(sheets[name]))
        sample = [row for _, row in islice(rows(longest, None), SAMPLE_ROWS)]
        layout = layout._replace(column=text_column(sample, None, tables[longest]))
    faults = []
    for name, table in tables.items():
        try:
            named = ((f"{table}:{number}", row) for number, row in rows(name, layout.column))
            yield from documents_of(named, layout, table)
        except NoColumnError as error:
            faults.append((len(sheets[name]), table, error))
    if faults and len(faults) == len(sheets):
        raise max(faults)[-1]
    for _, table, _ in faults:
        warn(f"Skipped the sheet {table}, which lacks the columns that the others are read by.")


def _sheets(path: Path) -> dict[str, list[Line]]:
    require_extra("documents", f"Reading {path}")
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets = {}
    try:
        check_archive(path, path)
        with CalamineWorkbook.from_path(path) as book:
            for about in book.sheets_metadata:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                if about.visible == SheetVisibleEnum.Visible and sheet.start:
                    texts = (list(map(cell_text, cells)) for cells in sheet.to_python())
                    sheets[about.name] = list(enumerate(texts, sheet.start[0] + 1))
    except (BadZipFile, CalamineError) as error:
        raise UnreadableError(f"{path} cannot be read as a spreadsheet: {error}.") from error
    return sheets
