"""Pair documents that share an identifier and a time of issue (Gotti et al. 2014, 4.3.2 and 4.3.3)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusprep.formats.reasons import Reason


class Entry(NamedTuple):
    """What pairing needs to know of a document. Times are numbers."""

    identifier: str
    lang: str | None
    issued: int | None
    received: int | None
    digest: bytes


@dataclass
class Pairs:
    """Documents by their index: the (source, target) pairs, and the others with a reason and the one kept instead."""

    pairs: list[tuple[int, int]] = field(default_factory=list)
    left_out: dict[int, tuple[Reason, int | None]] = field(default_factory=dict)


def pair_by_identifier(entries: Sequence[Entry], languages: tuple[str, str], *, keep_last: bool = False) -> Pairs:
    """Of several texts with one identifier, the first to arrive is kept. Equal pairs of the same time are one.

    >>> found = [("a", "en", b"1"), ("b", "en", b"2"), ("a", "en", b"3"), ("a", "fr", b"4")]
    >>> result = pair_by_identifier([Entry(name, lang, 0, None, text) for name, lang, text in found], ("en", "fr"))
    >>> result.pairs, {index: reason.value for index, (reason, _) in result.left_out.items()}
    ([(0, 3)], {2: 'reissued', 1: 'orphan'})
    """
    result = Pairs()
    kept: dict[tuple[str, int | None, str | None], int] = {}
    for index, entry in enumerate(entries):
        rival = kept.setdefault(key := (entry.identifier, entry.issued, entry.lang), index)
        if rival == index:
            continue
        other = entries[rival]
        is_earlier = entry.received is not None and other.received is not None and entry.received < other.received
        is_copy = entry.digest == other.digest
        winner, loser = (index, rival) if is_earlier != keep_last and not is_copy else (rival, index)
        kept[key], result.left_out[loser] = winner, (Reason.COPY if is_copy else Reason.REISSUED, winner)
    found = []
    for (identifier, issued, lang), index in list(kept.items()):
        if lang == languages[0] and (twin := kept.pop((identifier, issued, languages[1]), None)) is not None:
            found.append((index, twin))
            del kept[identifier, issued, lang]
    found += _last_chances(entries, kept.values(), languages)
    paired = {index for pair in found for index in pair}
    result.left_out |= {index: (Reason.ORPHAN, None) for index in kept.values() if index not in paired}
    first_of: dict[tuple[int | None, bytes, bytes], tuple[int, int]] = {}
    for pair in sorted(found):
        src, tgt = entries[pair[0]], entries[pair[1]]
        first = pair if src.issued is None else first_of.setdefault((src.issued, src.digest, tgt.digest), pair)
        if first == pair:
            result.pairs.append(pair)
        else:
            result.left_out |= {index: (Reason.COPY, original) for index, original in zip(pair, first, strict=True)}
    return result


def _last_chances(
    entries: Sequence[Entry], orphans: Iterable[int], languages: tuple[str, str]
) -> list[tuple[int, int]]:
    """Two orphans with one identifier are twins if one only lacks its date or its language, like `a.html`."""
    groups = defaultdict(list)
    for index in orphans:
        groups[entries[index].identifier].append(index)
    pairs = []
    for group in (group for group in groups.values() if len(group) == 2):
        src, tgt = sorted(group, key=lambda index: {languages[0]: 0, languages[1]: 2}.get(entries[index].lang or "", 1))
        if entries[src].lang != entries[tgt].lang and None in (entries[src].issued, entries[tgt].issued):
            pairs.append((src, tgt))
    return pairs
