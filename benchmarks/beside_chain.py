"""`build-bitext` beside the chain that it replaces: sentence-splitter, galechurch, sacremoses and OpusFilter.

The chain cannot read an archive, so it is given the documents already paired and undamaged, and that costs it nothing.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import galechurch
from beside_opusfilter import opusfilter_cost
from sacremoses import MosesTokenizer
from sentence_splitter import SentenceSplitter
from timing import CORPUSPREP, cost_of, cpu_seconds

LANGUAGES = ("en", "fr")


def chain_costs(documents: list[dict[str, str]], files: list[str]) -> dict[str, float]:
    """Write tokenized line pairs, and give the CPU seconds of each tool."""
    splitters, tokenizers = ([tool(lang) for lang in LANGUAGES] for tool in (SentenceSplitter, MosesTokenizer))
    sentences: list[list[list[str]]] = []
    pairs: list[list[str]] = []

    def split() -> None:
        for document in documents:
            texts = zip(splitters, map(document.get, LANGUAGES), strict=True)
            sentences.append([list(filter(None, splitter.split(text))) for splitter, text in texts])

    def align() -> None:
        for src, tgt in sentences:
            for bead in galechurch.align(src, tgt).beads:
                sides = src[bead.source_start : bead.source_end], tgt[bead.target_start : bead.target_end]
                pairs.extend([list(map(" ".join, sides))] if all(sides) else [])

    def tokenize() -> None:
        for side, (tokenizer, file) in enumerate(zip(tokenizers, files, strict=True)):
            lines = (tokenizer.tokenize(pair[side], escape=False, return_str=True) + "\n" for pair in pairs)
            Path(file).write_text("".join(lines), encoding="utf-8")

    steps = {"sentence-splitter": split, "galechurch": align, "sacremoses": tokenize}
    costs = {name: cpu_seconds(step) for name, step in steps.items()}
    print(f"the chain aligns {len(pairs):,} pairs")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("documents", type=Path, help="JSON Lines of the archive's documents, with en, fr and fate")
    parser.add_argument("--opusfilter", default="opusfilter", help="its command, which may be in another environment")
    args = parser.parse_args()
    documents = map(json.loads, args.documents.read_bytes().splitlines())
    usable = [document for document in documents if document.get("fate", "pair") in ("pair", "reissued")]
    with tempfile.TemporaryDirectory() as scratch:
        files = [f"{scratch}/all.{lang}" for lang in LANGUAGES]
        ours = cost_of(*CORPUSPREP, "build-bitext", args.archive, "-o", f"{scratch}/corpus", "--jobs", 1)
        costs = Counter(chain_costs(usable, files), OpusFilter=opusfilter_cost(args.opusfilter, files, scratch).cpu)
    print(", ".join(f"{name} {seconds:.1f}" for name, seconds in costs.items()), f"= {costs.total():.1f} CPU s")
    print(f"corpusprep: {ours}\n{costs.total() / ours.cpu:.1f}x its speed")


if __name__ == "__main__":
    main()
