"""What changed between two texts, word by word."""

import re
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Indel

from corpusprep.normalize.folding import plain

_WORD = re.compile(r"\w+(?:[.,:]\d+)*\s*|\W\s*")


class Piece(NamedTuple):
    """A run of words in the old text and in the new. `start` counts the old text's words before it."""

    changed: bool
    old: str
    new: str
    start: int


def differences(old: str, new: str, loosely: bool = False) -> list[Piece]:
    """Both texts whole, in runs that stay and runs that change. `loosely` ignores case and accents.

    >>> [(piece.old, piece.new) for piece in differences("Neige forte ce soir.", "Pluie ce soir.")]
    [('Neige forte ', 'Pluie '), ('ce soir.', 'ce soir.')]
    """
    before, after = _WORD.findall(old), _WORD.findall(new)
    keys = ([(plain(word) if loosely else word).strip() for word in words] for words in (before, after))
    pieces = []
    for changed, group in groupby(Indel.opcodes(*keys), lambda step: step.tag != "equal"):
        steps = list(group)
        start, end = steps[0].src_start, steps[-1].src_end
        pieces.append(
            Piece(changed, "".join(before[start:end]), "".join(after[steps[0].dest_start : steps[-1].dest_end]), start)
        )
    return pieces
