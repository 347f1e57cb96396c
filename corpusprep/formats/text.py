"""Plain text documents."""

import itertools
import re
from collections.abc import Iterator

from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source

_CLOSED = re.compile(r"[.!?:…。！？][\"'”’» )]*$")
_WIDEST_WRAP = 132


def read_text(source: Source) -> Iterator[Record]:
    """The file as one document."""
    with source.text(newline=None) as file:
        text = file.read()
    chosen = source.profile.reading.lines
    yield source.document(text, _layout(text) if chosen == "auto" else Layout(chosen))


def _layout(text: str) -> Layout:
    """Hard-wrapped text has short lines, and those inside a paragraph end anywhere in a sentence."""
    lines = text[:200_000].split("\n")
    inner = [line.strip() for line, following in itertools.pairwise(lines) if line.strip() and following.strip()]
    long = sum(len(line) > _WIDEST_WRAP for line in inner)
    closed = sum(bool(_CLOSED.search(line[-9:])) for line in inner)
    return (
        Layout.PARAGRAPHS
        if long > 0.1 * len(inner) or (len(inner) >= 5 and closed > 0.7 * len(inner))
        else Layout.WRAPPED
    )
