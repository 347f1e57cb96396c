"""Build LibreOffice's help pages as they are, and with their names scrambled.

Paragraphs with the same `id` translate each other, which gives the right answer.
"""

import argparse
import random
import re
import shutil
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from lxml import html

from corpusprep import build_bitext


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)


def paragraphs(page: Path) -> dict[tuple[str, int], str]:
    """The letters of each paragraph, by the last id that the page has only once, and how far after it it stands."""
    blocks = html.parse(page).xpath("//div[@id='DisplayArea']//*[self::p or self::pre or starts-with(name(), 'h')]")
    counts, found, key = Counter(block.get("id") for block in blocks), {}, ("", 0)
    for block in blocks:
        key = (block.get("id"), 0) if block.get("id") and counts[block.get("id")] == 1 else (key[0], key[1] + 1)
        found[key] = letters(block.text_content())
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="usr/share/libreoffice/help, with en-US/ and the other language")
    parser.add_argument("--tgt", default="fr", help="the other language's folder")
    args = parser.parse_args()
    folders = [args.folder / "en-US", args.folder / args.tgt]
    names = [page.relative_to(folders[0]) for page in sorted(folders[0].glob("text/**/*.html"))]
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        corpus = build_bitext(folders, Path(scratch, "named"), tgt=args.tgt)
        print(f"{len(names):,} pages, {len(corpus):,} rows in {time.perf_counter() - start:.1f} s")
        rows = defaultdict(list)
        for row in corpus.bitext.select(["origin", "src", "tgt"]).to_pylist():
            rows[row["origin"]].append((letters(row["src"]), letters(row["tgt"])))
        right = covered = wanted = 0
        for name in names:
            src, tgt = (paragraphs(folder / name) for folder in folders)
            twins = [(text, tgt[key]) for key, text in src.items() if key in tgt]
            translated = [(a, b) for a, b in twins if a != b]
            found = rows[f"en-US/{name}"]
            right += sum(any(s in a and t in b for a, b in twins) for s, t in found)
            for a, b in translated:
                inside = {(s, t) for s, t in found if s in a and t in b}
                covered += min(len(a), sum(len(s) * a.count(s) for s in {s for s, _ in inside} if s))
                wanted += len(a)
        print(f"rows within a pair of paragraphs: {right / len(corpus):.2%}; text covered: {covered / wanted:.2%}")

        real: dict[str, Path] = {}
        Path(scratch, "heap").mkdir()
        pages = [(folder, name) for folder in folders for name in names]
        for number, (folder, name) in enumerate(random.Random(0).sample(pages, len(pages))):
            real[f"heap/{number}.html"] = name
            shutil.copy(folder / name, Path(scratch, f"heap/{number}.html"))
        start = time.perf_counter()
        corpus = build_bitext(
            Path(scratch, "heap"), Path(scratch, "heaped"), tgt=args.tgt, settings={"pairing": {"by": "content"}}
        )
        pairs = {
            (row["origin"], row["meta"][-1]["value"]) for row in corpus.bitext.select(["origin", "meta"]).to_pylist()
        }
        found = sum(real[src] == real[tgt] for src, tgt in pairs)
        print(
            f"names scrambled: {found / len(names):.2%} of the pages paired rightly, {len(pairs) - found} wrongly,",
            end=" ",
        )
        print(f"in {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
