"""What a corpus remembers of its build, so that a later one can add to it."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusprep.build.damage import Evidence
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.recipe import Options
from corpusprep.build.shards import DOCUMENTS, SHARD_CHARACTERS
from corpusprep.errors import CorpusprepError
from corpusprep.formats.file_names import LEDGER

_LEDGER, _DOCUMENTS, MODEL = (Path(LEDGER, name) for name in ("ledger.json", "documents.parquet", "aligner.npz"))


class Input(TypedDict):
    """The latest version of an input file."""

    collection: str
    bytes: int
    sha256: str | None
    #: Its path, from the corpus folder.
    location: str
    #: The labels that its rows go by: its own, or those of its members.
    files: list[str]
    #: How many documents and units it gave.
    records: int
    #: Whether the corpus has text of it that this version lacks.
    outlived: bool


@dataclass(frozen=True)
class Ledger:
    """A new corpus starts from an empty one."""

    options: Options = field(default_factory=lambda: Options(None, {}, None, None))
    #: That of the recipe.
    digest: str = ""
    inputs: dict[str, Input] = field(default_factory=dict)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    #: For each kind of pair, the origin of one.
    kinds: dict[str, str] = field(default_factory=dict)
    #: How many pairs the aligner's sample was drawn from.
    learnt_from: int = 0
    #: How many builds have made the corpus.
    builds: int = 0


def has_ledger(corpus: Path) -> bool:
    """Whether the folder is a corpus that can be added to."""
    return (corpus / _LEDGER).is_file()


def read_ledger(corpus: Path) -> Ledger:
    """The ledger of a corpus folder."""
    try:
        content = json.loads((corpus / _LEDGER).read_bytes())
        options = _with_paths(Options(*content.pop("options")), lambda path: os.path.normpath(corpus / path))
        return Ledger(options, **content)
    except (OSError, ValueError, KeyError, TypeError):
        raise CorpusprepError(f"{corpus / _LEDGER} is missing or damaged: rebuild with --overwrite") from None


def write_ledger(ledger: Ledger, plans: Sequence[ShardPlan], folder: Path, corpus: Path) -> None:
    """Into the folder that will become `corpus`. Each document is kept, since it may yet gain or change its twin."""
    (folder / _LEDGER).parent.mkdir(exist_ok=True)
    stored = replace(ledger, options=_with_paths(ledger.options, lambda path: location(Path(path), corpus)))
    (folder / _LEDGER).write_text(json.dumps(vars(stored), default=str), encoding="ascii")
    with pq.ParquetWriter(
        folder / _DOCUMENTS,
        DOCUMENTS,
        compression="zstd",
        compression_level=3,
        use_dictionary=False,
        write_statistics=False,
    ) as file:
        for plan in plans:
            documents = plan.shard.read("documents")
            ids = pa.array(map(plan.doc_ids.get, range(len(documents))), pa.string())
            documents = documents.drop_columns("doc_id").append_column("doc_id", ids)
            if "" in plan.doc_ids.values():  # blocks of lines that found their twins are rows now
                documents = documents.filter(pc.not_equal(ids, "").fill_null(True))
            if len(documents):
                file.write_table(documents)


def stored_documents(corpus: Path) -> Iterator[pa.Table]:
    """The documents of the ledger, about a shard at a time."""
    tables: list[pa.Table] = []
    try:
        file = pq.ParquetFile(corpus / _DOCUMENTS)
        for group in range(file.num_row_groups):
            tables.append(file.read_row_group(group).cast(DOCUMENTS))
            if sum(table.nbytes for table in tables) > SHARD_CHARACTERS / 2 or group == file.num_row_groups - 1:
                yield pa.concat_tables(tables).combine_chunks()
                tables = []
    except (OSError, ValueError):
        raise CorpusprepError(f"{corpus / _DOCUMENTS} is missing or damaged: rebuild with --overwrite") from None


def location(path: Path, corpus: Path) -> str:
    """A path from the corpus folder, which stays true when both move together."""
    try:
        return os.path.relpath(path, corpus)
    except ValueError:  # they are on different drives
        return str(path.absolute())


def _with_paths(options: Options, change: Callable[[str], str]) -> Options:
    dictionary, gazetteer = (path and change(path) for path in (options.dictionary, options.gazetteer))
    return options._replace(dictionary=dictionary, gazetteer=gazetteer)
