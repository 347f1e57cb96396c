"""Write values into a translation, the way of its language."""

import re
from collections.abc import Iterable
from functools import lru_cache

from corpusprep.mt.direction import Direction
from corpusprep.normalize import Kind, Value
from corpusprep.normalize.folding import plain, teletype
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.values import Style
from corpusprep.normalize.writing import ValueWriter, value_writer
from corpusprep.profiles import with_settings

_FULL_STOP = re.compile(r" ?\.(?!\.)")
_ELIDABLE = re.compile(r"(?<![\w-])(?:[Dd]|[Qq]u)(e |['’] ?)$")
_ELIDABLE_IN_CAPITALS = re.compile(r"(?<![\w-])(?:D|QU)(E? )$")
_ELIDES_BEFORE = re.compile(r"(?:avr|aou|oct|une?\b)")  # the French values that start with a vowel, but for "onze"


def with_values(text: str, changes: Iterable[tuple[int, int, Value]], direction: Direction) -> str:
    """The text with a value in the place of each span. A text in capitals gets them in capitals."""
    write, in_capitals = _writer(direction), direction.profile.teletype and text.isupper()
    months = {plain(names[0]) for names in language_data(direction.tgt, direction.profile).months}
    changes, pieces, position = list(changes), list[str](), 0
    month_at = {edge for start, end, value in changes if value.kind is Kind.MONTH for edge in (start - 1, end + 1)}
    for start, end, value in changes:
        beside = (*plain(text[max(start - 12, 0) : start]).split()[-1:], *plain(text[end : end + 12]).split()[:1])
        in_date = start in month_at or end in month_at or any(word.rstrip(".,") in months for word in beside)
        written = write(value, in_date=in_date)
        if in_capitals:
            written = teletype(written)
        elif not start and not value.style & Style.VERBATIM and text[:1].isupper():
            written = written[0].upper() + written[1:]
        before = text[position:start]
        pieces += (_elided(before, written, direction, in_capitals), written)
        stop = _FULL_STOP.match(text, end) if written.endswith(".") else None  # that of "p.m." serves for both
        position = stop.end() if stop else end
    return "".join([*pieces, text[position:]])


@lru_cache(maxsize=16)
def _writer(direction: Direction) -> ValueWriter:
    return value_writer(direction.tgt, with_settings(direction.profile, {"teletype": False}))


def _elided(before: str, written: str, direction: Direction, in_capitals: bool) -> str:
    """The text before a value, ending in "de " or "d'" as the value needs."""
    word = (_ELIDABLE_IN_CAPITALS if in_capitals else _ELIDABLE).search(before, max(len(before) - 4, 0))
    if not word or direction.tgt != "fr":
        return before
    full, elided = ("E ", " ") if in_capitals else ("e ", word[1].strip("e ") or "'")
    return before[: word.start(1)] + (elided if _ELIDES_BEFORE.match(plain(written)) else full)
