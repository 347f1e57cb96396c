"""JSON Lines, or one JSON array, of objects: flat, or nested as Hugging Face's translation data sets are."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from corpusprep.formats.columns import Row
from corpusprep.formats.limits import cause_of, check_length
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.tables import SAMPLE_ROWS, cell_text, read_table

_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s,]+")


def read_json(source: Source) -> Iterator[Record]:
    """The keys of the first objects are the columns. Any other key goes to `meta`, under `other`."""
    sample = islice(_objects(source), SAMPLE_ROWS * 10)
    keys = list(dict.fromkeys(key for found in sample if not isinstance(found, Skipped) for key in found[1]))

    def rows() -> Iterator[tuple[str, Row] | Skipped]:
        yield "", [*keys, "other"] if keys else []
        for found in _objects(source):
            if isinstance(found, Skipped):
                yield found
            else:
                place, fields = found
                cells = [fields.pop(key, "") for key in keys]
                yield place, [*cells, json.dumps(fields, ensure_ascii=False) if fields else ""]

    return read_table(source, rows)


def flat_fields(fields: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    """Nested objects as text under dotted keys. Those under `translation` keep their own.

    >>> flat_fields({"id": 1, "translation": {"en": "Hi"}, "by": {"name": "X"}})
    {'id': '1', 'en': 'Hi', 'by.name': 'X'}
    """
    flat = {}
    for key, value in fields.items():
        if isinstance(value, dict):
            flat.update(flat_fields(value, "" if key == "translation" else f"{prefix}{key}."))
        else:
            flat[prefix + key] = (
                json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list) else cell_text(value)
            )
    return flat


def write_jsonl(rows: Iterable[dict[str, Any]], languages: tuple[str, str], path: Path) -> None:
    """`{"translation": {"en": …, "fr": …}}` on each line."""
    quoted = json.JSONEncoder(ensure_ascii=False).encode
    src, tgt = map(quoted, languages)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(
            f'{{"translation": {{{src}: {quoted(row["src"])}, {tgt}: {quoted(row["tgt"])}}}}}\n' for row in rows
        )


def _objects(source: Source) -> Iterator[tuple[str, dict[str, str]] | Skipped]:
    is_array = source.head.lstrip().startswith("[")
    for number, item in enumerate(_items(source.blocks()) if is_array else source.lines(), 1):
        place = f"{'item' if is_array else 'line'} {number}"
        if isinstance(item, Skipped):
            yield item._replace(place=place)
        elif is_array or item.strip():
            try:
                fields = item if is_array else _DECODER.decode(item)
                if not isinstance(fields, dict):
                    raise ValueError("not a JSON object")
                yield place, flat_fields(fields)
            except (ValueError, RecursionError) as error:
                yield Skipped(place, Level.SENTENCE, Reason.MALFORMED, cause_of(error), str(item).strip())


def _items(blocks: Iterator[str]) -> Iterator[Any]:
    """The items of an array, from its text in pieces. After a fault, the rest is one `Skipped`.

    >>> list(_items(iter(['[{"a": 1}, 2', '3, {"b"', ': []}]'])))
    [{'a': 1}, 23, {'b': []}]
    """
    text, position = next(blocks).partition("[")[2], 0
    while not text.startswith("]", position := _skip_gap(text, position)):
        try:
            (item, end), cause = _DECODER.raw_decode(text, position), "it is cut short"
        except json.JSONDecodeError as error:
            end, cause = len(text), error.msg
        if end < len(text):
            yield item
            position = end
        elif block := next(blocks, ""):
            text, position = text[position:] + block, 0
            check_length(len(text), "an item, or all that follows a broken one,")
        else:
            yield Skipped("", Level.SENTENCE, Reason.MALFORMED, f"the array breaks off here: {cause}", text[position:])
            return
    if rest := (text[position + 1 :] + next(blocks, "")).strip():
        yield Skipped("", Level.SENTENCE, Reason.MALFORMED, "the file goes on after the array", rest)


def _skip_gap(text: str, position: int) -> int:
    return gap.end() if (gap := _GAP.match(text, position)) else position
