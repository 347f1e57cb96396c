"""Find the values of a text, from left to right."""

import re
from dataclasses import replace
from typing import Any, TypeVar, cast

from corpusprep.normalize.context import END, START, Found
from corpusprep.normalize.dates import DateReader
from corpusprep.normalize.folding import any_of, plain
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo, per_language
from corpusprep.normalize.number_words import NUMBER_WORDS
from corpusprep.normalize.numerals import Numeral, NumeralReader
from corpusprep.normalize.quantities import QuantityReader
from corpusprep.normalize.times import TimeReader, clock
from corpusprep.normalize.tokens import opaque_pattern
from corpusprep.normalize.values import PLACEHOLDER, Kind, Style, Value
from corpusprep.profiles import Profile

_MAY_BE_OPAQUE = re.compile(r"[@#%{(]|://|www\.")
_SURE, _ARTICLE, _PARTNER = 1, 2, 4

#: An integer, or an array of them.
Hints = TypeVar("Hints", bound=Any)


def may_hold_values(hints: Hints) -> Hints:
    """Zero if `Scanner.find` would find nothing in a text with these hints. Most texts with "un" or "one" end here."""
    return cast(Hints, (hints | hints >> 1 & hints >> 2) & _SURE)


class Scanner:
    """The value readers of one language. A memo of chunks tells where a value may start, so most words cost nothing."""

    def __init__(self, lang: str, profile: Profile) -> None:
        language = language_data(lang, profile)
        self._words = NUMBER_WORDS.get(lang)
        self._numerals = NumeralReader(language)
        self._times = TimeReader(language)
        self._dates = DateReader(language)
        self.quantities = QuantityReader(language, self._words)
        self._names = [name.replace("-", " ") for name in map(plain, language.names)]
        self._name_words = {word for name in self._names for word in name.split()}
        words = [*self._dates.names, *((*self._words.starts, self._words.first) if self._words else ())]
        self._candidate = re.compile(
            rf"{PLACEHOLDER.pattern.lower()}"
            rf"|{START}(?<![^\W\d]-)(?:{any_of(words)}{END}|\d++)"
            rf"|(?<=[^\W\d]-){any_of(self._dates.names)}{END}|(?<=[mh]-)\d++|(?<![\w.])\.\d++"
        )
        self._candidates = Memo(self._candidates_in)
        self._articles = self._words.articles if self._words else ()
        # An article is a number only before a unit, a time of day or a range, or after a cue.
        units = [
            word
            for table in (language.units, language.unit_words, language.scales)
            for name in table
            for word in (name, *table[name])
        ]
        before = [*units, *language.am, *language.pm, *language.oclock, *language.hours]
        self._partner = re.compile(
            rf"{any_of({word.split()[0] for word in before} - set(language.common))}(?:{END}|(?<=\W))"
        )
        self._counts = re.compile(rf"[ -]?(?:{self._partner.pattern}|{any_of([*language.links, *words])}{END})")
        self._cues = tuple(plain(cue).split()[-1] for cue in language.number_cues + language.minus)

    def hint(self, chunk: str) -> int:
        """What a chunk may be part of, as bits for `may_hold_values`."""
        if chunk.isdecimal():
            return _SURE
        flat = plain(chunk)
        words = {word for part in flat.split() for _, word in self._candidates_in(part)}
        is_partner = self._partner.match(flat) or flat.endswith(self._cues)
        is_sure = words.difference(self._articles) or (
            words and not flat.rpartition(" ")[2].strip('(,.;:!?"').isalpha()
        )
        return (_SURE if is_sure else _ARTICLE if words else 0) | (_PARTNER if is_partner else 0)

    def find(self, text: str) -> list[Found]:
        """The values of the text, in order."""
        flat = plain(text)
        found: list[Found] = []
        padded, position, floor = f" {flat} ", 0, 0
        for chunk in filter(self._candidates.__getitem__, flat.split(" ")):
            position = padded.find(f" {chunk} ", position)
            for offset, word in self._candidates[chunk]:
                start = position + offset
                if start >= floor and (value := self._read(text, flat, start, word, floor)):
                    found.append(value)
                    floor = value.stop
            position += len(chunk) + 1
        for index in range(len(found) - 1, 0, -1):
            first, second = found[index - 1 : index + 1]
            if first.value.unit is None and self.quantities.units.link.fullmatch(flat, first.stop, second.start):
                found[index - 1] = first._replace(value=_range_start(first.value, second.value))
        return found

    def _candidates_in(self, chunk: str) -> tuple[tuple[int, str], ...]:
        if chunk.isdecimal():
            return ((0, chunk),)
        if _MAY_BE_OPAQUE.search(chunk) and not PLACEHOLDER.search(chunk.upper()):
            chunk = opaque_pattern().sub(lambda match: "x" * len(match[0]), chunk)
        return tuple((match.start(), match[0]) for match in self._candidate.finditer(chunk))

    def _read(self, text: str, flat: str, start: int, word: str, floor: int) -> Found | None:
        if word[0] == "_":  # a placeholder in the user's own text must come back as it was
            end = start + len(word)
            value = Value(Kind.NUM, word.upper(), None, text[start:end], style=Style.VERBATIM, certain=False)
            return Found(start, end, value, end)
        if word in self._articles and not self._may_count(flat, start, start + len(word), floor):
            return None
        if word in self._name_words and self._in_name(flat, start):
            return None
        if word in self._dates.names and (date := self._dates.read(text, flat, start, word)):
            return date
        if word[-1].isdigit():
            if start > 1 and flat[start - 1] in ".," and flat[start - 2].isdigit():  # the tail of v1.2 or A1,5
                return None
            time = self._times.from_digits(text, flat, start)
            return time or self.quantities.read(text, flat, start, self._numerals.read(flat, start), floor)
        return self._read_words(text, flat, start, word, floor)

    def _read_words(self, text: str, flat: str, start: int, word: str, floor: int) -> Found | None:
        if not self._words:
            return None
        if word == self._words.first:
            end = start + len(word)
            after_month = (
                flat[max(0, floor - 12) : floor].rpartition(" ")[2] in self._dates.names and start == floor + 1
            )
            is_date = self._dates.month.match(flat, end) or (after_month and not flat[end + 1 : end + 2].isalpha())
            value = Value(Kind.NUM, "1", None, text[start:end], "1", Style.ORDINAL)
            return Found(start, end, value, end) if is_date else None
        if not (number := self._words.read(flat, start)):
            return None
        count, end = number
        time = self._times.from_hour(text, flat, start, end, count)
        return time or self.quantities.read(text, flat, start, Numeral(end, str(count), Style.WORDS), floor)

    def _may_count(self, flat: str, start: int, end: int, floor: int) -> bool:
        """A quick test that spares most articles the full reading."""
        near_value = floor and start - floor < 6
        return bool(near_value or self._counts.match(flat, end) or flat.endswith(self._cues, 0, max(start - 1, 0)))

    def _in_name(self, flat: str, start: int) -> bool:
        left = max(0, start - 30)
        window = flat[left : start + 30].replace("-", " ")
        places = ((window.find(name, max(0, start - left - len(name) + 1)), name) for name in self._names)
        return any(0 <= at <= start - left and not window[at + len(name) :][:1].isalpha() for at, name in places)


def _range_start(first: Value, second: Value) -> Value:
    """The "10" of "10 to 15 cm" is in centimetres, and the "5" of "5 to 7 p.m." is a time."""
    if first.kind is not Kind.NUM or first.style & (Style.VERBATIM | Style.ORDINAL):
        return first
    if second.kind is Kind.NUM and second.unit:
        return replace(first, unit=second.unit, unit_certain=True)
    if second.kind is Kind.TIME and second.written.rstrip(".")[-1] in "mM" and first.meaning in map(str, range(1, 13)):
        last = int(second.meaning[:2])
        hour = last - (last - int(first.meaning)) % 12
        return Value(Kind.TIME, clock(hour, "00"), None, first.written, other_meaning=clock(hour + 12, "00"))
    return first


scanner = per_language(Scanner)
