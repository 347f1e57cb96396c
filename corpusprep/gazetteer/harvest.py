"""From sources of every kind to one gazetteer file."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from corpusprep.errors import CorpusprepError
from corpusprep.formats.archives import unpacked
from corpusprep.formats.file_names import is_clutter, printable
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.parquet import FORMAT_VERSION, METADATA_KEY, our_metadata
from corpusprep.formats.scratch import new_file
from corpusprep.formats.source import Source
from corpusprep.gazetteer.lists import is_list, read_list
from corpusprep.gazetteer.lookup import SCHEMA, Gazetteer
from corpusprep.gazetteer.merging import merged_rows
from corpusprep.gazetteer.mining import mine
from corpusprep.gazetteer.names import Name, Rank
from corpusprep.gazetteer.sparql import query_endpoint, read_results
from corpusprep.gazetteer.tables import is_geonames, read_geonames, read_regions, read_table
from corpusprep.normalize.language import likeliest_language
from corpusprep.profiles import load_profile

_SPARQL = re.compile(r'\?\w+[\t\r\n]|\s*\{.{0,2000}?"(?:head|bindings)"\s*:|.{0,300}?<sparql\b', re.DOTALL)
_ABOUT = re.compile(r"readme|licen[cs]e|manifest\.json|split\.json|report\.html|iso-languagecodes", re.IGNORECASE)

Paths = Iterable[str | os.PathLike[str]]


def harvest(
    sources: Paths | str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    src: str = "en",
    tgt: str = "fr",
    add: Paths = (),
    remove: Paths = (),
    query: str | None = None,
) -> Gazetteer:
    """Write a gazetteer from files, folders, archives, corpora and SPARQL endpoints, and open it.

    `add` and `remove` are plain lists, which win. `query` is what to ask an endpoint: `dbpedia`, `wikidata` or a file.
    """
    languages, output = (language_of_tag(src), language_of_tag(tgt)), Path(output)
    if output.exists():
        Gazetteer(output)  # anything else is not ours to replace
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    ranked = [
        (source, rank) for paths, rank in ((given, None), (add, Rank.ADDED), (remove, Rank.REMOVED)) for source in paths
    ]
    found = (name for source, rank in ranked for name in _names(os.fspath(source), rank, languages, query, output))
    if not (rows := merged_rows(found, languages)):
        raise CorpusprepError("the sources hold no names")
    metadata = {"content": "gazetteer", "format_version": FORMAT_VERSION, "src": languages[0], "tgt": languages[1]}
    table = pa.table(
        list(map(list, zip(*rows, strict=True))), schema=SCHEMA.with_metadata({METADATA_KEY: json.dumps(metadata)})
    )
    with new_file(output) as file:
        pq.write_table(table, file, compression="zstd")
    return Gazetteer(output)


def _names(
    given: str, rank: Rank | None, languages: tuple[str, str], query: str | None, output: Path
) -> Iterator[tuple[str, Name]]:
    if given.startswith(("http://", "https://")):
        label = re.sub(r"(?<=//)[^/]*@|\?.*", "", given)  # no password or key goes into the file
        yield from ((label, name) for name in query_endpoint(given, query, languages))
        return
    root = Path(given)
    inside = (path for path in sorted(root.rglob("*")) if not any(map(is_clutter, path.relative_to(root).parts)))
    files = [path for path in inside if path.is_file() and path.resolve() != output.resolve()]
    for file in files if root.is_dir() else [root]:
        for label, path, content in unpacked(printable(file.name), printable(file.as_posix()), partial(_open, file)):
            try:
                if isinstance(content, Exception):
                    raise content
                source = Source(path, content, languages, load_profile())
                if path.as_posix() == root.as_posix() or not _ABOUT.match(path.name):
                    yield from ((label, name) for name in (read_list(source, rank) if rank else _read(source)))
            except Exception as error:  # each parser has errors of its own
                raise CorpusprepError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


def _open(file: Path) -> IO[bytes]:
    return file.open("rb")


def _read(source: Source) -> Iterator[Name]:
    source.file.seek(0)
    if source.file.read(4) == b"PAR1":
        return _read_parquet(pq.ParquetFile(source.file))
    head = source.head
    if "\0" in head:
        raise CorpusprepError("it is neither text nor Parquet")
    if is_geonames(head):
        return read_geonames(source)
    if _SPARQL.match(head):
        return read_results(source)
    if source.path.suffix.lower() == ".json":
        return read_regions(source)
    if names := read_table(source):
        return names
    if source.path.suffix.lower() in (".csv", ".xml", ".html", ".jsonl") or head.count("\t") > 2 * head.count("\n") + 1:
        raise CorpusprepError("no column of names was found; give text in other formats to build-bitext first")
    if is_list(head):
        return read_list(source)
    with source.text(newline=None) as text:
        return mine(text.read().split("\n\n"), source.tag.lang or likeliest_language(head, source.languages))


def _read_parquet(file: pq.ParquetFile) -> Iterator[Name]:
    if not (metadata := our_metadata(file.schema_arrow)):
        raise CorpusprepError("it is not a corpus or a gazetteer that corpusprep wrote")
    if metadata["content"] == "bitext":
        for side in ("src", "tgt"):
            yield from mine(file.read([side])[side].unique().to_pylist(), metadata[side])
    elif metadata["content"] == "gazetteer":
        for row in file.read().to_pylist():
            yield Name(row["name"], row["lang"], place := f"{row['lang']} {row['key']}")
            if row["twin"]:
                yield Name(row["twin"], metadata["tgt" if row["lang"] == metadata["src"] else "src"], place)
