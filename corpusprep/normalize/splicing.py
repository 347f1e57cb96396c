"""Replace stretches of a text."""

from collections.abc import Iterable
from typing import TypeAlias

#: Where a stretch starts and ends, and what replaces it.
Edit: TypeAlias = tuple[int, int, str]


def spliced(text: str, edits: Iterable[Edit]) -> str:
    """The text with the edits made. They must be in order, and not overlap.

    >>> spliced("5 cm by noon", [(0, 1, "ten"), (8, 12, "6")])
    'ten cm by 6'
    """
    pieces: list[str] = []
    position = 0
    for start, end, new in edits:
        pieces += (text[position:start], new)
        position = end
    return "".join(pieces) + text[position:]
