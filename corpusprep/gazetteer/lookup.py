"""Open a gazetteer, look names up, and find them in text."""

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusprep.errors import CorpusprepError
from corpusprep.formats.parquet import our_metadata
from corpusprep.gazetteer.names import WORD, key_of
from corpusprep.normalize.folding import plain
from corpusprep.normalize.memo import Memo

SCHEMA = pa.schema(
    [
        *[("name", pa.string()), ("lang", pa.string()), ("twin", pa.string())],
        *[("sources", pa.list_(pa.string())), ("ordinary", pa.bool_()), ("key", pa.string())],
    ]
)
_BREAKS = frozenset('.,;:!?()"')


class Entry(NamedTuple):
    """A name. With no `lang` it serves any language. `ordinary` says that it is also a phrase of ordinary words."""

    name: str
    lang: str | None
    twin: str | None
    sources: list[str]
    ordinary: bool


class Match(NamedTuple):
    """Where a name stands in a text."""

    start: int
    end: int
    entry: Entry


class Gazetteer:
    """Names, sorted by their words without case, accents or punctuation."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        try:
            file = pq.ParquetFile(path)
            metadata = our_metadata(file.schema_arrow)
        except (pa.ArrowException, CorpusprepError, OSError) as error:
            raise CorpusprepError(f"{path} is not a gazetteer: {error}") from None
        if not metadata or metadata["content"] != "gazetteer":
            raise CorpusprepError(f"{path} is not a gazetteer that corpusprep wrote")
        self.languages: tuple[str, str] = (metadata["src"], metadata["tgt"])
        self.table: pa.Table = file.read()
        self._entries = Memo(self._entry)
        self._probes = Memo(self._probe)

    def __len__(self) -> int:
        return len(self.table)

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Gazetteer, (self.path,)

    def lookup(self, name: str) -> list[Entry]:
        """The entries for a name, whatever its case, accents and punctuation."""
        return [self._entries[row] for row in self._probes[key_of(name)][0]]

    def near(self, name: str, limit: int = 5) -> list[Entry]:
        """The entries that are spelt most like the name, closest first."""
        from rapidfuzz import distance, process

        found = process.extract(
            key_of(name), self._keys, scorer=distance.OSA.normalized_similarity, limit=limit, score_cutoff=0.7
        )
        return [self._entries[row] for _, _, row in found]

    def find(self, text: str, lang: str | None = None) -> list[Match]:
        """The longest names from left to right, spelt as in `lang` where the gazetteer knows how."""
        flat = plain(text)
        spans = [word.span() for word in WORD.finditer(flat)]
        words, matches, index = [flat[start:end] for start, end in spans], [], 0
        while index < len(words):
            count = 1
            for length, entry in reversed(list(self._starting(words, index, lang))):
                start, end = spans[index][0], spans[index + length - 1][1]
                if fits(text[start:end], entry.name):
                    matches.append(Match(start, end, entry))
                    count = length
                    break
            index += count
        return matches

    def phrases(self, words: Sequence[str], lang: str | None) -> list[tuple[int, int, Entry]]:
        """All names of several words among `plain` words, overlapping or not: where each starts, and its length."""
        starts = (index for index, word in enumerate(words[:-1]) if self._probes[word][1])
        return [(index, *found) for index in starts for found in self._starting(words, index, lang) if found[0] > 1]

    def _starting(self, words: Sequence[str], index: int, lang: str | None) -> Iterator[tuple[int, Entry]]:
        """Each name that starts at one of the `plain` words, with how many words it has, shortest first."""
        key = ""
        for end in range(index, len(words)):
            rows, goes_on = self._probes[key := f"{key} {words[end]}" if key else words[end]]
            if rows:
                entries = [self._entries[row] for row in rows]
                yield end - index + 1, next((entry for entry in entries if entry.lang == lang), entries[0])
            if not goes_on:
                return

    def words(self) -> list[str]:
        """The distinct words of all the names, as they are spelt."""
        return sorted({word for chunk in self._chunks for word in WORD.findall(chunk)})

    def compounds(self) -> list[str]:
        """Capitalized words with a hyphen between them, such as Côte-Nord in Basse-Côte-Nord."""
        pairs = (pair for chunk in self._chunks if "-" in chunk for pair in pairwise(chunk.split("-")))
        return sorted({"-".join(pair) for pair in pairs if all(word.isalpha() and word.istitle() for word in pair)})

    def last_words(self, lang: str) -> Counter[str]:
        """How many names of two words end with each word, in a language."""
        # Comparing with a Python string would have Arrow import pandas.
        names = self.table["name"].filter(pc.match_like(self.table["lang"], lang))
        counts = pc.struct_field(pc.extract_regex(names, r"^\S+ (?P<last>\pL+)$"), 0).drop_null().value_counts()
        return Counter({row["values"]: row["counts"] for row in counts.to_pylist()})

    def twins(self, src: str, tgt: str) -> list[tuple[str, str]]:
        """The names in one language that have a twin in the other."""
        rows = (
            self.table.filter((pc.field("lang") == src) & pc.field("twin").is_valid())
            if tgt in self.languages
            else self.table[:0]
        )
        return list(zip(rows["name"].to_pylist(), rows["twin"].to_pylist(), strict=True))

    @cached_property
    def _chunks(self) -> list[str]:
        return list(pc.list_flatten(pc.utf8_split_whitespace(self.table["name"])).unique().to_pylist())

    @cached_property
    def _keys(self) -> list[str]:
        return list(self.table["key"].to_pylist())

    def _entry(self, row: int) -> Entry:
        return Entry(*(self.table.column(column)[row].as_py() for column in range(len(Entry._fields))))

    def _probe(self, key: str) -> tuple[range, bool]:
        """The rows with this key, and whether a longer name starts with it."""
        first, after = bisect_left(self._keys, key), bisect_left(self._keys, key + " ")
        return range(first, after), after < len(self._keys) and self._keys[after].startswith(key + " ")


def opened(gazetteer: str | os.PathLike[str] | Gazetteer | None) -> Gazetteer | None:
    """An optional argument that may be a gazetteer or its path."""
    return gazetteer if gazetteer is None or isinstance(gazetteer, Gazetteer) else Gazetteer(gazetteer)


def fits(written: str, name: str) -> bool:
    """Whether words that spell a name are not parted by punctuation that it lacks, as in "it is cold. Lake winds"."""
    return (
        _BREAKS.isdisjoint(written)
        or _BREAKS.intersection(written) <= set(name)
        or plain(written).startswith(("st. ", "ste. "))
    )
