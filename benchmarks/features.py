"""Each format, option and public function of the corpus side, on a small input and on ten times as much."""

import argparse
import json
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path

import pandas as pd
from filters import Pair
from large_files import LANGUAGES, distinct_rows
from timing import CORPUSPREP, cost_of, cpu_seconds

from corpusprep import build_bitext, corpus_stats, export_corpus, normalize, split_corpus, write_report
from corpusprep.align import align, align_many, align_words
from corpusprep.gazetteer import harvest
from corpusprep.restore import Restorer, Speller, train_restorer

Job = tuple[str, Callable[[], object]]
PARAGRAPHS = 40  # in a document
MARKUP = {
    "txt": lambda texts: "\n\n".join(texts),
    "md": lambda texts: "\n\n".join(texts),
    "html": lambda texts: "<html>" + "".join(f"<p>{escape(text)}</p>" for text in texts),
    "docx": lambda texts: "<d>" + "".join(f"<p><t>{escape(text)}</t></p>" for text in texts) + "</d>",
}
FILTERS = {"duplicates": "near", "min_score": 0.5, "max_words": 50}


def documents(pairs: list[Pair]) -> list[tuple[tuple[str, ...], ...]]:
    return [tuple(zip(*pairs[start : start + PARAGRAPHS], strict=True)) for start in range(0, len(pairs), PARAGRAPHS)]


def write_inputs(pairs: list[Pair], folder: Path) -> None:
    table = pd.DataFrame(pairs, columns=LANGUAGES)
    table.to_csv(folder / "csv.csv", index=False)
    table.to_parquet(folder / "parquet.parquet")
    table.to_json(folder / "json.json", orient="records")
    units = (f"<trans-unit><source>{escape(en)}</source><target>{escape(fr)}</target></trans-unit>" for en, fr in pairs)
    (folder / "xliff.xlf").write_text(f"<xliff>{''.join(units)}</xliff>", encoding="utf-8")
    quoted = partial(json.dumps, ensure_ascii=False)
    entries = (f"msgid {quoted(en)}\nmsgstr {quoted(fr)}\n\n" for en, fr in pairs)
    (folder / "po.po").write_text("".join(entries), encoding="utf-8")
    for suffix, markup in MARKUP.items():
        (folder / suffix).mkdir()
        for number, sides in enumerate(documents(pairs)):
            for lang, texts in zip(LANGUAGES, sides, strict=True):
                path = folder / suffix / f"{number}.{lang}.{suffix}"
                if suffix == "docx":
                    with zipfile.ZipFile(path, "w") as package:
                        package.writestr("word/document.xml", markup(texts))
                else:
                    path.write_text(markup(texts), encoding="utf-8")


def corpus_jobs(pairs: list[Pair], folder: Path) -> Iterator[Job]:
    write_inputs(pairs, folder)
    corpus, build = folder / "corpus", partial(build_bitext, output=folder / "other", jobs=1)
    yield "build csv", partial(build, folder / "csv.csv", output=corpus)
    for name in ("moses", "tsv", "jsonl", "tmx", "xlsx"):
        yield f"export {name}", partial(export_corpus, corpus, folder / f"{name}.{name}", name)
    for name in ("moses", "tsv", "jsonl", "json", "parquet", "xlsx", "tmx", "xliff", "po", *MARKUP):
        yield f"build {name}", partial(build, [*folder.glob(f"{name}.*"), *folder.glob(name)])
    yield "build zip", partial(build, shutil.make_archive(str(folder / "zip"), "zip", folder / "txt"))
    yield "--pair-by content", partial(build, folder / "txt", settings={"pairing": {"by": "content"}})
    for name, value in FILTERS.items():
        yield f"--{name.replace('_', '-')}", partial(build, folder / "csv.csv", settings={"filters": {name: value}})
    yield "split", partial(split_corpus, corpus, folder / "split")
    yield "--exclude", partial(build, folder / "csv.csv", settings={"filters": {"exclude": [str(folder / "split")]}})
    yield "stats", partial(corpus_stats, corpus)
    yield "report", partial(write_report, corpus)


def text_jobs(pairs: list[Pair], folder: Path) -> Iterator[Job]:
    def each(function: Callable[..., object], texts: list, *more: object) -> Callable[[], object]:
        return lambda: [function(text, *more) for text in texts]

    english, french = map(list, zip(*pairs, strict=True))
    yield "clean", each(normalize.clean, french)
    for name in ("split_sentences", "tokenize", "serialize", "protect", "explain", "repair"):
        yield name, each(getattr(normalize, name), french, "fr")
    sides = [(normalize.serialize(en, "en"), normalize.serialize(fr, "fr")) for en, fr in pairs]
    yield "compare_values", each(lambda pair: normalize.compare_values(*pair), sides)
    yield "deserialize", each(lambda pair: normalize.deserialize(pair[1].text, pair[1].values, "fr"), sides)
    yield "detokenize", each(normalize.detokenize, [normalize.tokenize(text, "fr") for text in french], "fr")
    yield "align", partial(align, english, french)
    yield "align_many", partial(align_many, documents(pairs))
    yield "align_words", partial(align_words, [(en.split(), fr.split()) for en, fr in pairs])
    yield "harvest", partial(harvest, folder / "corpus", folder / "names.parquet")
    yield "Gazetteer.find", each(harvest(folder / "corpus", folder / "names.parquet").find, french)
    yield "train_restorer", partial(train_restorer, [folder / "corpus"], folder / "restorer")
    yield "restore", lambda: Restorer(folder / "restorer").restore_many(map(str.upper, french), "fr")
    yield "spell", lambda: list(map(Speller("fr").check, french))


def start_up(folder: Path) -> Iterator[tuple[str, float]]:
    """Each command on next to nothing."""
    for line in (
        "build-bitext @csv.csv -o @corpus", "build-bitext @txt -o @other", "split @corpus -o @split", "stats @corpus",
        "report @corpus", "export @corpus -f tsv -o @out", "align @moses.moses.en @moses.moses.fr",
        "normalize @moses.moses.fr -l fr", "repair @moses.moses.fr -l fr", "--help",
        "gazetteer harvest @corpus -o @names.parquet", "train-restorer @corpus -o @restorer",
        "restore @restorer @moses.moses.fr -l fr",
    ):  # fmt: skip
        words = [word.replace("@", f"{folder}/") for word in line.split()]
        yield line.replace("@", ""), cost_of(*CORPUSPREP, *words).cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds multi30k/, libreoffice-help/ and mlqe-pe/")
    parser.add_argument("--pairs", type=int, default=20_000, help="of the large input")
    args = parser.parse_args()
    rows, times = distinct_rows(args.folder), {}
    with tempfile.TemporaryDirectory() as scratch:
        for size in (80, args.pairs // 10, args.pairs):  # the first only loads all that is loaded once
            pairs = [(row["src"], row["tgt"]) for row in islice(rows, size)]
            (folder := Path(scratch, str(size))).mkdir()
            for jobs in (corpus_jobs, text_jobs):
                for name, job in jobs(pairs, folder):
                    times.setdefault(name, []).append(cpu_seconds(job))
        for name, (_, small, large) in times.items():
            print(f"{name:20}{small:7.2f}{large:7.2f} CPU s{args.pairs / large:12,.0f} pairs a second", flush=True)
        for name, seconds in start_up(Path(scratch, "80")):
            print(f"{name:50}{seconds:5.2f} CPU s")


if __name__ == "__main__":
    main()
