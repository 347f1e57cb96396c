"""MTCN: the discussion of a warning as it is sent to be translated (Gotti et al. 2014, figure 2)."""

import re
from datetime import datetime
from typing import NamedTuple

from corpusprep.formats.dates import utc
from corpusprep.formats.framing import Heading, bulletins

_FIELD = re.compile(r"\s*+([A-Z_]{1,40}) ?= ?(.*)", re.IGNORECASE)
_SECTION = re.compile(r">> ?\d{1,3} ?>>")
_NEXT_SECTION = re.compile(rf"(?:\s*+{_SECTION.pattern})++")
_OPENING = re.compile(r"[\s\x00-\x1f]*+(?:(?:ZCZC[ \d]*|\d{3,5})\s++)?MTCN\d\d +[A-Z]{4} +\d{6}", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x08\r\x0e-\x1f]")


class Mtcn(NamedTuple):
    """The fields and the numbered sections of an MTCN. Its two languages have the same fields."""

    heading: Heading
    fields: dict[str, str]
    sections: list[str]

    @property
    def product(self) -> str:
        """Such as WW for a warning."""
        return self.fields.get("HEADER", "WW").upper()

    @property
    def issued(self) -> datetime | None:
        """The time of issue."""
        return utc(self.fields.get("OMNI_ISSUETIME"))

    @property
    def identifier(self) -> str:
        """What the two languages share, and no other warning."""
        field, heading = self.fields.get, self.heading
        time = field("OMNI_ISSUETIME", heading.time)
        parts = ["MTCN", self.product, field("AREA", ""), field("COVERAGE", ""), field("OFFICE", heading.office), time]
        return " ".join([*parts, heading.amendment]).upper().rstrip()

    @property
    def text(self) -> str:
        """The sections, as paragraphs."""
        return "\n\n".join(filter(None, self.sections))


def parse_mtcn(heading: Heading, body: str) -> Mtcn:
    """
    >>> parse_mtcn(Heading("MTCN", "01", "CWWG", "221130", ""), "AREA=75\\n\\n>>1>>\\nSNOW.\\n>>2>> WIND.")[1:]
    ({'AREA': '75'}, ['SNOW.', 'WIND.'])
    """
    fields, position = _fields(body)
    unnumbered, *sections = (section.strip() for section in _SECTION.split(body[position:]))
    return Mtcn(heading, fields, [unnumbered, *sections] if unnumbered else sections)


def is_mtcn(text: str) -> bool:
    """Whether the text opens with the heading of an MTCN."""
    return bool(_OPENING.match(text))


def framed_sections(text: str) -> list[str]:
    """One or several bulletins, cut so that every second piece is the text of a section, and the rest is its frame.

    >>> framed_sections("MTCN01 CWWG 221130\\nAREA=75\\n\\n>>1>>\\nSNOW.\\n>>2>> WIND.\\nEND/AB")
    ['MTCN01 CWWG 221130\\nAREA=75\\n\\n>>1>>\\n', 'SNOW.', '\\n>>2>> ', 'WIND.', '\\nEND/AB']
    """
    text = _CONTROLS.sub("", re.sub("\r+\n?|\x03", "\n", text))
    pieces, position = list[str](), 0
    for _, heading, body, _ in bulletins([text]):
        at = text.index(body, position) + _fields(body)[1] if heading else position
        for section in filter(None, parse_mtcn(heading, body).sections if heading else body.split("\n")):
            start = text.index(section, mark.end() if heading and (mark := _NEXT_SECTION.match(text, at)) else at)
            pieces += (text[position:start], section)
            at = position = start + len(section)
    return [*pieces, text[position:]]


def _fields(body: str) -> tuple[dict[str, str], int]:
    """The fields, and where they end."""
    fields, position = {}, 0
    while field := _FIELD.match(body, position):
        fields[field[1].upper()], position = field[2].strip(), field.end()
    return fields, position
