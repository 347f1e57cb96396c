"""The post-editor: Table 1 of Negri et al. 2018, real post-edits, the time of a suggestion, and the settings.

Each stage leaves its result in the work folder, so a second run goes on where the first stopped.
"""

import argparse
import gzip
import json
import lzma
import random
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow.parquet as pq
from timing import cpu_seconds

from corpusprep import build_bitext
from corpusprep.mt import Translator, train_model
from corpusprep.mt.ape import PAPER, Adaptation, OnlinePostEditor, simulate, train_post_editor
from corpusprep.mt.metrics import bleu, paired_bootstrap, score
from corpusprep.mt.neural import AdaptiveEngine, NeuralEngine, train_neural_engine
from corpusprep.mt.neural.knowledge import Entry, KnowledgeBase
from corpusprep.mt.tables import named_rows

BASE, LANGUAGES = "google-t5/t5-small", ("en", "fr")
#: The sections of the training file whose first pages choose the settings. No model is trained on those pages.
DEVELOPMENT = ("swriter/01", "swriter/guide")
SETTINGS = {
    "default": Adaptation(),
    "rate 0.0005": Adaptation(rate=5e-4),
    "rate 0.001": Adaptation(rate=1e-3),
    "rate 0.002": Adaptation(rate=2e-3),
    "rate 0.001, first update undone": Adaptation(rate=1e-3, keep_first_update=False),
    "the paper's": PAPER,
}


class Segment(NamedTuple):
    page: str
    src: str
    pe: str


def read(path: Path) -> list[Segment]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [Segment(*line.rstrip("\n").split("\t")) for line in file][1:]


def first_distinct(segments: Sequence[Segment], section: str, count: int) -> list[Segment]:
    """A section's first distinct sources of 5 to 40 words."""
    first: dict[str, Segment] = {}
    for segment in segments:
        if segment.page.startswith(section) and 5 <= len(segment.src.split()) <= 40:
            first.setdefault(segment.src, segment)
    return list(first.values())[:count]


def by_memory(triplets: Sequence[Sequence[str]]) -> list[str]:
    """The nearest earlier post-edit in place of the translation, above the cosine that does best with hindsight."""
    knowledge, found = KnowledgeBase(), []
    for src, mt, pe in triplets:
        found.append(next(((entry.target, cosine) for entry, cosine in knowledge.nearest((src, mt), 1)), (mt, 0.0)))
        knowledge.add(Entry((src, mt), pe))
    outputs = (
        [text if cosine > percent / 100 else row[1] for (text, cosine), row in zip(found, triplets, strict=True)]
        for percent in range(50, 101, 5)
    )
    return max(outputs, key=lambda output: bleu(output, [row[2] for row in triplets]))


def cell(output: list[str], mt: list[str], pe: list[str]) -> str:
    """BLEU and TER, each with † where it differs from the engine's at p < 0.05."""
    scores, p = score(output, pe), paired_bootstrap(mt, output, pe, metrics=("bleu", "ter"))
    return " / ".join(f"{getattr(scores, name):.1f}{'†' * (p[name] < 0.05)}" for name in p)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


