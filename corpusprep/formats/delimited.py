"""CSV and TSV, with whichever separator."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from corpusprep.formats.columns import Row, named_columns
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.tables import SAMPLE_ROWS, Rows, read_table

_SEPARATORS = ["\t", " ||| ", ";", ",", "|"]
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def has_header(source: Source) -> bool:
    """Whether the text is a table whose header names its columns of text."""
    return any(
        _shape(source, mark)[0] > 0.5 and named_columns(_sample(source, mark), source)
        for mark in _SEPARATORS
        if mark in source.head[:2000]
    )


def has_tabs(source: Source) -> bool:
    """Whether most lines have the same number of tabs, or of fast_align's |||."""
    return any(_shape(source, mark)[0] > 0.8 for mark in _SEPARATORS[:2] if mark in source.head)


def read_delimited(source: Source) -> Iterator[Record]:
    """Each row as a unit."""
    return read_table(source, delimited_rows(source, lambda sample: bool(named_columns(sample, source))))


def delimited_rows(source: Source, is_headed: Callable[[list[Row]], bool]) -> Rows:
    """The separator is the one that shows a header, or else the one that gives most rows the same width."""
    headed = (mark for mark in _SEPARATORS if is_headed(_sample(source, mark)))
    separator = next(headed, None) or max(_SEPARATORS, key=lambda mark: _shape(source, mark)[0] + (mark == "\t") / 3)
    quoted, width = _is_quoted(source, separator), _shape(source, separator)[1]

    def rows() -> Iterator[tuple[str, Row] | Skipped]:
        lines = source.lines(_newline(source))
        return _quoted_rows(lines, separator, width) if quoted else _bare_rows(lines, separator)

    return rows


def write_tsv(rows: Iterable[dict[str, Any]], languages: tuple[str, str], path: Path) -> None:
    """Two columns with no header and no quoting, as MT toolkits read them."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{row['src']}\t{row['tgt']}\n" for row in rows)


def _newline(source: Source) -> str:
    return "\r" if "\n" not in source.head and "\r" in source.head else "\n"


def _lines(source: Source) -> list[str]:
    return list(islice(io.StringIO(source.head, _newline(source)), SAMPLE_ROWS * 10))


def _sample(source: Source, separator: str) -> list[Row]:
    rows = (
        _quoted_rows(_lines(source), separator, 0)
        if _is_quoted(source, separator)
        else _bare_rows(_lines(source), separator)
    )
    return [found[1] for found in islice(rows, SAMPLE_ROWS) if not isinstance(found, Skipped)]


def _shape(source: Source, separator: str) -> tuple[float, int]:
    """The commonest width above one, and before it the share of rows that have it."""
    widths = Counter(len(row) for row in _sample(source, separator) if any(map(str.strip, row)))
    count, width = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
    return count / max(widths.total(), 1), width


def _is_quoted(source: Source, separator: str) -> bool:
    """In TSV a quotation mark is text, unless the file shows that a spreadsheet or a CSV writer saved it."""
    if separator != "\t":
        return len(separator) == 1
    rows = [line.rstrip("\r\n").split("\t") for line in _lines(source) if line.strip()]
    cells = [cell for row in rows for cell in row if any(map(str.isalpha, cell))]
    quoted = [cell for cell in cells if _QUOTED.fullmatch(cell)]
    if len({len(row) for row in rows}) > 1 and any(cell[0] == '"' and cell.count('"') % 2 for cell in cells):
        return not any(
            isinstance(found, Skipped) for found in islice(_quoted_rows(_lines(source), "\t", 0), SAMPLE_ROWS)
        )
    if any('"' in cell and not _QUOTED.fullmatch(cell) for cell in cells):
        return False
    with_comma = [cell for cell in cells if "," in cell or '""' in cell]
    return bool(quoted) and quoted in (cells, with_comma)


def _bare_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[str, Row]]:
    for number, line in enumerate(lines, 1):
        row = line.rstrip("\r\n").split(separator)
        if '""' in line:
            row = [cell[1:-1].replace('""', '"') if '""' in cell and _QUOTED.fullmatch(cell) else cell for cell in row]
        yield f"line {number}", row


def _quoted_rows(lines: Iterable[str], separator: str, width: int) -> Iterator[tuple[str, Row] | Skipped]:
    """A quote that is never closed costs its own line: the lines that it swallowed are read again."""
    unread, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            taken.append(line)
            yield line

    def reader() -> Iterator[list[str]]:
        return csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=separator != "\t")

    number, records = 1, reader()
    while True:
        taken.clear()
        try:
            if (row := next(records, None)) is None:
                return
            if width and len(taken) > 1 and len(row) != width:
                raise csv.Error("a quotation mark is not closed")
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            line, records = taken[0].rstrip("\r\n"), reader()
            if line.count(separator) + 1 == width:
                yield f"line {number}", line.split(separator)
            else:
                yield Skipped(f"line {number}", Level.SENTENCE, Reason.MALFORMED, str(error), line)
            number += 1
        else:
            yield f"line {number}", row
            number += len(taken)
