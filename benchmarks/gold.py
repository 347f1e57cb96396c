"""Gold alignments, and the strict F1 that Vecalign and Bertalign report.

A set is a folder of NNN.src and NNN.tgt (a sentence a line) and NNN.gold (a bead a line: source indices, a tab,
target indices).
"""

from dataclasses import dataclass
from pathlib import Path

Link = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True)
class GoldSet:
    name: str
    pairs: list[tuple[list[str], list[str]]]
    beads: list[set[Link]]

    def f1(self, predicted: list[list[Link]]) -> float:
        """Precision over all proposed beads, and recall over the gold beads that have both sides."""
        right = proposed = found = wanted = 0
        for gold, beads in zip(self.beads, predicted, strict=True):
            right += len(gold.intersection(beads))
            proposed += len(beads)
            found += sum(map(all, gold.intersection(beads)))
            wanted += sum(map(all, gold))
        precision, recall = right / proposed, found / wanted
        return 2 * precision * recall / (precision + recall or 1)


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def read_sets(folder: Path) -> list[GoldSet]:
    sets = []
    for path in sorted(folder.iterdir()):
        files = sorted(path.glob("*.gold"))
        pairs = [(read_lines(file.with_suffix(".src")), read_lines(file.with_suffix(".tgt"))) for file in files]
        beads = [{_link(line) for line in read_lines(file) if line.strip()} for file in files]
        sets.append(GoldSet(path.name, pairs, beads))
    return sets


def _link(line: str) -> Link:
    src, tgt = (tuple(sorted(int(index) for index in side.split(",") if index.strip())) for side in line.split("\t"))
    return src, tgt
