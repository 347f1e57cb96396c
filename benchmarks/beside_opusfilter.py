"""The whole `build-bitext` command beside OpusFilter, on 250,000 mostly distinct line pairs."""

import argparse
import json
import random
import tempfile
from pathlib import Path

from filters import Pair, clean_sets
from timing import CORPUSPREP, Cost, cost_of

FILTERS = {
    "LengthFilter": {"unit": "word", "min_length": 1, "max_length": 100},
    "LengthRatioFilter": {"unit": "word", "threshold": 3},
    "LongWordFilter": {"threshold": 40},
    "HtmlTagFilter": {},
    "NonZeroNumeralsFilter": {"threshold": 0.5},
    "TerminalPunctuationFilter": {"threshold": -2},
    "CharacterScoreFilter": {"scripts": ["Latin", "Latin"], "thresholds": [1, 1]},
}


def mostly_distinct(pairs: list[Pair], count: int) -> list[Pair]:
    """The real pairs, then pairs of them joined."""
    rng = random.Random(0)
    joined = (rng.sample(pairs, 2) for _ in range(count - len(pairs)))
    return pairs + [(f"{a[0]} {b[0]}", f"{a[1]} {b[1]}") for a, b in joined]


def opusfilter_cost(command: str, files: list[str], scratch: str) -> Cost:
    """Seven filters and the removal of duplicates."""
    filtered, distinct = ([f"{file}.{step}" for file in files] for step in ("filtered", "distinct"))
    filters = [{name: settings} for name, settings in FILTERS.items()]
    steps = [
        {"type": "filter", "parameters": {"inputs": files, "outputs": filtered, "filters": filters}},
        {"type": "remove_duplicates", "parameters": {"inputs": filtered, "outputs": distinct}},
    ]
    Path(scratch, "steps.yaml").write_text(json.dumps({"common": {"output_directory": scratch}, "steps": steps}))
    return cost_of(command, f"{scratch}/steps.yaml")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds multi30k/, libreoffice-help/ and mlqe-pe/")
    parser.add_argument("--opusfilter", default="opusfilter", help="its command, which may be in another environment")
    args = parser.parse_args()
    pairs = mostly_distinct(
        [pair for lang, pairs in clean_sets(args.folder).values() if lang == "fr" for pair in pairs], 250_000
    )
    with tempfile.TemporaryDirectory() as scratch:
        files = [f"{scratch}/all.{lang}" for lang in ("en", "fr")]
        for side, file in enumerate(files):
            Path(file).write_text("".join(pair[side] + "\n" for pair in pairs), encoding="utf-8")
        ours = cost_of(*CORPUSPREP, "build-bitext", *files, "-o", f"{scratch}/corpus", "--duplicates", "exact")
        theirs = opusfilter_cost(args.opusfilter, files, scratch)
    print(f"{len(set(pairs)):,} distinct pairs\nOpusFilter: {theirs}\ncorpusprep: {ours}")
    print(f"{theirs.cpu / ours.cpu:.1f}x its speed")


if __name__ == "__main__":
    main()
