"""Read numbers written in digits: separators, ordinals, and codes such as versions and telephone numbers."""

import re
from typing import NamedTuple

from corpusprep.normalize.context import END
from corpusprep.normalize.folding import any_of
from corpusprep.normalize.values import Style
from corpusprep.profiles import Language

_PHONE = re.compile(
    r"(?:(?:1[ .-])?\d{3}(?:\) ?|[ .-])\d{3}[.-]\d{4}|(?:1 )?\d{3} \d{3} \d{4}"
    r"|(?!\d\d0-\d\d00)\d{3}-\d{4}|0\d(?:[ .]\d\d){4})"
    r"(?!-?\d| ?[a-z]?m\b)"
)
_CODE = re.compile(r"\d++(?:(?:/\d++)++|(?::\d++)++|(?:-\d++){2,}+|-0\d++)")
_DIGITS = re.compile(r"\d{1,3}+(?: \d{3}(?!\d))++(?:[.,]\d++)?+|\d*+(?:[.,]\d++)++|\d++")
_SEPARATOR = re.compile("[^0-9]")
_DATE = re.compile(r"\d\d?\.\d\d?\.\d\d(?:\d\d)?")


class Numeral(NamedTuple):
    """Digits in a text. Unless the style is VERBATIM, `figure` has no separator but a decimal point."""

    end: int
    figure: str
    style: Style = Style(0)
    certain: bool = True


def meaning_of(figure: str) -> str:
    """The one spelling of a number.

    >>> meaning_of("02.50"), meaning_of("100"), meaning_of(".5")
    ('2.5', '100', '0.5')
    """
    whole, _, fraction = figure.partition(".")
    return f"{whole.lstrip('0') or '0'}.{fraction.rstrip('0')}".rstrip(".")


class NumeralReader:
    """The digits of one language."""

    def __init__(self, language: Language) -> None:
        self._decimal = language.decimal
        self._group = " " if language.thousands.isspace() else language.thousands
        self._known = bool(language.minus)
        self._ordinal = re.compile(any_of(language.ordinal_suffixes) + END)

    def read(self, flat: str, start: int) -> Numeral:
        """The numeral that starts at a digit, or at a decimal point."""
        match = _DIGITS.match(flat, start)
        assert match
        digits, end = match[0], match.end()
        if phone := _PHONE.match(flat, start):
            return Numeral(phone.end(), _SEPARATOR.sub("", phone[0]), Style.VERBATIM)
        if code := _CODE.match(flat, start):
            return Numeral(code.end(), code[0], Style.VERBATIM, certain=False)
        if not digits.isdigit():
            return self._separated(digits, end)
        if ordinal := self._ordinal.match(flat, end):
            return Numeral(ordinal.end(), digits, Style.ORDINAL)
        return Numeral(end, digits)

    def _separated(self, digits: str, end: int) -> Numeral:
        parts, marks = _SEPARATOR.split(digits), _SEPARATOR.findall(digits)
        last_is_decimal = marks[-1] != " " and (
            marks[-1] != marks[0] or (len(marks) == 1 and (marks[0] == self._decimal or not _are_groups(parts)))
        )
        fraction = "." + parts.pop() if last_is_decimal else ""
        decimal = marks.pop() if last_is_decimal else self._decimal
        if marks and not (len(set(marks)) == 1 and _are_groups(parts)):
            is_version = set(marks) == {"."} == {decimal if fraction else "."} and not _DATE.fullmatch(digits)
            return Numeral(end, digits, Style.VERBATIM, certain=is_version)
        figure = "".join(parts) + fraction
        if marks:  # one foreign separator could be a decimal mark, or stand between two numbers
            return Numeral(end, figure, Style.GROUPED, marks[0] == self._group or len(marks) > 1 or bool(fraction))
        if decimal == self._decimal:  # French "1,500" is often English left as it was
            return Numeral(end, figure, certain=decimal == "." or not _are_groups([*parts, fraction[1:]]))
        return Numeral(end, figure, certain=self._known and decimal == ".")


def _are_groups(parts: list[str]) -> bool:
    return 1 <= len(parts[0]) <= 3 and parts[0][0] != "0" and all(len(part) == 3 for part in parts[1:])
