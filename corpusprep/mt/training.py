"""Train a model folder: for each direction a memory and an engine, and for teletype text a restorer."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import pyarrow as pa

from corpusprep.corpus.folders import new_folder
from corpusprep.corpus.opening import CorpusLike
from corpusprep.errors import CorpusprepError
from corpusprep.formats.scratch import hidden_beside
from corpusprep.gazetteer import Gazetteer
from corpusprep.gazetteer.lookup import opened
from corpusprep.mt.direction import Direction
from corpusprep.mt.memory import Memory
from corpusprep.mt.model import MODEL, Model
from corpusprep.mt.pairs import row_hashes, rows_of, turned
from corpusprep.mt.phrase.model import Reordering
from corpusprep.mt.phrase.training import PhraseSettings, train_phrases, tuned_runs
from corpusprep.mt.training_data import TrainingData
from corpusprep.mt.translator import Translator
from corpusprep.progress import Progress, unheard
from corpusprep.restore import Restorer, train_restorer


def train_model(
    data: CorpusLike,
    output: str | os.PathLike[str],
    *,
    tune: "CorpusLike | None" = None,
    directions: str | Iterable[str] = (),
    gazetteer: str | os.PathLike[str] | Gazetteer | None = None,
    engine: Literal["phrase", "neural"] = "phrase",
    reordering: Reordering = "msd",
    maxdelta: int = 5,
    runs: int = 1,
    all_data: bool = False,
    base: str | None = None,
    epochs: int | None = None,
    minutes: float | None = None,
    seed: int = 0,
    progress: Progress = unheard,
) -> Translator:
    """Train on a split, a corpus or one of their Parquet files, and open the model. By default in both directions.

    `reordering`, `maxdelta`, `runs` and `all_data` are for the phrase-based engine; `base`, `epochs` and `minutes` for
    the neural one. With `all_data`, the tuned model is trained again on every set (Gotti et al. 2014, 4.5).
    """
    settings = PhraseSettings(reordering, maxdelta, runs, seed)
    neural = {"base": base, "epochs": epochs, "minutes": minutes}
    _check(engine, settings, all_data, neural)
    output, names = Path(output).resolve(), opened(gazetteer)
    checkpoints = hidden_beside(output, "checkpoints")
    with new_folder(output, MODEL) as (folder, work):
        progress("reading", 0, 1)
        found = TrainingData.of(data, tune, all_data, seed)
        languages, profile = found.corpora[0].languages, found.corpora[0].profile
        asked = [directions] if isinstance(directions, str) else list(directions)
        wanted = [Direction.named(name, languages, profile) for name in asked] or Direction.both(languages, profile)
        if names:
            shutil.copyfile(names.path, folder / "gazetteer.parquet")
        restorer = None
        if profile.teletype:
            progress("training the restorer", 0, 1)
            restorer = train_restorer(found.corpora, folder / "restorer", gazetteer=names, profile=profile)
        trained = {}
        for direction in dict.fromkeys(wanted):
            job = _Job(found, direction, Model.part(folder, direction), progress)
            if engine == "phrase":
                trained[str(direction)] = job.phrase_based(settings, names, work / str(direction))
            else:
                trained[str(direction)] = job.neural(restorer, checkpoints / str(direction), seed=seed, **neural)
        hashes = [row_hashes(rows) for corpus in found.corpora for rows in rows_of(corpus, languages)]
        np.save(folder / "rows.npy", np.concatenate(hashes), allow_pickle=False)
        facts = {"languages": languages, "engine": engine, "pairs": len(found.whole or found.train)}
        MODEL.describe(folder, facts | {"notes": found.notes, "directions": trained, "settings": profile.settings()})
    shutil.rmtree(checkpoints, ignore_errors=True)
    return Translator(output)


def _check(engine: str, settings: PhraseSettings, all_data: bool, neural: dict[str, Any]) -> None:
    if engine not in ("phrase", "neural") or settings.reordering not in get_args(Reordering):
        raise CorpusprepError("the engine must be phrase or neural, and the reordering none, distance or msd")
    if settings.runs < 1 or min(settings.maxdelta, settings.seed) < 0:
        raise CorpusprepError("runs must be at least 1, and maxdelta and the seed cannot be negative")
    if engine == "phrase" and any(value is not None for value in neural.values()):
        raise CorpusprepError("--base, --epochs and --minutes need --engine neural")
    if engine == "neural" and (all_data or settings != PhraseSettings(seed=settings.seed)):
        raise CorpusprepError("--reordering, --maxdelta, --runs and --all are for the phrase-based engine")


@dataclass(frozen=True)
class _Job:
    """One direction's part of the folder. Each way to train it gives the facts for the model's description."""

    data: TrainingData
    direction: Direction
    folder: Path
    progress: Progress

    def phrase_based(self, settings: PhraseSettings, names: Gazetteer | None, work: Path) -> dict[str, Any]:
        data, direction = self.data, self.direction
        self.progress(f"training {direction}", 0, 1)
        model = train_phrases(self._pairs(data.train), direction, settings)
        memory = self._memory(data.train, work if data.whole else self.folder)
        runs = tuned_runs(model, memory, self._texts(data.tune), direction, names, settings, self.progress)
        if data.whole:
            self.progress(f"training {direction} on all pairs", 0, 1)
            del model
            model = train_phrases(self._pairs(data.whole), direction, settings)
            self._memory(data.whole, self.folder)
        model.save(self.folder / "engine")
        variant = {"reordering": settings.reordering, "maxdelta": settings.maxdelta}
        return variant | {"phrase_pairs": len(model.table.tgt_at), "tune_pairs": len(data.tune), "runs": runs}

    def neural(self, restorer: Restorer | None, checkpoints: Path, **options: Any) -> dict[str, Any]:
        from corpusprep.mt.neural import train_neural_engine

        self._memory(self.data.whole or self.data.train, self.folder)
        languages = self.direction.src, self.direction.tgt
        train, tune = (self._texts(pairs, restorer) for pairs in (self.data.train, self.data.tune))
        return train_neural_engine(
            train, tune, languages, self.folder / "engine", checkpoints, progress=self.progress, **options
        )

    def _pairs(self, pairs: pa.Table) -> pa.Table:
        return pairs if self.direction.src == self.data.corpora[0].languages[0] else turned(pairs)

    def _texts(self, pairs: pa.Table, restorer: Restorer | None = None) -> list[tuple[str, str]]:
        src, tgt = (self._pairs(pairs)[side].to_pylist() for side in ("src", "tgt"))
        if restorer:
            src, tgt = restorer.restore_many(src, self.direction.src), restorer.restore_many(tgt, self.direction.tgt)
        return list(zip(src, tgt, strict=True))

    def _memory(self, pairs: pa.Table, folder: Path) -> Memory:
        Memory.write(self._pairs(pairs), folder / "memory")
        return Memory(folder / "memory", self.direction)
