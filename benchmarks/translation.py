"""The phrase-based translator: on Multi30k against Moses' figures, and the WATT paper's comparisons on weather text."""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, stdev

from timing import CORPUSPREP, cost_of

from corpusprep import build_bitext, split_corpus
from corpusprep.mt import MemorySettings, Translator, evaluate, train_model
from corpusprep.mt.metrics import bleu

OPENING = """
import json, sys, time
marks = [time.perf_counter()]
from corpusprep.mt import Translator
marks.append(time.perf_counter())
translator = Translator(sys.argv[1])
translator.pipeline("fr").engine
marks.append(time.perf_counter())
translator.translate("Two dogs wait for the snow near a red house.", "fr")
marks.append(time.perf_counter())
print(json.dumps([after - before for before, after in zip(marks, marks[1:])]))
"""


def opening(model: Path) -> str:
    seconds = json.loads(subprocess.check_output([sys.executable, "-c", OPENING, model]))
    return "import {:.2f} s, open {:.2f} s, first sentence {:.2f} s".format(*seconds)


def multi30k(data: Path, work: Path) -> None:
    train, tune = (build_bitext(sorted(data.glob(f"{name}.*")), work / name) for name in ("train", "val"))
    sources, references = (gzip.decompress((data / f"test.{lang}.gz").read_bytes()).decode() for lang in ("en", "fr"))
    (work / "test.en").write_text(sources, encoding="utf-8")
    train_model(tune, work / "warm", directions="en-fr")  # so that nothing is left to compile
    marks = {}
    start = time.process_time()
    train_model(
        train,
        work / "model",
        tune=tune,
        directions="en-fr",
        progress=lambda stage, done, _: marks.update({(stage.split()[0], done): time.process_time()}),
    )
    total, tuning = time.process_time() - start, max(marks.values()) - marks["tuning", 0]
    command = cost_of(
        *CORPUSPREP, "train", train.path, "--tune", tune.path, "--direction", "en-fr", "-o", work / "model"
    )
    print(f"training {total - tuning:.1f} CPU s, tuning {tuning:.1f} CPU s; the command for both: {command}")
    lines, start = sources.splitlines(), time.process_time()
    translations = Translator(work / "model").translate_many(lines)
    seconds, cost = time.process_time() - start, cost_of(*CORPUSPREP, "translate", work / "model", work / "test.en")
    print(f"sentences for each CPU s: {len(lines) / seconds:.0f} in Python, {len(lines) / cost.cpu:.0f} by the command")
    print(f"BLEU without case: {bleu(translations, references.splitlines(), lowercase=True):.1f}")
    alone = Translator(work / "model", memory=MemorySettings(near_matches=False)).translate_many(lines)
    print(f"  with no near matches: {bleu(alone, references.splitlines(), lowercase=True):.1f}")
    print(opening(work / "model"))


def weather(data: Path, work: Path) -> None:
    corpus = build_bitext(data, work / "corpus")
    split, off = split_corpus(corpus, work / "split", hard_test=True), MemorySettings("off")
    print("BLEU of the engine alone on the hard test, serialized: mean and deviation of 5 runs")
    for reordering in ("none", "distance", "msd"):
        for maxdelta in (4, 5, 7):
            model = work / f"{reordering}{maxdelta}"
            train_model(split.path, model, reordering=reordering, maxdelta=maxdelta, runs=5)
            results = evaluate(model, split.path, compared="serialized", memory=off)
            cells = [f"{found.direction} {mean(found.runs):.1f} ± {stdev(found.runs):.1f}" for found in results]
            print(
                reordering,
                f"maxdelta {maxdelta}",
                *cells,
                f"flagged {sum(r.doubtful_values for r in results)}",
                sep="\t",
            )
    unseen = split_corpus(corpus, work / "unseen")
    train_model(unseen.path, work / "model")
    systems = {
        "engine": off,
        "small memory": MemorySettings("small"),
        "memory, no near matches": MemorySettings(near_matches=False),
        "memory": MemorySettings(),
    }
    for model, test in (("msd5", split["test"]), ("msd5", split["test_random"]), ("model", unseen["test"])):
        for name, memory in systems.items():
            for found in evaluate(work / model, test, compared="serialized", memory=memory):
                bleu_, _, _, wer, ser, _ = found.scores
                figures = f"BLEU {bleu_:.1f} WER {wer:.1f} SER {ser:.1f} hits {found.memory_hits:.1f}"
                print(
                    test.path.name,
                    test.file.stem,
                    found.segments,
                    found.direction,
                    name,
                    figures,
                    f"flagged {found.doubtful_values}",
                    sep="\t",
                )
    print(opening(work / "model"))


def size(split: Path, work: Path) -> None:
    print("train, one direction:", cost_of(*CORPUSPREP, "train", split, "--direction", "en-fr", "-o", work / "model"))
    print(f"from {Translator(work / 'model').model.description['pairs']:,} distinct pairs;", opening(work / "model"))
    print("evaluate:", cost_of(*CORPUSPREP, "evaluate", work / "model", split))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["multi30k", "weather", "size"])
    parser.add_argument("data", type=Path, help="Multi30k's .gz files, ECCC's files, or a split")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        {"multi30k": multi30k, "weather": weather, "size": size}[arguments.benchmark](arguments.data, Path(folder))
