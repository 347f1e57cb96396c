"""Read a time of day, in any of its spellings."""

import re

from corpusprep.normalize.context import END, Cues, Found
from corpusprep.normalize.folding import any_of, plain_set
from corpusprep.normalize.values import Kind, Value
from corpusprep.profiles import Language


def clock(hour: int, minutes: str) -> str:
    """The meaning of a time: `clock(4, "30")` is `04:30`."""
    return f"{hour % 24:02}:{minutes}"


class TimeReader:
    """The times of one language."""

    def __init__(self, language: Language) -> None:
        self._pm = plain_set(language.pm)
        self._twelve_hours = bool(language.pm)
        meridiem = rf" ?(?P<meridiem>{any_of(language.am + language.pm)}){END}"
        self._zone = re.compile(rf" ?{any_of(language.zones)}{END}")
        self._digits = re.compile(
            r"(?P<hour>\d\d?)"
            r"(?:(?P<mark>[:.]|h| h ?|h |)(?P<minutes>[0-5]\d(?::[0-5]\d)?)(?![.,:]?\d))?"
            rf"(?:{meridiem}|(?P<zulu>z){END}|(?(minutes){END}|(?![.,:]?\d)))"
        )
        self._meridiem = re.compile(meridiem)
        self._oclock = re.compile(rf" ({any_of(language.oclock)}){END}")
        self._hours = re.compile(rf" ?({any_of(language.hours)}){END}(?: ([0-5]\d){END}(?! min|[.,]\d))?")
        self._hour_range = re.compile(rf" ?{any_of(language.links)} ?\d\d? ?h")
        self._range_start = re.compile(rf"\d ?{any_of(language.links)} ?$")
        self._morning = re.compile(rf" {any_of(language.mornings)}{END}")
        self._evening = re.compile(rf" ?\b{any_of(language.evenings)}{END}")
        self._time_cues = Cues(language.time_cues)
        self._duration_cues = Cues(language.duration_cues)

    def from_digits(self, text: str, flat: str, start: int) -> Found | None:
        """The time that starts with a digit at `start`, if it is one."""
        match = self._digits.match(flat, start)
        if not match:
            return None
        hour, mark, minutes, end = int(match["hour"]), match["mark"], match["minutes"], match.end()
        if match["meridiem"]:
            return self._with_meridiem(text, start, match, hour, minutes or "00")
        if not minutes:
            return None if match["zulu"] else self.from_hour(text, flat, start, end, hour)
        if hour > 24:
            return None
        if mark in ("", "."):  # "0300" and "4.30" are times only when something says so
            if not (match["zulu"] or self._zone.match(flat, end)) or (not mark and len(match["hour"]) < 2):
                return None
        elif "h" in mark and self._duration_cues.before(flat, start):
            return None
        return self._found(text, flat, start, end, hour, minutes, twelve_hours=self._twelve_hours and "h" not in mark)

    def from_hour(self, text: str, flat: str, start: int, end: int, hour: int) -> Found | None:
        """The time that a whole number from `start` to `end` begins, if the next words make it one."""
        if hour > 24:
            return None
        if match := self._meridiem.match(flat, end):
            return self._with_meridiem(text, start, match, hour, "00")
        if match := self._oclock.match(flat, end):
            if match[1] == "midnight":
                hour = 0
            return self._found(text, flat, start, match.end(), hour, "00", twelve_hours=match[1] != "noon")
        if (match := self._hours.match(flat, end)) and hour < 24 and self._is_clock(flat, start, match):
            return self._found(text, flat, start, match.end(), hour, match[2] or "00", twelve_hours=False)
        return None

    def _is_clock(self, flat: str, start: int, hours: re.Match[str]) -> bool:
        """ "18 heures" is a time or a duration; the words around it decide."""
        end = hours.end()
        if self._zone.match(flat, end) or self._morning.match(flat, end):
            return True
        if self._duration_cues.before(flat, start) or self._range_start.search(flat, max(0, start - 8), start):
            return False
        if flat[start].isalpha() and self._time_cues.before(flat, start) and flat.startswith(" de ", end):
            return bool(self._evening.match(flat, end))  # "à deux heures de route"
        cued = (
            self._time_cues.before(flat, start) or self._evening.match(flat, end) or self._hour_range.match(flat, end)
        )
        return bool(hours[1] == "h" or hours[2] or cued)

    def _with_meridiem(self, text: str, start: int, match: re.Match[str], hour: int, minutes: str) -> Found | None:
        if hour > 24:
            return None
        if hour <= 12:
            hour = hour % 12 + (12 if match["meridiem"] in self._pm else 0)
        end = match.end()
        if text[end - 1] == "." and not text[end : end + 9].strip():
            end -= 1  # the period also ends the sentence
        return Found(start, end, Value(Kind.TIME, clock(hour, minutes), written=text[start:end]), end)

    def _found(
        self, text: str, flat: str, start: int, end: int, hour: int, minutes: str, *, twelve_hours: bool
    ) -> Found:
        other = None
        if 1 <= hour <= 12 and flat[start] != "0":
            if hour < 12 and self._evening.match(flat, end):
                hour += 12
            elif not self._morning.match(flat, end) and (
                twelve_hours or self._evening.search(flat, max(0, start - 40), end)
            ):
                other = clock(hour + 12, minutes)
        value = Value(Kind.TIME, clock(hour, minutes), written=text[start:end], other_meaning=other)
        return Found(start, end, value, end)
