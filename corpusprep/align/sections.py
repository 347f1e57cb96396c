"""Put a translation's sections into the source's order, by the ids that the two documents share."""

from collections import Counter
from collections.abc import Sequence


def in_source_order(src_ids: Sequence[str], tgt_ids: Sequence[str]) -> list[int]:
    """The indices of the target's paragraphs, reordered. One without a shared, unique id follows its predecessor.

    Beads never cross, but a glossary or a list of functions is sorted by the words of its own language.

    >>> in_source_order(["apple", "", "grape", ""], ["grape", "", "apple", ""])
    [2, 3, 0, 1]
    """
    src_counts, tgt_counts = Counter(src_ids), Counter(tgt_ids)
    place = {name: index for index, name in enumerate(src_ids) if name and src_counts[name] == tgt_counts[name] == 1}
    places = [-1]
    for name in tgt_ids:
        places.append(place.get(name, places[-1]))
    return sorted(range(len(tgt_ids)), key=lambda index: places[index + 1])
