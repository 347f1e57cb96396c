"""The aligner beside galechurch in CPU seconds, its growth with length, and its start-up."""

import argparse
import json
import random
import tempfile
from pathlib import Path

import galechurch
from filters import columns
from gold import read_sets
from timing import CORPUSPREP, cost_of, cpu_seconds

from corpusprep.align import align, align_many
from corpusprep.normalize import split_sentences


def compare(name: str, pairs: list[tuple[list[str], list[str]]]) -> None:
    ours = cpu_seconds(lambda: align_many(pairs))
    theirs = cpu_seconds(lambda: [len(galechurch.align(*pair, max_block_size=10**10).beads) for pair in pairs])
    print(f"{name}: galechurch {theirs:.1f} CPU s, corpusprep {ours:.1f}, {theirs / ours:.1f}x its speed", flush=True)


def command_cost(src: list[str], tgt: list[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        for name, lines in (("src", src), ("tgt", tgt)):
            Path(scratch, name).write_text("\n".join(lines), encoding="utf-8")
        return str(cost_of(*CORPUSPREP, "align", Path(scratch, "src"), Path(scratch, "tgt")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path, help="a folder of gold sets")
    parser.add_argument("help_table", type=Path, help="LibreOffice's help as a TSV with en and fr")
    parser.add_argument("documents", type=Path, help="JSON Lines of weather documents, with en and fr")
    args = parser.parse_args()
    pairs = [pair for gold in read_sets(args.gold) for pair in gold.pairs]
    src, tgt = ([sentence for pair in pairs for sentence in pair[side]] for side in (0, 1))
    paragraphs = columns(args.help_table, "en", "fr")
    while len(src) < 200_000:
        for en, fr in paragraphs:
            src += split_sentences(en, "en")
            tgt += split_sentences(fr, "fr")
            if 20_000 <= len(src) < 20_020 or len(src) >= 200_000:
                pairs.append((src[:], tgt[:]))
                if len(src) >= 200_000:
                    break
        random.Random(len(src)).shuffle(paragraphs)
    align(["Warm up."], ["Échauffement."] * 99)
    print("two sentences, whole command:", command_cost(src[:2], tgt[:2]))
    for long in pairs[-2:]:
        print(f"{len(long[0]):,} sentences, whole command:", command_cost(*long), flush=True)
    compare(f"one pair of {len(pairs[-2][0]):,} sentences", pairs[-2:-1])
    rows = map(json.loads, args.documents.read_bytes().splitlines())
    short = [tuple(split_sentences(row[lang], lang, "weather") for lang in ("en", "fr")) for row in rows]
    compare(f"{len(short):,} short documents", short)


if __name__ == "__main__":
    main()
