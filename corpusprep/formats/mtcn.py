"""MTCN: the discussion of a warning as it is sent to be translated (Gotti et al. 2014, figure 2)."""

import re
from datetime import datetime
from typing import NamedTuple

from corpusprep.formats.dates import utc
from corpusprep.formats.framing import Heading

_FIELD = re.compile(r"\s*+([A-Z_]{1,40}) ?= ?(.*)", re.IGNORECASE)
_SECTION = re.compile(r">> ?\d{1,3} ?>>")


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
    fields, position = {}, 0
    while field := _FIELD.match(body, position):
        fields[field[1].upper()], position = field[2].strip(), field.end()
    unnumbered, *sections = (section.strip() for section in _SECTION.split(body[position:]))
    return Mtcn(heading, fields, [unnumbered, *sections] if unnumbered else sections)
