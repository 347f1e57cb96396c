"""The unit that stands beside a number (Gotti et al. 2014, 4.4.2)."""

import re
from typing import NamedTuple

from corpusprep.normalize.context import END
from corpusprep.normalize.folding import any_of, plain
from corpusprep.profiles import Language

CURRENCIES = ("$", "€", "£")
SCALE = "×"


class Unit(NamedTuple):
    """A unit's name, the symbol that replaces its spelling if it has one, and where it ends."""

    name: str
    symbol: str | None
    end: int


class UnitReader:
    """The units of one language. "Million" and its like are units too, named with `×` in front."""

    def __init__(self, language: Language) -> None:
        self._units: dict[str, tuple[str, str | None]] = {
            **{plain(word): (SCALE + name, None) for name, words in language.scales.items() for word in words},
            **{plain(word): (name, None) for name, words in language.unit_words.items() for word in words},
            **{plain(word): (name, name) for name, words in language.units.items() for word in (name, *words)},
        }
        self._pattern = re.compile(rf"[ -]?({any_of(self._units)})(?:{END}|(?<=[\W\u2e80-\ud7af]))")
        #: What joins the two ends of a range, which share their unit.
        self.link = re.compile(rf" ?{any_of(language.links)} ?")

    def after(self, text: str, flat: str, end: int) -> Unit | None:
        """The unit after the number that ends at `end`. `flat` is the `plain` form of the text."""
        match = self._pattern.match(flat, end)
        if not match:
            return None
        stop = match.end()
        if len(match[1]) == 1 and match[1].isalpha():  # not the start of "c'est", "C EST" or "c.-à-d."
            if text[stop : stop + 1] in ("'", "’") or flat.startswith((" est ", ".-"), stop):
                return None
        elif flat[end] == "-" and flat[stop : stop + 1] == "-" and flat[stop + 1 : stop + 2].isdigit():
            return None
        return Unit(*self._units[match[1]], stop)

    @staticmethod
    def before(flat: str, start: int) -> str | None:
        """The currency in front of a number, unless it belongs to an earlier one."""
        head = flat[max(0, start - 4) : start].rstrip()
        return head[-1] if head.endswith(CURRENCIES) and not head[:-1].rstrip()[-1:].isdigit() else None
