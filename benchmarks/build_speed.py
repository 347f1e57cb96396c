"""Each command on an archive of weather bulletins, or on any other input."""

import argparse
import tempfile
from pathlib import Path

from timing import CORPUSPREP, cost_of

from corpusprep import open_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, out = Path(scratch, "corpus"), Path(scratch, "out")
        print("build-bitext:", cost_of(*CORPUSPREP, "build-bitext", parser.parse_args().input, "-o", corpus))
        print(f"  {len(open_corpus(corpus).documents):,} documents, {len(open_corpus(corpus)):,} pairs", flush=True)
        for command, *options in (
            ["split", "--hard-test", "-o", out],
            ["split", "-o", out],
            ["stats"],
            ["report"],
            ["export", "--format", "moses", "-o", out],
        ):
            print(f"{' '.join([command, *options[:-2]])}:", cost_of(*CORPUSPREP, command, corpus, *options), flush=True)
    print("--help:", cost_of(*CORPUSPREP, "--help"))


if __name__ == "__main__":
    main()
