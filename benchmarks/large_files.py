"""`build-bitext` on inputs of other shapes than an archive: distinct line pairs, one TMX, one concatenated file."""

import argparse
import random
import re
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path

from build_speed import time_build, time_other_commands
from filters import Pair, clean_sets

from corpusprep.formats.lines import write_lines
from corpusprep.formats.tmx import write_tmx

LANGUAGES = ("en", "fr")
TMX_UNIT_BYTES = 465  # about


def distinct_rows(folder: Path) -> Iterator[dict[str, object]]:
    """Real pairs joined two by two, so that hardly a sentence comes twice."""
    pairs: list[Pair] = sorted({pair for lang, pairs in clean_sets(folder).values() if lang == "fr" for pair in pairs})
    rng, issued = random.Random(0), datetime(2020, 1, 1, tzinfo=UTC)
    for shift in count(1):
        for index in rng.sample(range(len(pairs)), len(pairs)):
            src, tgt = map(" ".join, zip(pairs[index], pairs[(index + 997 * shift) % len(pairs)], strict=True))
            yield {"src": src, "tgt": tgt, "issued": issued, "collection": "memory", "origin": f"project {shift}"}


def write_concatenated(archive: Path, path: Path, size: int) -> None:
    """The archive's files end to end, and then again with other years, so that no bulletin is a copy."""
    files = sorted(file for file in archive.rglob("*") if file.is_file())
    with path.open("wb") as output:
        for shift, file in ((shift, file) for shift in (0, -20, -40, -60) for file in files):
            years = re.split(rb"(?<=[A-Z] )(20\d\d)(?=\.\r*\n)", file.read_bytes())
            years[1::2] = [b"%d" % (int(year) + shift) for year in years[1::2]]
            if output.write(b"".join(years)) and output.tell() >= size:
                return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=["pairs", "tmx", "concatenated"])
    parser.add_argument(
        "data", type=Path, help="a folder of bulletins; or one with multi30k/, libreoffice-help/, mlqe-pe/"
    )
    parser.add_argument("--scale", type=float, default=1, help="a share of a million pairs, or of a gigabyte")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "input")).mkdir()
        if args.shape == "pairs":
            write_lines(islice(distinct_rows(args.data), int(1e6 * args.scale)), LANGUAGES, folder / "all")
        elif args.shape == "tmx":
            rows = islice(distinct_rows(args.data), int(1e9 * args.scale / TMX_UNIT_BYTES))
            write_tmx(rows, LANGUAGES, folder / "all.tmx")
        else:
            write_concatenated(args.data, folder / "all.txt", int(1e9 * args.scale))
        time_build(folder, corpus := Path(scratch, "corpus"), args.jobs)
        time_other_commands(corpus, ["split", "stats"])


if __name__ == "__main__":
    main()
