"""Put values back into their placeholders (Gotti et al. 2014, 4.1)."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from corpusprep.errors import CorpusprepError
from corpusprep.normalize.agreement import units_agree
from corpusprep.normalize.folding import plain
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.units import UnitReader
from corpusprep.normalize.values import PLACEHOLDER, Kind, Value
from corpusprep.normalize.writing import value_writer
from corpusprep.profiles import ProfileLike


def deserialize(text: str, values: Iterable[Value], lang: str, profile: ProfileLike = "general") -> str:
    """Write the values into the text, the language's way. They go by class, then unit, then order.

    Raises `CorpusprepError`, a `ValueError`, if a value or a placeholder is left over, or would change its unit.

    >>> from corpusprep.normalize import serialize
    >>> values = serialize("2.5 cm of snow and two mm of rain", "en").values
    >>> deserialize("__NUM__ mm de pluie et __NUM__ cm de neige", values, "fr")
    'deux mm de pluie et 2,5 cm de neige'
    """
    values = list(values)
    slots = list(PLACEHOLDER.finditer(text))
    wanted, given = Counter(slot[1] for slot in slots), Counter(value.kind.value for value in values)
    if wanted != given:
        raise CorpusprepError(f"the values {dict(given)} do not fit the placeholders {dict(wanted)} of {text[:200]!r}")
    units = _slot_units(text, slots, scanner(lang, profile).quantities.units)
    return fill(text, _assign([Kind(slot[1]) for slot in slots], units, values), lang, profile)


def fill(text: str, values: Iterable[Value], lang: str, profile: ProfileLike) -> str:
    """Write the values into the placeholders in the order given."""
    write, remaining = value_writer(lang, profile), iter(values)

    def written(slot: re.Match[str]) -> str:
        start, end = slot.span()
        in_date = text.startswith(" __MONTH__", end) or text.endswith("__MONTH__ ", 0, start)
        return write(next(remaining), in_date=in_date, first=start == 0)

    return PLACEHOLDER.sub(written, text)


def _slot_units(text: str, slots: Sequence[re.Match[str]], reader: UnitReader) -> list[str | None]:
    flat = plain(text)
    units: list[str | None] = [None] * len(slots)
    for index in reversed(range(len(slots))):
        start, end = slots[index].span()
        if slots[index][1] != Kind.NUM:
            continue
        if unit := reader.after(text, flat, end):
            units[index] = unit.name
        elif not text.endswith(("__ $ ", "__ € ", "__ £ "), 0, start) and (currency := reader.before(flat, start)):
            units[index] = currency
        elif index + 1 < len(slots) and reader.link.fullmatch(flat, end, slots[index + 1].start()):
            units[index] = units[index + 1]
    return units


def _assign(kinds: list[Kind], units: list[str | None], values: list[Value]) -> list[Value]:
    """The value of each slot: in order if all units allow it; else by unit first, and then the rest in order."""
    by_kind = {kind: iter([value for value in values if value.kind is kind]) for kind in Kind}
    in_order = [next(by_kind[kind]) for kind in kinds]
    if all(units_agree(value.unit, unit) for value, unit in zip(in_order, units, strict=True)) and (
        Counter(units) != Counter(value.unit for value in values) or units == [value.unit for value in in_order]
    ):
        return in_order
    waiting: dict[tuple[Kind, str | None], deque[int]] = defaultdict(deque)
    for index, value in enumerate(values):
        waiting[value.kind, value.unit].append(index)
    chosen = {
        slot: waiting[key].popleft()
        for slot, key in enumerate(zip(kinds, units, strict=True))
        if key[1] and waiting[key]
    }
    # Slots with a unit choose before the others, which can take any value.
    for slot in sorted(set(range(len(kinds))) - set(chosen), key=lambda slot: (not units[slot], slot)):
        queues = [
            q for (kind, unit), q in waiting.items() if q and kind is kinds[slot] and units_agree(unit, units[slot])
        ]
        if not queues:
            raise CorpusprepError(f"no value is left for the placeholder in {units[slot]}")
        chosen[slot] = min(queues).popleft()
    return [values[chosen[slot]] for slot in range(len(kinds))]
