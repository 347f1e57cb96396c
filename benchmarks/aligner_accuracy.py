"""Strict F1 beside NLTK's and galechurch's Gale-Church aligners, and what the scores are worth."""

import argparse
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean

import galechurch
from gold import Link, read_sets
from nltk.translate.gale_church import align_blocks

from corpusprep.align import align_many


def by_galechurch(src: list[str], tgt: list[str]) -> list[Link]:
    return [
        (tuple(range(bead.source_start, bead.source_end)), tuple(range(bead.target_start, bead.target_end)))
        for bead in galechurch.align(src, tgt).beads
    ]


def by_nltk(src: list[str], tgt: list[str]) -> list[Link]:
    """NLTK gives links between sentences; sources with the same targets are one bead."""
    targets, sources = defaultdict(list), defaultdict(list)
    for i, j in align_blocks([len(text) for text in src], [len(text) for text in tgt]):
        targets[i].append(j)
    for i, linked in sorted(targets.items()):
        sources[tuple(sorted(linked))].append(i)
    return [(tuple(rows), columns) for columns, rows in sources.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of gold sets")
    scored, wanted = [], 0
    for gold in read_sets(parser.parse_args().folder):
        documents = align_many(gold.pairs)
        figures = {
            "corpusprep": gold.f1([[bead[:2] for bead in beads] for beads in documents]),
            "galechurch": gold.f1([by_galechurch(*pair) for pair in gold.pairs]),
            "NLTK": gold.f1([by_nltk(*pair) for pair in gold.pairs]),
        }
        print(gold.name, *(f"{name} {f1:.3f}" for name, f1 in figures.items()))
        for beads, right in zip(documents, gold.beads, strict=True):
            scored += [(bead.score, bead[:2] in right) for bead in beads if bead.src and bead.tgt]
            wanted += sum(map(all, right))
    for least in (0, 0.5, 0.7, 0.9, 0.95, 0.99):
        kept = [right for score, right in scored if score >= least]
        print(f"score >= {least}: precision {mean(kept):.3f}, recall {sum(kept) / wanted:.3f}")
    for low, high in pairwise((0, 0.5, 0.7, 0.85, 0.95, 1.01)):
        scores, rights = zip(*((score, right) for score, right in scored if low <= score < high), strict=True)
        print(f"{len(scores)} beads score {mean(scores):.3f} on average, and {mean(rights):.3f} of them are right")


if __name__ == "__main__":
    main()
