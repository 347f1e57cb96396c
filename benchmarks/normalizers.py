"""The normalizers beside sentence-splitter and sacremoses; their import time; and hostile input."""

import argparse
import subprocess
import sys
from functools import partial
from pathlib import Path

from filters import clean_sets
from sacremoses import MosesTokenizer
from sentence_splitter import SentenceSplitter
from timing import cpu_seconds

from corpusprep import normalize

RUNS = [
    "1",
    ".",
    " ",
    "1.",
    "1,",
    "1 ",
    "1-",
    "a",
    "a.",
    "A. ",
    "a-",
    "a@",
    "(",
    "-",
    "\n",
    "a\n",
    "one ",
    "www.",
    "Ã©",
    "'",
    "%1",
    "END",
    "hail ",
]
PROSE = "Snow, 10-15 cm, near Ste. Agathe by 4:30 p.m. Monday. "
IMPORT = "import time; t = time.perf_counter(); import corpusprep.normalize; print(time.perf_counter() - t)"


def beside_peers(paragraphs: list[str], lang: str) -> None:
    splitter, moses = SentenceSplitter(lang), MosesTokenizer(lang)
    theirs = cpu_seconds(lambda: [moses.tokenize(s, escape=False) for text in paragraphs for s in splitter.split(text)])
    ours = cpu_seconds(
        lambda: [normalize.tokenize(s, lang) for text in paragraphs for s in normalize.split_sentences(text, lang)]
    )
    serializing = cpu_seconds(lambda: [normalize.serialize(text, lang) for text in paragraphs])
    print(
        f"{lang}, {len(paragraphs):,} distinct texts: peers {theirs:.2f} s, ours {ours:.2f} s, {theirs / ours:.1f}x;",
        end=" ",
    )
    print(f"serialize {serializing:.2f} s")


def hostile_input(size: int) -> None:
    """Linear time shows as a growth of about 10 for ten times the text."""
    functions = {
        name: partial(getattr(normalize, name), lang="en", profile="weather")
        for name in ("split_sentences", "tokenize", "serialize", "protect", "repair")
    }
    for name, function in {"clean": normalize.clean, **functions}.items():
        function(PROSE + "Ã© END")
        costs = {
            run: [
                cpu_seconds(partial(function, "x " + run * (length // len(run)) + "x")) for length in (size // 10, size)
            ]
            for run in [*RUNS, PROSE]
        }
        slowest = max(costs, key=lambda run: costs[run][1])
        growth, run = max((large / max(small, 0.02), run) for run, (small, large) in costs.items())
        print(
            f"{name}: prose {costs[PROSE][1]:.1f} s; slowest {slowest!r} {costs[slowest][1]:.1f} s;",
            end=" ",
        )
        print(f"worst growth {growth:.0f} ({run!r})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds multi30k/, libreoffice-help/ and mlqe-pe/")
    parser.add_argument("--size", type=int, default=10_000_000, help="of each hostile line")
    args = parser.parse_args()
    seconds = sorted(float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(9))
    print(f"import: {seconds[4]:.3f} s at the median")
    pairs = [pair for lang, pairs in clean_sets(args.folder).values() if lang == "fr" for pair in pairs]
    for side, lang in enumerate(("en", "fr")):
        beside_peers(list(dict.fromkeys(pair[side] for pair in pairs)), lang)
    hostile_input(args.size)


if __name__ == "__main__":
    main()
