"""Train the generic post-editor, on real triplets or on synthetic ones as in eSCAPE."""

import os
import random
from pathlib import Path
from typing import Any

from corpusprep.corpus.folders import new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.mt.ape.editor import EDITOR, write_editor
from corpusprep.mt.ape.engines import Engine, EngineLike, ModelEngine, base_engine, opened, translated
from corpusprep.mt.ape.network import EditingNetwork
from corpusprep.mt.ape.record import TrackRecord
from corpusprep.mt.ape.triplets import Segments, Triplet, read_segments
from corpusprep.mt.neural.adaptation import Adaptation
from corpusprep.mt.neural.bases import default_base
from corpusprep.mt.neural.fitting import Schedule, fit
from corpusprep.mt.neural.knowledge import Entry
from corpusprep.mt.neural.online import OnlineLearner
from corpusprep.progress import Progress, unheard

_MOST_TUNE_TRIPLETS = 200


def train_post_editor(
    segments: Segments,
    output: str | os.PathLike[str],
    *,
    src: str = "en",
    tgt: str = "fr",
    base: str | None = None,
    engine: EngineLike | None = None,
    sample: int = 5000,
    epochs: int = 1,
    minutes: float | None = None,
    remember: bool = False,
    seed: int = 0,
    progress: Progress = unheard,
) -> dict[str, Any]:
    """Write a post-editor, and return facts about its training. After a kill, the same call resumes.

    It trains on at most `sample` distinct rows. An `engine` makes their `mt`, and a model skips the rows that it was
    trained on. Where there is neither engine nor `mt`, the base translates. With `remember`, the knowledge base
    starts from the triplets.
    """
    languages, schedule = (language_of_tag(src), language_of_tag(tgt)), Schedule(epochs, minutes, seed)
    if languages[0] == languages[1] or sample < 1:
        raise CorpusprepError("the two languages must differ, and the sample must be 1 or more")
    base, translate = base or default_base(languages), opened(engine, languages) if engine else None
    rows = _usable(read_segments(segments, languages), translate)
    is_synthetic = engine is not None or len(rows[0]) == 2
    chosen = random.Random(seed).sample(rows, min(sample, len(rows)))
    with new_folder(Path(output), EDITOR, resumable=True) as (folder, work):
        network = EditingNetwork.from_base(base, languages)
        if is_synthetic:
            maker = translate or base_engine(base, languages, work / "engine")
            rows = chosen = list(translated(chosen, maker, progress))
        facts = {"base": base, "synthetic": is_synthetic, "triplets": len(chosen), "steps": 0}
        if epochs:
            facts |= _fit(network, [Triplet(*row) for row in chosen], schedule, work, progress)
        learner = OnlineLearner(network, Adaptation())
        for row in rows if remember else ():
            learner.remember(Entry(row[:2], row[2]))
        write_editor(folder, learner, TrackRecord(), languages, facts)
    return facts


def _usable(rows: list[tuple[str, ...]], engine: Engine | None) -> list[tuple[str, ...]]:
    """The distinct rows that have a source and a post-edit and are new to the engine, each at its last place."""
    stripped = (tuple(map(str.strip, row)) for row in reversed(rows))
    if not (usable := [row for row in dict.fromkeys(stripped) if row[0] and row[-1]]):
        raise CorpusprepError("there is nothing to train on: no row has both a source and a post-edit")
    if isinstance(engine, ModelEngine) and not (usable := [row for row in usable if not engine.has_seen(row[0])]):
        raise CorpusprepError("the engine was trained on all these sources: give a bitext that it has not seen")
    return usable[::-1]


def _fit(
    network: EditingNetwork, triplets: list[Triplet], schedule: Schedule, checkpoints: Path, progress: Progress
) -> dict[str, Any]:
    network.vocabulary.borrow((src + mt, pe) for src, mt, pe in triplets)
    examples = [network.example((src, mt), pe) for src, mt, pe in triplets]
    held_out = min(len(examples) // 20, _MOST_TUNE_TRIPLETS)
    return fit(network, examples[held_out:], examples[:held_out], schedule, checkpoints, progress)
