"""Read segments in their order: from a table, by the names of its columns, or from the lines of a text."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from babel import Locale

from corpusprep.errors import CorpusprepError
from corpusprep.formats.archives import office_format, unpacked
from corpusprep.formats.delimited import read_delimited
from corpusprep.formats.jsonl import read_json
from corpusprep.formats.parquet import read_parquet
from corpusprep.formats.records import Record, Skipped, Unit
from corpusprep.formats.source import Source
from corpusprep.formats.text_lines import text_lines
from corpusprep.formats.xlsx import read_xlsx
from corpusprep.profiles import load_profile, with_settings


def named_rows(
    path: str | os.PathLike[str], columns: Sequence[str], languages: tuple[str, str], optional: Sequence[str] = ()
) -> list[dict[str, str]]:
    """The cells of each row under the given names, whatever the header's case.

    The first and the last of `columns` hold the source and its final translation, and may be named by their languages
    instead. An `optional` column is in every row, or in none. A row that cannot be read is an error.
    """
    src_name, tgt_name = (Locale("en").languages.get(lang, lang) for lang in languages)
    for headers in (languages, (src_name, tgt_name)):
        with suppress(CorpusprepError):
            return _rows(Path(path), headers, columns, languages, optional)
    return _rows(Path(path), (columns[0], columns[-1]), columns, languages, optional)


def segment_lines(path: str | os.PathLike[str], languages: tuple[str, str]) -> list[str]:
    """The lines of a text file in composed Unicode, less the empty ones at its end."""
    lines = [normalize("NFC", line.strip()) for line in text_lines(Path(path), languages)]
    while lines and not lines[-1]:
        lines.pop()
    return lines


def language_pairs(path: Path, languages: tuple[str, str]) -> list[tuple[str, str]]:
    """The pairs of a table whose columns are found as `build-bitext` finds them."""
    pairs = [(unit.src.strip(), unit.tgt.strip()) for unit in _units(path, ("", ""), languages)]
    if lone := next((pair for pair in pairs if not all(pair)), None):
        raise CorpusprepError(f"{path}: {max(lone)[:60]!r} has no translation")
    return pairs


def _rows(
    path: Path, headers: tuple[str, str], columns: Sequence[str], languages: tuple[str, str], optional: Sequence[str]
) -> list[dict[str, str]]:
    units = list(_units(path, headers, languages))
    if not units:
        raise CorpusprepError(f"{path} has no rows")
    others = [{name.strip().lower(): cell for name, cell in (unit.meta or {}).items()} for unit in units]
    present = {name for cells in others for name in cells}
    if missing := [name for name in columns[1:-1] if name not in present]:
        raise CorpusprepError(f"{path}: the column {missing[0]!r} is missing or empty")
    names = [*columns[1:-1], *(name for name in optional if name in present)]
    return [
        {columns[0]: unit.src.strip(), columns[-1]: unit.tgt.strip()} | {n: cells.get(n, "").strip() for n in names}
        for unit, cells in zip(units, others, strict=True)
    ]


def _units(path: Path, headers: tuple[str, str], languages: tuple[str, str]) -> Iterator[Unit]:
    profile = with_settings(load_profile(), {"reading": {"src_column": headers[0], "tgt_column": headers[1]}})
    for _, name, content in unpacked(str(path), str(path), lambda: path.open("rb")):
        try:
            if isinstance(content, Exception):
                raise content
            source = Source(name, content, languages, profile)
            for record in _reader(source)(source):
                if isinstance(record, Skipped):
                    raise CorpusprepError(f"{record.place}: {record.detail or record.reason}")
                if isinstance(record, Unit):
                    yield record
        except Exception as error:  # each parser has errors of its own
            raise CorpusprepError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def _reader(source: Source) -> Callable[[Source], Iterator[Record]]:
    if office_format(source.file):
        return read_xlsx
    source.file.seek(0)
    if source.file.read(4) == b"PAR1":
        return read_parquet
    return read_json if source.head.lstrip().startswith(("{", "[")) else read_delimited
