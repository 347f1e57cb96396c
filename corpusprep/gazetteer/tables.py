"""Names from tables: ECCC's lists, the Canadian Geographical Names, GeoNames, and Meteocode's regions."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from corpusprep.formats.columns import Row
from corpusprep.formats.delimited import delimited_rows
from corpusprep.formats.language_tags import spellings
from corpusprep.formats.records import Skipped
from corpusprep.formats.source import Source
from corpusprep.gazetteer.names import Name, Rank
from corpusprep.gazetteer.sparql import without_qualifier
from corpusprep.normalize.folding import plain

_NAME = r"(?:names?|noms?|(?:item|place|city)? ?labels?|geographical name|nom geographique|toponyme)"
_LATIN = re.compile("[A-ZÀ-Þ][ -ɏ’]*")
_GEONAMES = re.compile(r'\d+\t[^\t"]+(?:\t[^\t]*){4}\t[A-Z]?\t[A-Z\d]*(?:\t[^\t]*){11}\t?')
_ALTERNATES = re.compile(r"\d+\t\d+\t[^\t\n]{0,10}\t[^\t\n]+(?:\t1?){4}(?:\t[^\t\n]*){0,2}")
_MOST_TITLE_ROWS = 10


def is_geonames(head: str) -> bool:
    """Whether the text is one of GeoNames' dumps of places or of their alternate names, with or without a header."""
    lines = head.splitlines()[:_MOST_TITLE_ROWS]
    return any(_GEONAMES.fullmatch(line) or _ALTERNATES.fullmatch(line) for line in lines)


def read_geonames(source: Source) -> Iterator[Name]:
    """Columns as in GeoNames' readme.txt. Colloquial and historic names are left out, and so are other languages'."""
    with source.text(newline=None) as text:
        for row in (line.rstrip("\n").split("\t") for line in text):
            if not row[0].isdecimal():
                continue
            if len(row) >= 19:
                yield Name(row[1], None, f"geonames {row[0]}")
                yield from _alternates(row[3])
            elif len(row) >= 8 and "1" not in row[6:8] and (lang := row[2].partition("-")[0]) in source.languages:
                yield Name(row[3], lang, f"geonames {row[1]}")


def _alternates(cell: str) -> Iterator[Name]:
    """Those in Latin letters, less airport codes."""
    names = filter(_LATIN.fullmatch, cell.split(","))
    return (Name(name, rank=Rank.ALTERNATE) for name in names if not name.isupper())


def read_regions(source: Source) -> Iterator[Name]:
    """JSON in which an object has a name under each language's code."""
    regions: list[dict[str, object]] = []
    with source.text() as text:
        json.load(text, object_hook=regions.append)
    for number, region in enumerate(regions):
        names = {lang: name for lang in source.languages if isinstance(name := region.get(lang), str)}
        yield from _with_parts(names, f"{source.path} {number}")


def read_table(source: Source) -> Iterator[Name] | None:
    """The names of a CSV or TSV whose header has a column of them; None if it has not."""
    rows = (
        found[1]
        for found in delimited_rows(source, lambda sample: bool(_header(sample, source)))()
        if not isinstance(found, Skipped)
    )
    top = list(islice(rows, _MOST_TITLE_ROWS))
    if not (found := _header(top, source)):
        return None
    number, columns = found
    return _table_names(source, [plain(cell).strip() for cell in top[number]], columns, [top[number + 1 :], rows])


def _header(rows: Sequence[Row], source: Source) -> tuple[int, dict[str | None, int]] | None:
    """Which row is the header, and the column of each language. A title has one cell, and a header several."""
    for number, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        cells = [plain(cell).strip(" ?") for cell in row]
        columns: dict[str | None, int] = {}
        for index, cell in enumerate(cells):
            for lang in source.languages:
                tag = spellings(lang, source.languages)
                if re.fullmatch(rf"{tag}(?:[ _]?{_NAME})?|{_NAME}[ _]?{tag}", cell):
                    columns.setdefault(lang, index)
        if "name" in cells and "nom" in cells:
            columns = {"en": cells.index("name"), "fr": cells.index("nom")}
        elif not columns and (named := [index for index, cell in enumerate(cells) if re.fullmatch(_NAME, cell)]):
            columns = {None: named[0]}
        if columns and sum(map(bool, cells)) > 1:
            return number, columns
    return None


def _table_names(
    source: Source, header: list[str], columns: dict[str | None, int], rows: list[Iterable[Row]]
) -> Iterator[Name]:
    def column(*names: str) -> int | None:
        return next((header.index(name) for name in names if name in header), None)

    # The city sites come in a file for each language, and the Canadian names in a row for each.
    shared = column("codes", "toponymic feature id", "item", "place") if len(columns) == 1 else None
    stated = column("iso language code", "lang", "language", "langue")
    others = column("alternatenames", "alternate names", "alt_name")
    is_label = any("label" in header[index] for index in columns.values())
    for number, row in enumerate(row for part in rows for row in part):
        row = [*row, *[""] * (len(header) - len(row))]
        names = {lang: without_qualifier(row[index]) if is_label else row[index] for lang, index in columns.items()}
        yield from _alternates(row[others]) if others is not None else ()
        if None in names and stated is not None:
            names = {_language(row[stated], source): names[None]}
        yield from _with_parts(
            names, f"{source.path} {number}" if shared is None else f"{header[shared]} {row[shared]}"
        )


def _language(text: str, source: Source) -> str | None:
    named = (lang for lang in source.languages if re.fullmatch(spellings(lang, source.languages), plain(text).strip()))
    return next(named, None) if text else None


def _with_parts(names: Mapping[Any, str], place: str) -> Iterator[Name]:
    """A region such as "Windsor - Essex County" also gives each of its places."""
    parts = {lang: re.split(" [-–—] ", name) for lang, name in names.items() if name}
    in_step = len(set(map(len, parts.values()))) == 1
    for lang, pieces in parts.items():
        yield Name(names[lang], lang, place)
        for number, piece in enumerate(pieces if len(pieces) > 1 else ()):
            yield Name(piece, lang, f"{place} {number}" if in_step else None)
