"""Read the names of days and months, and tell "May" from "may"."""

import re

from corpusprep.normalize.context import END, Cues, Found, opens_sentence, word_before
from corpusprep.normalize.folding import any_of, plain, plain_set
from corpusprep.normalize.values import Kind, Value
from corpusprep.profiles import Language


class DateReader:
    """The days and months of one language."""

    def __init__(self, language: Language) -> None:
        calendar = [(Kind.DAY, language.days), (Kind.MONTH, language.months)]
        self.names = {
            plain(name): Value(kind, str(number), written=name)
            for kind, table in calendar
            for number, names in enumerate(table, 1)
            for name in names
        }
        written = plain_set(names[0] for _, table in calendar for names in table)
        self._short = {name for name in self.names if len(name) < 6 and name not in written}
        self._ambiguous = plain_set(language.ambiguous_dates)
        self._common = plain_set(language.common)
        self._capitalized = bool(language.months) and language.months[0][0][0].isupper()
        self._cues = Cues(language.date_cues)
        months = any_of(name for names in language.months for name in names)
        day = rf"(?:[0-2]?\d|3[01]){any_of(language.ordinal_suffixes)}?"
        self.month = re.compile(rf" (?:of )?{months}{END}")
        self._day_of_month = re.compile(rf"{day}\.?|premier|first")
        self._number_after = re.compile(rf"\.? (?:the )?(?:{day}|(?:1[5-9]|20)\d\d|first){END}(?![.,]\d)")
        self._date_after = re.compile(rf"\.?,? (?:{day} {months}|{months}\.? {day}){END}")
        self._month_nearby = re.compile(rf"(?:,| {any_of(language.links)}) {months}{END}")
        self._month_before = re.compile(rf"\b{months}(?:,| {any_of(language.links)}) $")
        self._next_word = re.compile(r" ([^\W\d]+)")

    def read(self, text: str, flat: str, start: int, name: str) -> Found | None:
        """The day or month that `name` means at `start`, if it means one there."""
        end = start + len(name)
        value = self.names[name]
        if name in self._short:
            if not self._in_date(flat, start, end, value.kind):
                return None
            if flat.startswith(". ", end) and not text[end + 2 : end + 3].isupper():
                end += 1
        elif name in self._ambiguous and not self._is_month(text, flat, start, end):
            return None
        written = text[start:end]
        return Found(
            start, end, value if written == value.written else Value(value.kind, value.meaning, None, written), end
        )

    def _in_date(self, flat: str, start: int, end: int, kind: Kind) -> bool:
        if kind is Kind.DAY:
            return bool(self._date_after.match(flat, end))
        if flat[start:end] == "sept" and not flat.startswith(".", end) and not self._capitalized:  # French for seven
            return bool(self._day_of_month.fullmatch(word_before(flat, start)))
        return bool(self._day_of_month.fullmatch(word_before(flat, start)) or self._number_after.match(flat, end))

    def _is_month(self, text: str, flat: str, start: int, end: int) -> bool:
        written = text[start:end]
        if self._number_after.match(flat, end) or self._month_nearby.match(flat, end):
            return True
        if self._month_before.search(flat, max(0, start - 20), start):
            return True
        previous = word_before(flat, start)
        after_day = bool(self._day_of_month.fullmatch(previous))
        if not written.istitle() and not self._capitalized:  # the planet has a capital
            return True
        if written.istitle():
            if not self._capitalized:
                return after_day
            follows_name = word_before(text, start).istitle() and previous.isalpha()
            return after_day or self._cues.before(flat, start) or not (opens_sentence(text, start) or follows_name)
        following = self._next_word.match(flat, end)
        verb_may_follow = following and (
            following[1] not in self._common or following[1] in ("be", "have", "not", "then")
        )
        if after_day:
            introduced = word_before(flat, start - len(previous) - 1)
            dated = introduced in self.names or introduced in ("on", "le") or not previous.isdigit()
            return dated or not verb_may_follow
        return self._cues.before(flat, start) and not (following and following[1] in ("be", "have", "not"))
