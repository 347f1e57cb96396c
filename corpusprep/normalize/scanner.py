"""Find the values of a text, from left to right."""

import re
from dataclasses import replace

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
        self._has_candidate = Memo(lambda chunk: any(map(self._candidates_in, plain(chunk).split())))

    def may_hold_values(self, chunks: list[str]) -> bool:
        """A quick test on the text's chunks: False means that `find` would find nothing."""
        return any(map(self._has_candidate.__getitem__, chunks))

    def find(self, text: str) -> list[Found]:
        """The values of the text, in order."""
        flat = plain(text)
        found: list[Found] = []
        position = floor = 0
        for chunk in flat.split(" "):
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
        if _MAY_BE_OPAQUE.search(chunk) and not PLACEHOLDER.search(chunk.upper()):
            chunk = opaque_pattern().sub(lambda match: "x" * len(match[0]), chunk)
        return tuple((match.start(), match[0]) for match in self._candidate.finditer(chunk))

    def _read(self, text: str, flat: str, start: int, word: str, floor: int) -> Found | None:
        if word[0] == "_":  # a placeholder in the user's own text must come back as it was
            end = start + len(word)
            value = Value(Kind.NUM, word.upper(), None, text[start:end], style=Style.VERBATIM, certain=False)
            return Found(start, end, value, end)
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
