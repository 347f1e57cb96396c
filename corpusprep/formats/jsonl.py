"""JSON Lines, or one JSON array, of objects: flat, or nested as Hugging Face's translation data sets are."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from corpusprep.formats.columns import Row
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.tables import SAMPLE_ROWS, cell_text, read_table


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
    with source.text(newline=None) as text:
        for number, item in enumerate(json.load(text) if is_array else text, 1):
            place = f"{'item' if is_array else 'line'} {number}"
            if not is_array and not item.strip():
                continue
            try:
                fields = item if is_array else json.loads(item, strict=False)
                if not isinstance(fields, dict):
                    raise ValueError("not a JSON object")
                yield place, flat_fields(fields)
            except (ValueError, RecursionError) as error:
                yield Skipped(place, Level.SENTENCE, Reason.MALFORMED, str(error), str(item).strip())
