"""Training pairs as numbered tokens, with each value of a target tied to the one of the source that it repeats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from sys import intern

import numpy as np
import pyarrow as pa

from corpusprep.align.words import Sentences
from corpusprep.compiled import Flags, Floats, Ints, offsets
from corpusprep.mt.direction import Direction
from corpusprep.mt.phrase.tokens import Tokens
from corpusprep.mt.values import sources_of
from corpusprep.ngram import END, START, UNKNOWN
from corpusprep.normalize import Serialized
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.values import Style

#: A longer sentence serves only the memory.
MOST_TOKENS = 100


@dataclass(frozen=True)
class Side:
    """The sentences of one language. Words are numbered from the most frequent, after the language model's three."""

    words: list[str]
    sentences: Sentences
    guarded: Flags  # (tokens,) whether it is a value, a format field, an address or a code
    #: (tokens,) whether it is one that has no twin. No phrase may hold it: that is the paper's filter.
    stray: Flags


@dataclass(frozen=True)
class Bitext:
    """Distinct sentence pairs."""

    src: Side
    tgt: Side
    weights: Floats  # (pairs,)
    twins: Ints  # (2, twins) the places of a source and a target token that stand for the same value

    @classmethod
    def of(cls, pairs: pa.Table, direction: Direction) -> "Bitext":
        """From what `distinct_pairs` gave."""
        read = _PairReader(direction)
        batches = pairs.select(["src_serialized", "tgt_serialized", "matches", "src", "tgt", "times"]).to_batches(
            10_000
        )
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        src, tgt, twins, times = list[list[str]](), [], [], []
        for *row, count in rows:
            left, right, tied = read(*row)
            if 0 < len(left) <= MOST_TOKENS and 0 < len(right) <= MOST_TOKENS:
                twins += [(len(src), *twin) for twin in tied]
                src.append(list(map(intern, left)))
                tgt.append(list(map(intern, right)))
                times.append(count)
        if not direction.profile.teletype:
            _truecase(src, tgt)
            _truecase(tgt, src)
        pair, *places = np.array(twins, np.int64).reshape(-1, 3).T
        sides, tied_at = [], []
        for sentences, guard, place in zip((src, tgt), read.guards, places, strict=True):
            words, numbered = _numbered(sentences)
            guarded = np.array([guard[word] is not None for word in words])[numbered.tokens]
            stray = guarded.copy()
            tied_at.append(numbered.starts[pair] + place)
            stray[tied_at[-1]] = False
            sides.append(Side(words, numbered, guarded, stray))
        return cls(sides[0], sides[1], 1 + np.log(np.array(times, np.float64)), np.stack(tied_at))


class _PairReader:
    def __init__(self, direction: Direction) -> None:
        self._direction, self._tokens = direction, [Tokens(lang, direction) for lang in (direction.src, direction.tgt)]
        self.guards = [Memo(tokens.guard) for tokens in self._tokens]

    def __call__(
        self, src: str, tgt: str, matches: bool, src_written: str, tgt_written: str
    ) -> tuple[list[str], list[str], list[tuple[int, int]]]:
        """The tokens of both sides, and the places of their twins."""
        sources: Sequence[int | None] = ()
        if not matches or src.count("__") > 2 or ("__" in src and self._direction.spells_no_numbers):
            source, target = self._serialized(src_written, tgt_written)
            src, tgt, sources = source.text, target.text, sources_of(source.values, target.values)
        elif "__" in src:
            sources = [0]
        left, right = self._tokens[0](src), self._tokens[1](tgt)
        guards = list(map(self.guards[0].__getitem__, left))
        twins = self._twins(guards, list(map(self.guards[1].__getitem__, right)), sources) if any(guards) else []
        return left, right, twins

    def _serialized(self, src: str, tgt: str) -> tuple[Serialized, Serialized]:
        """A number in words that repeats none of the source, as in "les deux" for "both", is only wording."""
        source, target = self._direction.source(src), self._direction.target(tgt)
        sources = sources_of(source.values, target.values)
        is_whole = len(set(sources) - {None}) == len(source.values)
        wording = [
            is_whole and i is None and bool(v.style & Style.WORDS) for i, v in zip(sources, target.values, strict=True)
        ]
        return source, self._direction.with_words(target, wording, self._direction.tgt)

    @staticmethod
    def _twins(left: list[str | None], right: list[str | None], sources: Sequence[int | None]) -> list[tuple[int, int]]:
        """Values go by their meaning, and the rest by their order. Twins have the same guard."""
        own, other = _places(left), _places(right)
        slots = own.pop("_", [])
        tied = zip(sources, other.get("_", ()), strict=False)
        twins = [(slots[index], at) for index, at in tied if index is not None and index < len(slots)]
        twins += [twin for guard in own for twin in zip(own[guard], other.get(guard, ()), strict=False)]
        return sorted(twin for twin in twins if left[twin[0]] == right[twin[1]])


def _places(guards: list[str | None]) -> dict[str, list[int]]:
    """Where each guard stands. All the placeholders are under `_`."""
    places = defaultdict(list)
    for at, guard in enumerate(guards):
        if guard:
            places["_" if guard[0] == "_" else guard].append(at)
    return places


def _truecase(sentences: list[list[str]], others: list[list[str]]) -> None:
    """Give each first word the case that it mostly has within a sentence. One that the other side shares is a name."""
    inner = Counter(chain.from_iterable(islice(tokens, 1, None) for tokens in sentences))
    for tokens, other in zip(sentences, others, strict=True):
        word, small = tokens[0], tokens[0][0].lower() + tokens[0][1:]
        if inner[small] > inner[word] or not (inner[word] or word in other or word[1:] != word[1:].lower()):
            tokens[0] = small


def _numbered(sentences: list[list[str]]) -> tuple[list[str], Sentences]:
    counts = Counter(chain.from_iterable(sentences))
    words = list(dict.fromkeys([UNKNOWN, START, END, *(word for word, _ in counts.most_common())]))
    numbers = {word: number for number, word in enumerate(words)}
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int32, counts.total())
    return words, Sentences(tokens, offsets(np.fromiter(map(len, sentences), np.int64, len(sentences))), len(words))
