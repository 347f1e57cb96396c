"""Follow the values of a source into its translation."""

from collections import defaultdict
from collections.abc import Sequence

from corpusprep.normalize import Serialized, Value
from corpusprep.normalize.agreement import units_agree


def sources_of(source: Sequence[Value], target: Sequence[Value]) -> list[int | None]:
    """For each value of the target, which value of the source it repeats. Equal values go in order.

    >>> from corpusprep.normalize import serialize
    >>> sources_of(serialize("5 cm and 20 mm", "en").values, serialize("20 mm et 5 cm, le 3", "fr").values)
    [1, 0, None]
    """
    waiting = defaultdict(list)
    for index, value in enumerate(source):
        for reading in _readings(value):
            waiting[reading].append(index)
    found: list[int | None] = [None] * len(target)
    taken: set[int] = set()
    for exactly in (True, False):
        for slot, value in enumerate(target):
            if found[slot] is None:
                free = (index for reading in _readings(value) for index in waiting[reading] if index not in taken)
                fitting = (
                    i for i in free if (source[i] == value if exactly else units_agree(source[i].unit, value.unit))
                )
                if (first := next(fitting, None)) is not None:
                    found[slot] = first
                    taken.add(first)
    return found


def lost_values(source: Serialized, translation: Serialized) -> list[Value]:
    """The values of the source that the translation lacks, or gives in another unit.

    >>> from corpusprep.normalize import serialize
    >>> [value.written for value in lost_values(serialize("5 cm by Monday", "en"), serialize("5 mm d'ici lundi", "fr"))]
    ['5']
    """
    kept = set(sources_of(source.values, translation.values))
    return [value for index, value in enumerate(source.values) if index not in kept]


def doubtful_values(source: Serialized, translation: Serialized) -> list[Value]:
    """The lost values, and the figures of the translation that the source does not have."""
    extra = zip(translation.values, sources_of(source.values, translation.values), strict=True)
    invented = [value for value, index in extra if index is None and any(map(str.isdigit, value.written))]
    return lost_values(source, translation) + invented


def _readings(value: Value) -> list[tuple[str, str]]:
    meanings = (value.meaning, value.other_meaning, None if value.certain else f"as written {value.written}")
    return [(value.kind, meaning) for meaning in meanings if meaning]
