"""The engine's tokens: those of serialized text, with each number and its unit as one, so that they cannot part."""

import re

from corpusprep.mt.direction import Direction
from corpusprep.normalize.folding import plain, teletype
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.tokens import FORMAT_FIELD, opaque_pattern
from corpusprep.normalize.units import CURRENCIES, SCALE
from corpusprep.normalize.values import PLACEHOLDER, PLACEHOLDERS, Kind

_NUM = PLACEHOLDERS[Kind.NUM]
_DIGITS = re.compile(r"\d+")
_HYPHENATED = re.compile(rf"{_NUM}(?: - [^\W\d_]+){{1,2}}")


class Tokens:
    """The tokens of one side of a direction. Only a unit that both languages can spell joins its number."""

    def __init__(self, lang: str, direction: Direction) -> None:
        self._profile, self._language = direction.profile, language_data(lang, direction.profile)
        self._units = scanner(lang, direction.profile).quantities.units
        src, tgt = (_spellings(side, direction) for side in (direction.src, direction.tgt))
        self._spellings = {name: (src if lang == direction.src else tgt)[name] for name in src.keys() & tgt.keys()}

    def __call__(self, text: str) -> list[str]:
        if _NUM not in text:
            return text.split()
        text = _HYPHENATED.sub(self._closed_up, text)
        flat, tokens, position = plain(text), list[str](), 0
        for number in re.finditer(_NUM, text):
            start, end, _ = self._with_unit(text, flat, *number.span(), position)
            tokens += (*text[position:start].split(), text[start:end])
            position = end
        return tokens + text[position:].split()

    def guard(self, token: str) -> str | None:
        """What a token's translation must share: a placeholder and its unit, a field, being an address, or digits."""
        if not (slot := PLACEHOLDER.search(token)):
            if opaque_pattern().fullmatch(token):
                return token if FORMAT_FIELD.fullmatch(token) else "@"
            return " ".join(_DIGITS.findall(token)) or None
        unit = self._with_unit(token, plain(token), *slot.span(), 0)[2] if slot[0] == _NUM else None
        return f"{slot[0]} {unit}" if unit else slot[0]

    def spelt(self, guard: str, is_one: bool) -> str:
        """A token that has this guard, for a unit that the corpus lacks."""
        slot, _, unit = guard.partition(" ")
        if unit in CURRENCIES and unit not in self._language.spaced_marks:
            return f"{unit} {slot}"
        text = f"{slot} {self._spellings[unit][not is_one]}" if unit else slot
        return teletype(text) if self._profile.teletype else text

    def _closed_up(self, words: re.Match[str]) -> str:
        joined = words[0].replace(" - ", "-")
        return joined if self._units.after(joined, plain(joined), len(_NUM)) else words[0]

    def _with_unit(self, text: str, flat: str, start: int, end: int, floor: int) -> tuple[int, int, str | None]:
        """Where a number's token starts and ends, and its unit."""
        if (unit := self._units.after(text, flat, end)) and unit.name in self._spellings:
            return start, (text + " ").index(" ", unit.end), unit.name
        if start - 2 >= floor and text[start - 2] in CURRENCIES and not text[start - 3 : start - 2].strip():
            return start - 2, end, text[start - 2]
        return start, end, None


def _spellings(lang: str, direction: Direction) -> dict[str, tuple[str, str]]:
    """How a language writes each unit after one, and after more."""
    language = language_data(lang, direction.profile)
    words = language.unit_words | {SCALE + name: words for name, words in language.scales.items()}
    symbols = {name: (name, name) for name in (*language.units, *CURRENCIES)}
    return {name: (spelt[0], _plural(spelt)) for name, spelt in words.items() if spelt} | symbols


def _plural(spellings: tuple[str, ...]) -> str:
    """A profile lists a unit's singular, and then its plural if that differs."""
    return next((word for word in spellings[1:2] if word[0] == spellings[0][0]), spellings[0])
