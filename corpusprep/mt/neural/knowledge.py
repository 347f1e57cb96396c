"""The knowledge base: corrected segments, searched by cosine (Negri et al. 2018, section 2)."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import regex

#: A word, or a character of a script that has no spaces.
TERM = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Thai}]]+|\w", regex.V1)


class Entry(NamedTuple):
    """What a model was given, such as a source and its machine translation, and what it should have written."""

    inputs: tuple[str, ...]
    target: str


class KnowledgeBase:
    """An entry is the set of words of each of its inputs. An inverted index keeps the search to milliseconds.

    >>> base = KnowledgeBase([Entry(("Snow tonight.",), "Neige ce soir."), Entry(("Rain.",), "Pluie.")])
    >>> [(entry.target, round(cosine, 2)) for entry, cosine in base.nearest(["Snow"], 2)]
    [('Neige ce soir.', 0.71)]
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries: list[Entry] = []
        self._sizes = array("i")
        self._postings: defaultdict[tuple[int, str], array[int]] = defaultdict(lambda: array("i"))
        self._latest: dict[str, str] = {}
        for entry in entries:
            self.add(entry)

    @classmethod
    def load(cls, path: Path) -> Self:
        columns = (column.to_pylist() for column in pq.read_table(path).columns)
        return cls(Entry(row[:-1], row[-1]) for row in zip(*columns, strict=True))

    def save(self, path: Path, columns: Sequence[str]) -> None:
        """A column for each input, and one for the target."""
        rows = [dict(zip(columns, (*entry.inputs, entry.target), strict=True)) for entry in self._entries]
        pq.write_table(pa.Table.from_pylist(rows, pa.schema(dict.fromkeys(columns, pa.string()))), path)

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, entry: Entry) -> None:
        terms = _terms(entry.inputs)
        for term in terms:
            self._postings[term].append(len(self._entries))
        self._entries.append(entry)
        self._sizes.append(max(len(terms), 1))
        self._latest[entry.inputs[0]] = entry.target

    def latest(self, source: str) -> str | None:
        """The last target given for this very source."""
        return self._latest.get(source)

    def nearest(self, inputs: Sequence[str], count: int) -> list[tuple[Entry, float]]:
        """The entries that share a word with the inputs, with their cosines: the highest first, then the newest."""
        terms = _terms(inputs)
        if not (postings := [self._postings[term] for term in terms if term in self._postings]):
            return []
        shared = np.bincount(np.concatenate(postings), minlength=len(self))  # (entries,)
        cosines = (shared / np.sqrt(np.array(self._sizes, np.float64) * len(terms)))[::-1]
        found: list[tuple[Entry, float]] = []
        while len(found) < count and cosines[age := int(cosines.argmax())]:
            found.append((self._entries[-1 - age], float(cosines[age])))
            cosines[age] = 0
        return found


def _terms(inputs: Sequence[str]) -> set[tuple[int, str]]:
    return {(side, term) for side, text in enumerate(inputs) for term in TERM.findall(text.casefold())}
