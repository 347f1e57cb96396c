"""One language's half of many document pairs, as flat arrays."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from corpusprep.align.stems import CLOSERS, OPENERS, Stems, stem
from corpusprep.align.words import Sentences
from corpusprep.compiled import Floats, Ints, offsets, ranges

BOUNDARIES = 2 * CLOSERS * OPENERS


@dataclass(frozen=True)
class Side:
    """Documents laid end to end. A position is one sentence of one document; equal sentences share their stems."""

    stems: Stems
    sentence: Ints  # (positions,) which of the distinct sentences stands there
    documents: Ints  # (documents + 1,) where each starts
    boundary: Ints  # (positions,) what the gap after it looks like: paragraph break, closer, next opener
    counts: Floats  # (stems,) how often each occurs

    @classmethod
    def of(
        cls,
        documents: Sequence[Sequence[str]],
        breaks: Sequence[Sequence[int]] | None = None,
        reword: Mapping[str, str] | None = None,
    ) -> "Side":
        """`breaks` lists, for each document, the sentences that start a paragraph or a section. `reword` gives the text
        that stands for each sentence."""
        starts = offsets(np.fromiter(map(len, documents), np.int64, len(documents)))
        sentence, texts = _numbered(chain.from_iterable(documents))
        if reword is not None:
            number, texts = _numbered(map(reword.__getitem__, texts))
            sentence = number[sentence]
        stems = stem(texts)
        paragraph = np.zeros(len(sentence) + 1, np.int32)
        if breaks is not None:
            first = np.repeat(starts[:-1], [len(indices) for indices in breaks])
            paragraph[first + np.fromiter(chain.from_iterable(breaks), np.int64)] = 1
        opener = np.roll(stems.openers[sentence], -1)
        boundary = (paragraph[1:] * CLOSERS + stems.closers[sentence]) * OPENERS + opener
        repeats = np.repeat(np.bincount(sentence, minlength=len(texts)), np.diff(stems.starts))
        counts = np.bincount(stems.tokens, repeats, len(stems.keys)).astype(np.float64)
        return cls(stems, sentence, starts, boundary, counts)

    @property
    def lengths(self) -> Ints:
        """The length of the sentence at each position."""
        return self.stems.lengths[self.sentence]

    def lengths_of(self, first: Ints, sizes: Ints) -> Ints:
        """The lengths of runs of positions."""
        ends = offsets(self.lengths)
        return ends[first + sizes] - ends[first]

    def joined(self, first: Ints, sizes: Ints) -> Sentences:
        """The stems of runs of positions, each run as one sentence."""
        sentences = self.sentence[ranges(first, sizes)]
        token_counts = np.diff(self.stems.starts)[sentences]
        tokens = self.stems.tokens[ranges(self.stems.starts[sentences], token_counts)]
        return Sentences(tokens, offsets(token_counts)[offsets(sizes)], len(self.stems.keys))


def _numbered(texts: Iterable[str]) -> tuple[Ints, list[str]]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, texts), np.int32), list(numbers)
