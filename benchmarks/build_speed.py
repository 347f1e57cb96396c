"""Each command that makes or takes a corpus, on an archive of weather bulletins or on any other input."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from timing import CORPUSPREP, cost_of

from corpusprep.formats.file_names import LEDGER

COMMANDS = {
    "split": "split CORPUS -o OUT/split",
    "split --hard-test": "split CORPUS --hard-test -o OUT/split",
    "split --reuse": "split CORPUS --reuse OUT/split -o OUT/split",
    "stats": "stats CORPUS",
    "report": "report CORPUS",
    **{f"export {name}": f"export CORPUS --format {name} -o OUT/export" for name in ("moses", "tsv", "jsonl", "tmx")},
}


def megabytes(path: Path) -> str:
    return f"{sum(file.stat().st_size for file in [path, *path.rglob('*')] if file.is_file()) / 1e6:,.0f} MB"


def time_build(source: Path, corpus: Path, jobs: int | None, *options: str) -> None:
    cost = cost_of(*CORPUSPREP, "build-bitext", source, "-o", corpus, *(["--jobs", jobs] if jobs else []), *options)
    # In a process of its own, since a child's peak memory starts from its parent's.
    total = json.loads(subprocess.check_output([*CORPUSPREP, "stats", corpus, "--json"]))[-1]
    print(f"{' '.join(['build-bitext', *options])}, {megabytes(source)}: {cost}")
    print("  {documents:,} documents, {pairs:,} pairs, {distinct_pairs:,} distinct once serialized".format(**total))
    print(f"  {megabytes(corpus)}, of which the ledger is {megabytes(corpus / LEDGER)}", flush=True)


def time_other_commands(corpus: Path, names: Iterable[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            words = [
                str(corpus) if word == "CORPUS" else word.replace("OUT", scratch) for word in COMMANDS[name].split()
            ]
            print(f"{name}: {cost_of(*CORPUSPREP, *words)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only-build", action="store_true")
    parser.add_argument("--append", type=Path, metavar="DAY", help="more input, to append at the end")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        time_build(args.input, corpus := Path(scratch, "corpus"), args.jobs)
        if not args.only_build:
            time_other_commands(corpus, COMMANDS)
            print("--help:", cost_of(*CORPUSPREP, "--help"))
        if args.append:
            time_build(args.append, corpus, args.jobs, "--append")


if __name__ == "__main__":
    main()
