"""Excel workbooks."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from corpusprep.errors import CorpusprepError
from corpusprep.formats.columns import Row
from corpusprep.formats.limits import LARGEST_STRING_TABLE, check_length
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.tables import cell_text, read_table
from corpusprep.formats.tmx import NOT_XML

_MOST_ROWS = 1_048_575  # on a sheet, below its header
_LONGEST_CELL = 32_767
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_WIDTHS = {"A": 70, "B": 70, "C": 8, "D": 18, "E": 18, "F": 50}


def read_xlsx(source: Source) -> Iterator[Record]:
    """Each sheet is a table of its own. Formulas give the value that was last computed."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(source.file) as package:  # only the sheets stream
        parts = [
            info for info in package.infolist() if info.filename.endswith(".xml") and "sheets/" not in info.filename
        ]
        check_length(sum(info.file_size for info in parts), "the table of texts", LARGEST_STRING_TABLE, "bytes")
    for sheet in load_workbook(source.file, read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        try:
            yield from read_table(source, partial(_rows, sheet))
        except CorpusprepError as error:
            yield Skipped(f"sheet {sheet.title}", Level.DOCUMENT, Reason.MALFORMED, str(error))


def _rows(sheet: Any) -> Iterator[tuple[str, Row]]:
    from openpyxl.utils.escape import unescape

    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        yield f"sheet {sheet.title} row {number}", [unescape(cell_text(cell)) for cell in row]


def write_xlsx(rows: Iterable[dict[str, Any]], languages: tuple[str, str], path: Path) -> None:
    """A workbook for reviewers. Text is typed as text, so that a cell that starts with `=` is no formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment

    workbook, wrapped = Workbook(write_only=True), Alignment(wrap_text=True, vertical="top")

    def new_sheet() -> Any:
        sheet = workbook.create_sheet(f"bitext {len(workbook.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        for letter, width in _WIDTHS.items():
            sheet.column_dimensions[letter].width = width
        sheet.append([*languages, "score", "issued", "collection", "origin"])
        return sheet

    def text_cell(text: str) -> Any:
        if len(text) > _LONGEST_CELL:
            raise CorpusprepError(f"a text of {len(text):,} characters does not fit an Excel cell: {text[:60]}…")
        cell = WriteOnlyCell(sheet, _LOOKS_ESCAPED.sub("_x005F_", NOT_XML.sub(" ", text)))
        cell.data_type, cell.alignment = "s", wrapped
        return cell

    sheet = new_sheet()
    for number, row in enumerate(rows):
        if number and not number % _MOST_ROWS:
            sheet = new_sheet()
        src, tgt, collection, origin = (text_cell(row[name]) for name in ("src", "tgt", "collection", "origin"))
        score, issued = row["score"] and round(row["score"], 3), row["issued"] and row["issued"].replace(tzinfo=None)
        sheet.append([src, tgt, score, issued, collection, origin])
    workbook.save(path)
