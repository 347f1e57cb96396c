"""How many clean pairs the default filters keep, and how many planted faults they catch."""

import argparse
import gzip
import lzma
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from corpusprep import build_bitext

Pair = tuple[str, str]
FAULTS_OF_EACH = 300
NUMBER = re.compile(r"\b\d+\b")


def lines(path: Path) -> list[str]:
    opener = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
    with opener(path, "rt", encoding="utf-8", newline="\n") as file:
        return file.read().removesuffix("\n").split("\n")


def columns(path: Path, *names: str) -> list[Pair]:
    header, *rows = (line.split("\t") for line in lines(path))
    return [tuple(row[header.index(name)] for name in names) for row in rows]


def clean_sets(folder: Path) -> dict[str, tuple[str, list[Pair]]]:
    """Each set's target language and pairs. The source is English."""
    captions = zip(lines(folder / "multi30k/train.en.gz"), lines(folder / "multi30k/train.fr.gz"), strict=True)
    help_files = ("train.tsv.xz", "stream.tsv")
    return {
        "LibreOffice": (
            "fr",
            [pair for name in help_files for pair in columns(folder / "libreoffice-help" / name, "en", "fr")],
        ),
        "Multi30k": ("fr", list(captions)),
        "MLQE-PE": ("de", columns(folder / "mlqe-pe/en-de-train.tsv", "src", "pe")),
    }


def reasons(pairs: list[Pair], tgt: str, settings: dict | None = None) -> list[str | None]:
    """For each pair, why it is left out."""
    with tempfile.TemporaryDirectory() as scratch:
        for side, lang in enumerate(("en", tgt)):
            Path(scratch, f"pairs.{lang}").write_text("".join(pair[side] + "\n" for pair in pairs), encoding="utf-8")
        corpus = build_bitext(scratch, Path(scratch, "corpus"), tgt=tgt, settings=settings)
        found = {int(row["origin"].split()[-1]): row["reason"] for row in corpus.rejects.to_pylist()}
    return [found.get(line) for line in range(1, len(pairs) + 1)]


def faults(pairs: list[Pair], foreign: list[str], rng: random.Random) -> dict[str, list[Pair]]:
    """A foreign target is the closest in length of twenty, so that the length ratio does not give it away."""

    def some(pairs: list[Pair]) -> list[Pair]:
        return rng.sample(pairs, min(FAULTS_OF_EACH, len(pairs)))

    def changed(text: str) -> str:
        number = rng.choice(list(NUMBER.finditer(text)))
        return f"{text[: number.start()]}{int(number[0]) + rng.randint(1, 9)}{text[number.end() :]}"

    def stranger(text: str) -> str:
        return min(rng.sample(foreign, 20), key=lambda other: abs(len(other) - len(text)))

    sentences = [pair for pair in pairs if len(pair[0].split()) >= 5]
    with_numbers = [(src, tgt) for src, tgt in pairs if NUMBER.search(src) and NUMBER.search(tgt)]
    return {
        "untranslated": [(src, src) for src, _ in some(pairs)],
        "wrong language": [(src, stranger(tgt)) for src, tgt in some(sentences)],
        "English for the target": [
            (src, other) for (src, _), (other, _) in zip(some(sentences), some(sentences), strict=True)
        ],
        "changed number": [(src, changed(tgt)) for src, tgt in some(with_numbers)],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds multi30k/, libreoffice-help/ and mlqe-pe/")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    sets, rng = clean_sets(args.folder), random.Random(args.seed)
    for name, (lang, pairs) in sets.items():
        foreign = [
            tgt for other, others in sets.values() if other != lang for _, tgt in others if len(tgt.split()) >= 5
        ]
        planted = faults(pairs, foreign, rng)
        found = iter(reasons([*pairs, *(pair for some in planted.values() for pair in some)], lang))
        dropped = Counter(next(found) for _ in pairs)
        print(
            f"{name}: kept {dropped.pop(None) / len(pairs):.2%} of {len(pairs):,} clean pairs; dropped {dict(dropped)}"
        )
        for fault, some in planted.items():
            print(f"  {fault}: caught {sum(bool(next(found)) for _ in some) / len(some):.1%} of {len(some)}")
        count = len(pairs) // 10
        shuffled = [
            (src, tgt) for (src, _), (_, tgt) in zip(rng.sample(pairs, count), rng.sample(pairs, count), strict=True)
        ]
        others_off = ["untranslated", "length-ratio", "wrong-language", "value-conflict", "no-words"]
        low = [
            reason == "low-score"
            for reason in reasons(pairs + shuffled, lang, {"filters": {"min_score": 0.5, "off": others_off}})
        ]
        print(f"  --min-score 0.5 alone: caught {sum(low[-count:]) / count:.1%} of shuffled pairs,", end=" ")
        print(f"dropped {sum(low[:-count]) / len(pairs):.2%} of the clean ones")


if __name__ == "__main__":
    main()