class Benchmark:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.help = read(data / "libreoffice-help/train.tsv.xz")
        self.stream = first_distinct(read(data / "libreoffice-help/stream.tsv"), "simpress/01", 500)
        work.mkdir(parents=True, exist_ok=True)

    def table(self) -> None:
        row("engine", "alone", "memory", "generic", "online", "generic, unchecked", "online, unchecked", "CPU s")
        for engine in ("G", "GO", "S", "SO", "P"):
            self.compare(engine, self.triplets(engine, "stream", self.stream), self.editor())

    def real(self) -> None:
        """MLQE-PE: an editor trained on 1,000 of its training triplets replays half of its development set."""
        options = {"tgt": "de", "base": BASE, "sample": 1000}
        editor = self.folder("editor-de", partial(train_post_editor, self.data / "mlqe-pe/en-de-train.tsv", **options))
        rows = named_rows(self.data / "mlqe-pe/en-de-dev.tsv", ("src", "mt", "pe"), ("en", "de"))
        self.compare("MLQE-PE", [(each["src"], each["mt"], each["pe"]) for each in rows[:500]], editor)

    def speed(self) -> None:
        """The same 60 suggestions as the knowledge base grows. Entries of the same domain also bring more updates."""
        triplets = self.triplets("G", "stream", self.stream)
        fillings = {
            "40 entries": [],
            "100,000 entries, of another domain": self.captions(),
            "100,000 entries, of the same domain": [(src, pe) for _, src, pe in self.help],
        }
        editors = {name: OnlinePostEditor(self.editor()) for name in fillings}
        for name, pairs in fillings.items():
            others = [(src, pe, pe) for src, pe in islice(cycle(pairs), 99_960)]
            editors[name].remember([*others, *triplets[:40]])
        seconds = [
            [cpu_seconds(partial(editor.suggest, src, mt)) for editor in editors.values()]
            for src, mt, _ in triplets[40:100]
        ]
        for name, times in zip(editors, zip(*seconds, strict=True), strict=True):
            print(f"{name}: {statistics.median(times):.2f} CPU s for a suggestion, at the median")

    def settings(self) -> None:
        triplets = self.triplets("G", "development", first_distinct(self.help, DEVELOPMENT[0], 150))
        row("the engine alone", f"{bleu([mt for _, mt, _ in triplets], [pe for _, _, pe in triplets]):.1f}")
        for name, adaptation in SETTINGS.items():
            found = self.replay(f"settings {name}", triplets, self.editor(), adaptation)
            row(name, f"{bleu(found['unchecked'], found['pe']):.1f}")

    def compare(self, name: str, triplets: list[tuple[str, str, str]], editor: Path) -> None:
        generic = self.replay(f"{name} generic", triplets, editor, learn=False)
        online = self.replay(f"{name} online", triplets, editor)
        mt, pe = online["mt"], online["pe"]
        outputs = (mt, by_memory(triplets), generic["ape"], online["ape"], generic["unchecked"], online["unchecked"])
        row(name, *(cell(output, mt, pe) for output in outputs), f"{online['median_cpu_seconds']:.2f}")

    def replay(
        self, name: str, triplets: list[Any], editor: Path, adaptation: Adaptation | None = None, learn: bool = True
    ) -> dict[str, Any]:
        out = self.work / name
        facts = self.cached(name, lambda: simulate(triplets, OnlinePostEditor(editor, adaptation), out, learn=learn))
        return facts | pq.read_table(out / "segments.parquet").to_pydict()

    def triplets(self, engine: str, name: str, segments: list[Segment]) -> list[tuple[str, str, str]]:
        translations = self.cached(f"{engine} on {name}", lambda: self.translate(engine, segments))
        return [(src, mt, pe) for (_, src, pe), mt in zip(segments, translations, strict=True)]

    def translate(self, engine: str, segments: list[Segment]) -> list[str]:
        sources = [segment.src for segment in segments]
        if engine == "P":
            return Translator(self.folder("P", self.train_phrase_based)).translate_many(sources)
        folder = self.folder(engine[0], partial(self.train_neural, specialized=engine[0] == "S"))
        if not engine.endswith("O"):
            return NeuralEngine(folder).translate(sources)
        adaptive, translations = AdaptiveEngine(folder), []
        for _, src, pe in segments:
            translations.append(adaptive.suggest(src))
            adaptive.learn(src, pe)
        return translations

    def in_domain(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        """The distinct pairs to train on, and 300 to tune on."""
        held_out = {segment.page for section in DEVELOPMENT for segment in first_distinct(self.help, section, 300)}
        pairs = list(dict.fromkeys((src, pe) for page, src, pe in self.help if page not in held_out))
        random.Random(0).shuffle(pairs)
        return pairs[300:], pairs[:300]

    def train_neural(self, folder: Path, specialized: bool) -> dict[str, Any]:
        shutil.rmtree(folder, ignore_errors=True)
        limit = {"minutes": 30} if specialized else {"epochs": 0}
        return train_neural_engine(*self.in_domain(), LANGUAGES, folder, self.work / "checkpoints", base=BASE, **limit)

    def train_phrase_based(self, folder: Path) -> dict[str, Any]:
        corpora = []
        for name, pairs in zip(("train", "tune"), self.in_domain(), strict=True):
            table = self.work / f"{name}.jsonl"
            table.write_text("".join(json.dumps({"en": en, "fr": fr}) + "\n" for en, fr in pairs), encoding="utf-8")
            corpora.append(build_bitext(table, self.work / name, jobs=1))
        return train_model(corpora[0], folder, tune=corpora[1], directions="en-fr").model.description

    def captions(self) -> list[tuple[str, str]]:
        files = (self.data / f"multi30k/train.{lang}.gz" for lang in LANGUAGES)
        return list(zip(*(gzip.decompress(file.read_bytes()).decode().splitlines() for file in files), strict=True))

    def editor(self) -> Path:
        """The generic post-editor: 1,000 image captions, translated by G."""
        return self.folder("editor", lambda folder: train_post_editor(self.captions(), folder, base=BASE, sample=1000))

    def folder(self, name: str, write: Callable[[Path], object]) -> Path:
        self.cached(name, lambda: write(self.work / name))
        return self.work / name

    def cached(self, name: str, compute: Callable[[], Any]) -> Any:
        if not (file := self.work / f"{name}.json").exists():
            start = time.process_time()
            file.write_text(json.dumps(compute()), encoding="utf-8")
            print(f"({name}: {time.process_time() - start:.0f} CPU s)", flush=True)
        return json.loads(file.read_bytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with libreoffice-help/, multi30k/ and mlqe-pe/")
    parser.add_argument("work", type=Path)
    parser.add_argument("--only", choices=["table", "real", "speed", "settings"])
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.data, arguments.work)
    for part in [arguments.only] if arguments.only else ["table", "real", "speed", "settings"]:
        getattr(benchmark, part)()
