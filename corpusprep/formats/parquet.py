"""Parquet: anyone's tables, and our own bitexts, whose rows keep their documents and origins."""

import json
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpusprep.errors import CorpusprepError
from corpusprep.formats.columns import Row
from corpusprep.formats.jsonl import flat_fields
from corpusprep.formats.records import Record, Unit
from corpusprep.formats.source import Source
from corpusprep.formats.tables import read_table

METADATA_KEY = b"corpusprep"
FORMAT_VERSION = 1

_BATCH = 1000  # a few bytes of Parquet can stand for many long texts
_CARRIED = ["meta", "bead", "issued", "kind", "doc_id", "position", "origin", "collection", "score"]


def our_metadata(schema: pa.Schema) -> dict[str, Any] | None:
    """What corpusprep wrote about the file: its `content`, `format_version`, `src`, `tgt` and `profile`."""
    if METADATA_KEY not in (schema.metadata or {}):
        return None
    metadata: dict[str, Any] = json.loads(schema.metadata[METADATA_KEY])
    check_version(metadata)
    return metadata


def check_version(description: dict[str, Any]) -> None:
    """Refuse a file or a folder whose format is newer than ours."""
    version = description.get("format_version")
    if not isinstance(version, int) or version > FORMAT_VERSION:
        raise CorpusprepError(f"format version {version} needs a newer corpusprep")


def read_parquet(source: Source) -> Iterator[Record]:
    """Each row."""
    file = pq.ParquetFile(source.file)
    metadata = our_metadata(file.schema_arrow)
    if metadata and metadata["content"] != "bitext":
        raise CorpusprepError(f"it holds a corpus's {metadata['content']}, not a bitext")
    if metadata and {*_CARRIED, "src", "tgt"} <= set(file.schema_arrow.names):
        return _our_rows(file, (metadata["src"], metadata["tgt"]), source.languages)

    def rows() -> Iterator[tuple[str, Row]]:
        names: list[str] = []
        records = (flat_fields(record) for batch in file.iter_batches(_BATCH) for record in batch.to_pylist())
        for number, fields in enumerate(records, 1):
            if not names:
                yield "", (names := list(fields))
            yield f"row {number}", [fields.get(name, "") for name in names]

    return read_table(source, rows)


def _our_rows(file: pq.ParquetFile, stored: tuple[str, str], wanted: tuple[str, str]) -> Iterator[Unit]:
    if set(stored) != set(wanted):
        raise CorpusprepError(f"its languages are {', '.join(stored)}, not {' and '.join(wanted)}: see --src and --tgt")
    step = 1 if stored == wanted else -1
    names = [*["src", "tgt"][::step], *_CARRIED]
    for batch in file.iter_batches(_BATCH, columns=names):
        for src, tgt, meta, bead, *rest in zip(*(batch[name].to_pylist() for name in names), strict=True):
            fields = {item["key"]: item["value"] for item in meta or ()}
            yield Unit(
                "", src or "", tgt or "", meta=fields, bead=bead[::step], **dict(zip(_CARRIED[2:], rest, strict=True))
            )
