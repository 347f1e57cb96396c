"""Revisers' effort: changes for each bulletin, and how far two revisers agree (Gotti et al. 2014, 8)."""

import os
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.mt.differences import differences
from corpusprep.mt.tables import segment_lines


class Revision(NamedTuple):
    """What a reviser made of the translation of one sentence of a bulletin."""

    reviser: str
    bulletin: Hashable
    sentence: Hashable
    shown: str
    revised: str


@dataclass(frozen=True)
class ReviserEffort:
    """A change is a run of words that were inserted, deleted or replaced."""

    reviser: str
    bulletins: int
    changes: int
    changes_per_bulletin: float


@dataclass(frozen=True)
class ReviserAgreement:
    """Over the translations that both were shown. They agree on a change if they made just the same."""

    revisers: tuple[str, str]
    sentences: int
    changes: tuple[int, int]
    agreed: int
    #: The share of all their changes that both made, or None if there are none.
    percent: float | None


@dataclass(frozen=True)
class Effort:
    """For each reviser, and for each two who revised the same translation."""

    revisers: list[ReviserEffort]
    agreements: list[ReviserAgreement]


def changes_of(shown: str, revised: str) -> set[tuple[int, tuple[str, ...], tuple[str, ...]]]:
    """Where each change starts, with its old words and its new.

    >>> sorted(changes_of("A cloud was observed today", "One cloud was sighted today"))
    [(0, ('A',), ('One',)), (3, ('observed',), ('sighted',))]
    """
    changed = (piece for piece in differences(shown, revised) if piece.changed)
    return {(piece.start, tuple(piece.old.split()), tuple(piece.new.split())) for piece in changed}


def effort_of(revisions: Iterable[Revision]) -> Effort:
    """Where a reviser came back to a sentence, the last text counts, against what was shown first."""
    final: dict[str, dict[tuple[Hashable, Hashable], Revision]] = defaultdict(dict)
    for revision in revisions:
        own, place = final[revision.reviser], (revision.bulletin, revision.sentence)
        own[place] = own.get(place, revision)._replace(revised=revision.revised)
    made = {
        reviser: {(*place, found.shown): changes_of(found.shown, found.revised) for place, found in own.items()}
        for reviser, own in sorted(final.items())
    }
    efforts, agreements = [], []
    for reviser, own_changes in made.items():
        bulletins, changes = len({place[0] for place in own_changes}), sum(map(len, own_changes.values()))
        efforts.append(ReviserEffort(reviser, bulletins, changes, changes / bulletins))
    for first, second in combinations(made, 2):
        if both := [(made[first][place], made[second][place]) for place in made[first].keys() & made[second].keys()]:
            counts = sum(len(a) for a, _ in both), sum(len(b) for _, b in both)
            agreed = sum(len(a & b) for a, b in both)
            percent = 200 * agreed / sum(counts) if any(counts) else None
            agreements.append(ReviserAgreement((first, second), len(both), counts, agreed, percent))
    return Effort(efforts, agreements)


def effort_in_files(translations: str | os.PathLike[str], revised: Sequence[str | os.PathLike[str]]) -> Effort:
    """Each reviser's file answers the translations line for line. An empty line ends a bulletin."""
    shown = segment_lines(translations, ("en", "fr"))
    bulletins, revisions = list(accumulate(not line.strip() for line in shown)), []
    for file in revised:
        if len(lines := segment_lines(file, ("en", "fr"))) != len(shown):
            raise CorpusprepError(f"{file} has {len(lines):,} lines, and {translations} has {len(shown):,}")
        rows = enumerate(zip(bulletins, shown, lines, strict=True))
        revisions += [Revision(str(file), bulletin, at, *pair) for at, (bulletin, *pair) in rows if any(pair)]
    if not revisions:
        raise CorpusprepError(f"{translations} has no text")
    return effort_of(revisions)
