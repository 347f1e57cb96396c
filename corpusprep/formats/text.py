"""Plain text documents."""

import re
from collections.abc import Iterator
from itertools import pairwise

from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source

_CLOSED = re.compile(r"[.!?:…。！？][\"'”’» )]*$")
_CLOSER = re.compile("[.!?。！？]")
_WIDEST_WRAP = 132


def read_text(source: Source) -> Iterator[Record]:
    """The file as one document."""
    text, chosen = source.whole(), source.profile.reading.lines
    yield source.document(text, _layout(text) if chosen == "auto" else Layout(chosen))


def _layout(text: str) -> Layout:
    """Hard-wrapped text has short, full lines, and those inside a paragraph end anywhere in a sentence."""
    lines = [line.strip() for line in text[:200_000].split("\n")]
    inner = [(line, following) for line, following in pairwise(lines) if line and following]
    width = max(map(len, lines))
    long = sum(len(line) > _WIDEST_WRAP for line, _ in inner)
    ended = sum(
        bool(_CLOSED.search(line[-9:]))
        or (len(line) + len(following.split()[0]) < width and not following[0].islower())
        for line, following in inner
    )
    has_no_sentences = len(inner) >= 2 and not _CLOSER.search(text)
    is_wrapped = long <= 0.1 * len(inner) and not has_no_sentences and (len(inner) < 3 or ended <= 0.7 * len(inner))
    return Layout.WRAPPED if is_wrapped else Layout.PARAGRAPHS
