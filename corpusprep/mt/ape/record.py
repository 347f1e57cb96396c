"""Judge an edit by how changes of its kind have fared.

An edit adds some n-grams to a translation and removes others, and the post-edits of similar segments speak for or
against each. Every post-edit then shows which of them the reviser wanted, whether or not the edit was suggested. The
counts soon reflect the engine: a bold edit pays on a weak one, and on a strong one only a repeated correction does.
"""

import json
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import regex
from numpy.typing import NDArray

from corpusprep.mt.neural.knowledge import TERM, Entry

_TOKEN = regex.compile(rf"{TERM.pattern}|[^ ]", TERM.flags)
_LONGEST = 4
#: (added or removed, word or phrase, evidence): the chance that the reviser wants an n-gram, before any post-edit.
_PRIOR = np.array([[[0.1, 0.3, 0.6]], [[0.6, 0.7, 0.3]]])
_PRIOR_WEIGHT = 20
#: What a count is still worth after each post-edit, so that the record follows a change of engine.
_DECAY = 0.995
#: The gain that an edit must promise for each n-gram that it changes.
_CAUTION = 0.01
#: And for each n-gram by which it is longer, since more words find more matches by chance.
_GROWTH_COST = 0.2


class Evidence(IntEnum):
    """What similar segments say of an n-gram."""

    NONE = 0
    USED = 1  # it is in their post-edits
    CORRECTED = 2  # their revisers made this same change


class Change(NamedTuple):
    """An n-gram that an edit has more or fewer times than the translation."""

    ngram: tuple[str, ...]
    before: int
    after: int
    evidence: Evidence

    @property
    def kind(self) -> tuple[int, int, int]:
        return int(self.after < self.before), int(len(self.ngram) > 1), self.evidence

    @property
    def size(self) -> int:
        return abs(self.after - self.before)


def changes(mt: str, edit: str, similar: Sequence[Entry]) -> list[Change]:
    """
    >>> [(*c.ngram, c.after, c.evidence.name) for c in changes("foil", "diapo", [Entry(("slide", "foil"), "diapo")])]
    [('foil', 0, 'CORRECTED'), ('diapo', 1, 'CORRECTED')]
    """
    before, after = _ngrams(mt), _ngrams(edit)
    used, added, removed = (Counter[tuple[str, ...]]() for _ in range(3))
    for entry in similar:
        given, wanted = _ngrams(entry.inputs[1]).keys(), _ngrams(entry.target).keys()
        used.update(wanted)
        added.update(wanted - given)
        removed.update(given - wanted)

    def evidence(ngram: tuple[str, ...]) -> Evidence:
        if after[ngram] > before[ngram] > 0:  # nothing speaks for saying it again
            return Evidence.NONE
        is_corrected = added[ngram] if after[ngram] > before[ngram] else removed[ngram] > used[ngram]
        return Evidence.CORRECTED if is_corrected else Evidence.USED if used[ngram] else Evidence.NONE

    return [
        Change(ngram, before[ngram], after[ngram], evidence(ngram)) for ngram in (before - after) + (after - before)
    ]


class TrackRecord:
    """For each kind of change, how many n-grams were at stake, and how many of them the post-edits had."""

    def __init__(self, counts: NDArray[np.float64] | None = None) -> None:
        self._counts = np.zeros((2, 2, 2, len(Evidence))) if counts is None else counts  # (at stake or wanted, *kind)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(np.array(json.loads(path.read_bytes()), np.float64).reshape(cls()._counts.shape))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self._counts.tolist()), encoding="utf-8")

    def add(self, edit: Sequence[Change], post_edit: str) -> None:
        self._counts *= _DECAY
        (at_stake, wanted), final = self._counts, _ngrams(post_edit)
        for change in edit:
            at_stake[change.kind] += change.size
            wanted[change.kind] += np.clip(final[change.ngram] - min(change.before, change.after), 0, change.size)

    def approves(self, edit: Sequence[Change]) -> bool:
        """Whether the post-edit is expected to have clearly more of the added n-grams than of the removed ones."""
        at_stake, wanted = self._counts
        chances = (wanted + _PRIOR_WEIGHT * _PRIOR) / (at_stake + _PRIOR_WEIGHT)
        gain = sum((change.after - change.before) * chances[change.kind] for change in edit)
        growth = max(sum(change.after - change.before for change in edit), 0)
        return bool(gain > _CAUTION * sum(change.size for change in edit) + _GROWTH_COST * growth)


def _ngrams(text: str) -> Counter[tuple[str, ...]]:
    tokens = tuple(_TOKEN.findall(text))
    return Counter(tokens[start : start + n] for n in range(1, _LONGEST + 1) for start in range(len(tokens) - n + 1))
