"""Fit the aligner's weights on gold alignments, and print them for `corpusprep/align/weights.py`.

With --hold-out, the named set takes no part in the fit, which shows whether the gain carries over.
"""

import argparse
from pathlib import Path

import numpy as np
from gold import GoldSet, read_sets

from corpusprep.align.passes import learn
from corpusprep.align.sides import Side
from corpusprep.align.weights import Weights

SHARES = {"focus", "reach", "cognate", "near_cognate", "least_miss", "number_miss", "confident", "discount"}
CHILDREN, PARENTS = 16, 5
STAY_CLOSE = 0.0004  # four small sets cannot pin down every weight


def measure(gold: GoldSet, sides: tuple[Side, Side], weights: Weights) -> tuple[float, float]:
    """F1, and a Brier score, which also rewards honest probabilities."""
    documents = learn(*sides, weights=weights)[1].lists()
    brier = sum(
        2 * bead.score * (bead[:2] in right) - bead.score**2
        for beads, right in zip(documents, gold.beads, strict=True)
        for bead in beads
    )
    return gold.f1([[bead[:2] for bead in beads] for beads in documents]), brier / sum(map(len, gold.beads))


def moved(steps: np.ndarray) -> Weights:
    """The present weights, each moved by a factor; shares move by their odds."""
    factors = dict(zip(Weights._fields, np.exp(steps).tolist(), strict=True))
    return Weights(
        **{
            name: value * factors[name] / (1 - value + value * factors[name] if name in SHARES else 1)
            for name, value in Weights()._asdict().items()
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of gold sets")
    parser.add_argument("--hold-out", default="")
    parser.add_argument("--generations", type=int, default=35)
    args = parser.parse_args()
    sets = [(gold, tuple(map(Side.of, zip(*gold.pairs, strict=True)))) for gold in read_sets(args.folder)]
    fitted = [entry for entry in sets if entry[0].name != args.hold_out]

    def report(weights: Weights) -> None:
        print(*(f"{gold.name} {measure(gold, sides, weights)[0]:.4f}" for gold, sides in sets), flush=True)

    def objective(steps: np.ndarray) -> float:
        return np.mean([measure(*entry, moved(steps)) for entry in fitted]) - STAY_CLOSE * steps @ steps

    random, centre = np.random.default_rng(0), np.zeros(len(Weights._fields))
    report(Weights())
    for size in np.geomspace(0.3, 0.12, args.generations):
        half = random.normal(0, size, (CHILDREN // 2, len(centre)))
        centre = np.mean(sorted([*(centre + half), *(centre - half)], key=objective)[-PARENTS:], axis=0)
    report(moved(centre))
    print(*(f"{name} = {value:.3g}" for name, value in moved(centre)._asdict().items()), sep="\n")


if __name__ == "__main__":
    main()
