"""Do the two sides of a pair state the same values? (Gotti et al. 2014, 4.4.3)"""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from corpusprep.normalize.serialization import Serialized
from corpusprep.normalize.units import SCALE
from corpusprep.normalize.values import Value

# Past this many differences the sides are tables, not sentences, and comparing all with all would be slow.
_MOST_DIFFERENCES = 100


class Agreement(StrEnum):
    """`match`: the same values. `unmatched`: other wording, or a doubtful reading. `conflict`: other values."""

    MATCH = "match"
    UNMATCHED = "unmatched"
    CONFLICT = "conflict"


def compare_values(src: Serialized, tgt: Serialized) -> Agreement:
    """Compare values by meaning, in any order. A unit that only one side states is no difference.

    >>> from corpusprep.normalize import serialize
    >>> [compare_values(serialize("20 mm", "en"), serialize(fr, "fr")).value for fr in ("20 mm", "2 cm", "20 cm")]
    ['match', 'unmatched', 'conflict']
    """
    if src.values == tgt.values:
        return Agreement.MATCH
    left, right = _without(src.values, tgt.values), _without(tgt.values, src.values)
    if max(len(left), len(right)) > _MOST_DIFFERENCES:
        return Agreement.UNMATCHED
    _cancel(left, right, second_meanings=False)
    if not left and not right:
        return Agreement.MATCH
    _cancel(left, right, second_meanings=True)
    if len(left) != len(right) and _digits(left) == _digits(right):  # "1,2" may be a list of two numbers
        return Agreement.UNMATCHED
    return Agreement.CONFLICT if any(_contradict(a, b) for a in left for b in right) else Agreement.UNMATCHED


def units_agree(first: str | None, second: str | None) -> bool:
    """Whether one number could have both units: "5 degrees" may be "5 °C", but "5" is not "5 million"."""
    if first is None or second is None:
        return not (first or second or "").startswith(SCALE)
    return first == second or ("°" in (first, second) and first[0] == second[0])


def _without(values: Sequence[Value], others: Sequence[Value]) -> list[Value]:
    spare = Counter(others)
    rest = []
    for value in values:
        spare[value] -= 1
        if spare[value] < 0:
            rest.append(value)
    return rest


def _cancel(left: list[Value], right: list[Value], *, second_meanings: bool) -> None:
    """Remove from both lists the values that say the same."""

    def meanings(value: Value) -> set[str]:
        if not second_meanings:
            return {value.meaning}
        return {value.meaning, value.other_meaning or value.meaning, f"as written {value.written}"}

    for a in list(left):
        for b in right:
            if a.kind is b.kind and meanings(a) & meanings(b) and units_agree(a.unit, b.unit):
                left.remove(a)
                right.remove(b)
                break


def _digits(values: list[Value]) -> list[str]:
    return sorted(run for value in values for run in re.findall(r"\d+", value.written) or [value.meaning])


def _contradict(a: Value, b: Value) -> bool:
    if a.kind is not b.kind or not (a.certain and b.certain):
        return False
    if a.unit == b.unit:
        return True
    if (a.unit or "").startswith(SCALE) or (b.unit or "").startswith(SCALE):
        return False
    if a.unit and b.unit:  # another number in another unit may be a conversion
        return a.meaning == b.meaning or {a.unit, b.unit} == {"°", "°C"}
    return a.unit_certain and b.unit_certain
