"""The corpus's sentence pairs, sorted by their serialized source in a file that is mapped."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from corpusprep.mt.direction import Direction
from corpusprep.mt.memory.reuse import reused
from corpusprep.mt.memory.word_index import WordIndex
from corpusprep.mt.values import lost_values
from corpusprep.normalize import Serialized
from corpusprep.normalize.deserialization import fill


@dataclass(frozen=True)
class MemorySettings:
    """Which entries answer. The `small` memory has none that was seen only once."""

    size: Literal["full", "small", "off"] = "full"
    #: A pair that only forecasts have must have been seen more often than this.
    forecast_floor: int = 5
    prefer: Literal["frequent", "recent"] = "frequent"
    near_matches: bool = True


class NearMatch(NamedTuple):
    """A past translation of another sentence. `similarity` is the share of words that need no edit, values aside."""

    similarity: float
    source: str
    translation: str


class Memory:
    """The memory of one direction."""

    def __init__(self, folder: Path, direction: Direction, settings: MemorySettings | None = None) -> None:
        self._direction, self._settings = direction, settings or MemorySettings()
        self._pairs = pa.ipc.open_file(pa.memory_map(str(folder / "pairs.arrow"))).get_batch(0)
        self._sources, self._index = self._pairs["src_serialized"], WordIndex(folder / "index")

    @staticmethod
    def write(pairs: pa.Table, folder: Path) -> None:
        """Store what `distinct_pairs` gave in a new folder."""
        [batch] = pairs.drop_columns("tgt_serialized").sort_by("src_serialized").combine_chunks().to_batches()
        WordIndex.write(batch["src_serialized"], folder / "index")
        with pa.ipc.new_file(str(folder / "pairs.arrow"), batch.schema) as file:
            file.write_batch(batch)

    def find(self, source: Serialized) -> str | None:
        """The preferred translation of the sentence, as its author wrote it but with the source's values."""
        size, floor = self._settings.size, self._settings.forecast_floor
        for entry in self._entries(self._keys(source)) if size != "off" else ():
            if entry["times"] > (size == "small" if entry["not_forecast"] else max(floor, size == "small")):
                old = self._direction.source(entry["src"]).values if source.values else ()
                text = reused(entry["tgt"], old, source.values, self._direction)
                if text and not (old and lost_values(source, self._direction.target(text))):
                    return text
        return None

    def knows(self, source: Serialized) -> bool:
        """Whether training saw the sentence, with any values, however seldom."""
        return any(True for key in self._keys(source) for _ in self._rows(key))

    def near(self, source: Serialized, limit: int = 3, least: float = 0.5) -> list[NearMatch]:
        """The entries whose sources are most like the sentence, closest first."""
        if self._settings.size == "off" or not self._settings.near_matches:
            return []
        words = source.text.lower().split()
        keys = list(dict.fromkeys(self._sources[row].as_py() for row in self._index.candidates(words).tolist()))
        found = process.extract(
            words,
            [key.lower().split() for key in keys],
            scorer=Levenshtein.normalized_similarity,
            limit=limit,
            score_cutoff=least,
        )
        entries = ((similarity, self._entries([keys[index]])[0]) for _, similarity, index in found)
        return [NearMatch(similarity, entry["src"], entry["tgt"]) for similarity, entry in entries]

    def sources(self, most: int) -> list[str]:
        """An example of each of the most frequent sentences."""
        frequent = pc.array_sort_indices(self._pairs["times"], order="descending")[:most]
        return list(self._pairs["src"].take(frequent).to_pylist())

    def words(self) -> list[str]:
        """The distinct tokens of the serialized sources."""
        return list(pc.split_pattern(self._sources, " ").flatten().unique().to_pylist())

    def _keys(self, source: Serialized) -> list[str]:
        """A pair whose sides word a value differently is stored with its values."""
        if not source.values:
            return [source.text]
        return [source.text, fill(source.text, source.values, self._direction.src, self._direction.profile)]

    def _entries(self, keys: list[str]) -> list[dict[str, Any]]:
        entries = [self._pairs.slice(row, 1).to_pylist()[0] for key in keys for row in self._rows(key)]
        first, second = ("times", "recent") if self._settings.prefer == "frequent" else ("recent", "times")
        return sorted(entries, key=lambda entry: (-entry[first], -entry[second]))

    def _rows(self, key: str) -> Iterator[int]:
        row = bisect_left(self._sources, key, key=pa.LargeStringScalar.as_py)
        while row < len(self._sources) and self._sources[row].as_py() == key:
            yield row
            row += 1
