"""Open a corpus folder, or one Parquet file of a corpus or a split."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from corpusprep.corpus.folders import CORPUS, SPLIT
from corpusprep.errors import CorpusprepError
from corpusprep.formats.parquet import our_metadata
from corpusprep.profiles import Profile, load_profile

if TYPE_CHECKING:
    import pandas as pd

CorpusLike: TypeAlias = "Corpus | str | os.PathLike[str]"
Numbers: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]

_BATCH_ROWS, _BATCH_BYTES = 100_000, 50_000_000


@dataclass(frozen=True)
class Corpus:
    """A bitext on disk. Tables are read when they are asked for."""

    #: The Parquet file of the bitext.
    file: Path
    languages: tuple[str, str]
    profile: Profile

    def __len__(self) -> int:
        return int(pq.read_metadata(self.file).num_rows)

    def __bool__(self) -> bool:
        return True

    @property
    def path(self) -> Path:
        """The corpus folder."""
        return self.file.parent

    @property
    def manifest(self) -> dict[str, Any]:
        """The settings, inputs and counts of the build."""
        return CORPUS.opened(self._sibling(CORPUS.marker).parent)

    @property
    def bitext(self) -> pa.Table:
        """The sentence pairs."""
        return pq.read_table(self.file)

    @property
    def documents(self) -> pa.Table:
        """A row for each document pair of the bitext."""
        return pq.read_table(self._sibling("documents.parquet"))

    @property
    def rejects(self) -> pa.Table:
        """All that was left out, with its reason."""
        return pq.read_table(self._sibling("rejects.parquet"))

    def to_pandas(self, columns: list[str] | None = None) -> "pd.DataFrame":
        """The sentence pairs as a DataFrame."""
        return pq.read_table(self.file, columns=columns).to_pandas()

    def batches(self, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """The sentence pairs in pieces, for a corpus that is larger than memory."""
        return batches_of(self.file, columns)

    def numbered(self, column: str) -> tuple[Numbers, pa.Array]:
        """A text column as the number of each row's value, and the distinct values."""
        chunks = pq.read_table(self.file, columns=[column], read_dictionary=[column])[column]
        array = chunks.cast(pa.dictionary(pa.int32(), pa.large_string())).unify_dictionaries().combine_chunks()
        return array.indices.to_numpy(), array.dictionary

    def _sibling(self, name: str) -> Path:
        if self.file.name not in CORPUS.bitexts or not CORPUS.description(self.path):
            raise CorpusprepError(f"{self.file} is not in a corpus folder, so it has no {name}")
        return self.path / name


def batches_of(file: Path, columns: list[str] | None = None) -> Iterator[pa.Table]:
    """A Parquet file in pieces, which have fewer rows if those are long."""
    with pq.ParquetFile(file, pre_buffer=False) as parquet:
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        row_bytes = sum(group.total_byte_size for group in groups) // max(parquet.metadata.num_rows, 1)
        for batch in parquet.iter_batches(min(_BATCH_ROWS, _BATCH_BYTES // (row_bytes + 1) + 1), columns=columns):
            yield pa.Table.from_batches([batch])


def open_corpus(path: CorpusLike) -> Corpus:
    """Open a corpus folder, its `bitext.parquet`, or a Parquet file of a split."""
    if isinstance(path, Corpus):
        return path
    path = Path(path)
    if SPLIT.description(path):
        raise CorpusprepError(f"{path} is a split: name one of its files, such as {path / 'train.parquet'}")
    file = path / CORPUS.bitexts[0] if path.is_dir() else path
    if not file.exists():
        raise CorpusprepError(
            f"{path} is not a corpus: {'it has no bitext.parquet' if path.exists() else 'no such file or folder'}"
        )
    try:
        metadata = our_metadata(pq.read_schema(file))
    except (pa.ArrowException, CorpusprepError) as error:
        raise CorpusprepError(f"{file}: {error}") from None
    if not metadata or metadata["content"] != "bitext":
        raise CorpusprepError(f"{file} is not a bitext that corpusprep wrote: give it to build-bitext first")
    return Corpus(
        file, (metadata["src"], metadata["tgt"]), load_profile(json.dumps(metadata["settings"], ensure_ascii=False))
    )
