"""Rows of cells to units: what CSV, TSV, xlsx, JSON and Parquet have in common."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import TypeAlias

from corpusprep.formats.columns import Columns, Row, find_columns
from corpusprep.formats.dates import has_day_and_month_in_digits, is_day_first, spelt_date
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Notice, Record, Skipped, Unit
from corpusprep.formats.source import Source
from corpusprep.normalize.memo import Memo

#: Gives, from the start each time that it is called, each row with its place, or the reason that it is no row.
Rows: TypeAlias = Callable[[], Iterable[tuple[str, Row] | Skipped]]

SAMPLE_ROWS = 100


def read_table(source: Source, rows: Rows) -> Iterator[Record]:
    """A unit for each row below the header. The cells without a role go to `meta`."""
    sample = list(islice(_cells(rows), SAMPLE_ROWS))
    if not any(map(any, sample)):
        yield from (row for row in rows() if isinstance(row, Skipped))
        return
    columns = find_columns(sample, source)
    skip, names, src, tgt, date, document = columns
    header = sample[skip - 1] if skip else None
    others = [index for index in range(len(names)) if index not in (src, tgt, date)]
    dates = _dates(source, rows, columns, sample)
    unread = None
    for found in rows():
        if isinstance(found, Skipped):
            yield found
            continue
        place, row = found
        if skip or row == header:
            skip = max(skip - 1, 0)
            continue
        if len(row) != len(names):
            if any(cell.strip() for cell in row[len(names) :]):
                detail = f"{len(row)} cells in a table of {len(names)} columns"
                yield Skipped(place, Level.SENTENCE, Reason.MALFORMED, detail, " | ".join(row))
                continue
            row = [*row, *[""] * (len(names) - len(row))]
        if not (row[src].strip() or any(map(str.strip, row))):
            continue
        meta = {names[index]: row[index] for index in others if row[index]} if others else None
        issued = None
        if date is not None and row[date].strip() and not (issued := dates[row[date]]):
            meta = {**(meta or {}), names[date]: row[date]}
            unread = unread or f"the date {row[date]!r} ({place})"
        yield Unit(place, row[src], row[tgt], issued, meta, None if document is None else row[document])
    if unread:
        advice = "if day and month could be in either order, give --dates day-first or month-first"
        yield Notice(f"{unread} cannot be read with certainty, so it and its like are in meta, not in issued; {advice}")


def cell_text(value: object) -> str:
    """A typed cell as text.

    >>> cell_text(None), cell_text(3.0)
    ('', '3')
    """
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def _cells(rows: Rows) -> Iterator[Row]:
    return (found[1] for found in rows() if not isinstance(found, Skipped))


def _dates(source: Source, rows: Rows, columns: Columns, sample: list[Row]) -> Memo[str, datetime | None]:
    def column(cells: Iterable[Row]) -> Iterator[str]:
        return (row[columns.date] for row in cells if columns.date is not None and columns.date < len(row))

    day_first = {"day-first": True, "month-first": False}.get(source.profile.reading.dates)
    if day_first is None and any(map(has_day_and_month_in_digits, column(sample))):
        day_first = is_day_first(column(_cells(rows)))
    return Memo(lambda text: spelt_date(text, source.languages, day_first))
