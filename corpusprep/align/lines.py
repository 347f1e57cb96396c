"""Align two texts that have a sentence on each line, and blank lines between paragraphs."""

from collections.abc import Sequence
from itertools import groupby

from corpusprep.align.beads import Bead
from corpusprep.align.documents import Dictionary, Paragraphs, align


def align_lines(
    src: Sequence[str], tgt: Sequence[str], *, languages: tuple[str, str] | None = None, dictionary: Dictionary = ()
) -> list[Bead]:
    """Beads of line numbers from 0. Blank lines are in no bead.

    >>> [bead[:2] for bead in align_lines(["Snow at 6.", "", "Low 3."], ["Neige à 6.", "", "", "Minimum 3."])]
    [((0,), (0,)), ((2,), (3,))]
    """
    documents = [
        Paragraphs(list(run) for filled, run in groupby(lines, lambda line: bool(line.strip())) if filled)
        for lines in (src, tgt)
    ]
    src_line, tgt_line = (
        [number for number, line in enumerate(lines) if line.strip()].__getitem__ for lines in (src, tgt)
    )
    beads = align(documents[0], documents[1], languages=languages, dictionary=dictionary)
    return [Bead(tuple(map(src_line, bead.src)), tuple(map(tgt_line, bead.tgt)), bead.score) for bead in beads]
