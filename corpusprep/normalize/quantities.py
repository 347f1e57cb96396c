"""Read a number with its sign and unit, and decide whether a number word is a number at all."""

import re

from corpusprep.normalize.context import END, Cues, Found, opens_sentence, word_before
from corpusprep.normalize.folding import any_of, plain_set
from corpusprep.normalize.number_words import NumberWords
from corpusprep.normalize.numerals import Numeral, meaning_of
from corpusprep.normalize.units import SCALE, Unit, UnitReader
from corpusprep.normalize.values import Kind, Style, Value
from corpusprep.profiles import Language

_NEXT_WORD = re.compile(r"[ -]?([^\W\d_]+)")
_LETTER = re.compile(r"[^\W\u2e80-\ud7af]")


class QuantityReader:
    """The signs, units and number words of one language."""

    def __init__(self, language: Language, words: NumberWords | None) -> None:
        self.units = UnitReader(language)
        self._words = words
        self._common = plain_set(language.common)
        self._signs = dict.fromkeys(plain_set(language.plus), "+") | dict.fromkeys(plain_set(language.minus), "-")
        self._not_signs = Cues(language.not_minus + language.not_plus)
        self._number_cues = Cues(language.number_cues + language.minus)
        self._label_cues = Cues(language.label_cues)
        self._vague = re.compile(rf"[ -]?{any_of(language.vague)}{END}")
        links = any_of(link for link in language.links if link != "-")
        numbers = any_of(set(words.starts) - set(words.articles) if words else [])
        self._range_after = re.compile(rf" {links} (?:\d|{numbers}{END})")

    def read(self, text: str, flat: str, start: int, numeral: Numeral, floor: int) -> Found | None:
        """The quantity around a numeral. `floor` is where the value before it stopped."""
        end, figure, style, certain = numeral
        unit = self.units.after(text, flat, end)
        if not unit and (_LETTER.match(flat, end) or text.startswith(("0's", "0’s"), end - 1)):  # 3D, 1990s
            return None
        if style is Style.WORDS and not self._is_number(text, flat, start, end, unit, floor):
            return None
        if "." in text[start:end] and not style and not unit and self._is_label(text, flat, start):
            style, certain = Style.VERBATIM, True
        name = unit.name if unit else self.units.before(flat, start)
        meaning = figure if numeral.style is Style.VERBATIM else meaning_of(figure)
        other = None
        if style is not Style.VERBATIM and (sign := self._sign(flat, start, floor)):
            start, mark = sign
            if mark == "+":
                style |= Style.PLUS
            elif meaning != "0":
                other = meaning if start == 0 and flat[0] == "-" else None  # it may be a bullet
                meaning = "-" + meaning
            if flat[start].isalpha():
                style |= Style.SIGN_WORD
        elif flat.endswith("- ", floor, start):  # a dash, or a minus sign set apart
            other = "-" + meaning
        stop = unit.end if unit else end
        following = None if name else _NEXT_WORD.match(flat, end)
        certain = certain and not self._vague.match(flat, stop)
        unit_certain = not following or following[1] in self._common
        value = Value(Kind.NUM, meaning, name, text[start:end], figure, style, certain, other, unit_certain)
        return Found(start, end, value, stop, unit.symbol if unit else None)

    def _sign(self, flat: str, start: int, floor: int) -> tuple[int, str] | None:
        """Where the sign of the number starts, and which it is. After another number it is a range or a sum."""
        if start <= floor:
            return None
        mark, at = flat[start - 1], start - 1
        if mark == " ":
            word = word_before(flat, start).rpartition("..")[2].lstrip("(")
            at -= len(word)
            if word not in self._signs or not flat.startswith(word, at) or self._not_signs.before(flat, start):
                return None
            mark = self._signs[word]
        elif mark not in "+-" or (at and (flat[at - 1] in "-+/)" or _LETTER.match(flat, at - 1))):
            return None
        is_operator = floor and not flat[floor:at].strip() and (flat[floor - 1].isdigit() or mark == "+")
        return None if at < floor or is_operator else (at, mark)

    def _is_label(self, text: str, flat: str, start: int) -> bool:
        """Whether "7.4" names a version or a section, and so keeps its point in every language."""
        name = word_before(text, start)
        is_name = name[:1].isupper() and name.isalpha() and not name.isupper()
        is_name = is_name and not (name.istitle() and opens_sentence(text, start - len(name) - 1))
        return is_name or self._label_cues.before(flat, start)

    def _is_number(self, text: str, flat: str, start: int, end: int, unit: Unit | None, floor: int) -> bool:
        assert self._words
        word = flat[start:end]
        following = _NEXT_WORD.match(text, end)
        if text[start].isupper() and following and following[1].istitle() and not opens_sentence(text, start):
            return False  # Seven Islands
        if flat.startswith("-", end) and not unit and following:
            return False  # Trois-Rivières, two-way
        if word in self._words.articles:
            measured = unit and (unit.symbol or unit.name.startswith(SCALE) or unit.name == "°")
            closes = not following or following[1].lower() in self._common
            in_range = (
                floor and flat[floor - 1] != "." and self.units.link.fullmatch(flat, floor, start) and not following
            )
            return bool(
                measured or in_range or self._range_after.match(flat, end) or (closes and self._cued(flat, start))
            )
        if word in self._words.homonyms:
            if word_before(flat, start) in ("pour", "un", "le", "du", "au", "a") and word != "neuf" and not unit:
                return False
            counted = (
                following and following[1].lower().endswith(("s", "x")) and following[1].lower() not in self._common
            )
            return bool(unit or counted or self._range_after.match(flat, end) or self._cued(flat, start))
        return True

    def _cued(self, flat: str, start: int) -> bool:
        return self._number_cues.before(flat, start) and not self._not_signs.before(flat, start)
