"""Replay a stream of post-edits: suggest first, then learn."""

import os
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpusprep.corpus.folders import FolderKind, new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.mt.ape.curve import draw_curve
from corpusprep.mt.ape.editor import EDITOR, OnlinePostEditor, Suggestion
from corpusprep.mt.ape.engines import EngineLike, opened, translated
from corpusprep.mt.ape.triplets import Segments, Triplet, read_segments
from corpusprep.mt.metrics import paired_bootstrap, score
from corpusprep.progress import Progress, unheard

_SEGMENTS, _CURVE = "segments.parquet", "curve.png"
SIMULATION = FolderKind("simulation", "scores.json", (), (_SEGMENTS, _CURVE))
_SCHEMA = pa.schema(dict.fromkeys(["src", "mt", "ape", "pe", "verdict", "unchecked"], pa.string()))
_METRICS = ("bleu", "ter")


def simulate(
    stream: Segments,
    editor: OnlinePostEditor | str | os.PathLike[str],
    output: str | os.PathLike[str],
    *,
    engine: EngineLike | None = None,
    learn: bool = True,
    save: str | os.PathLike[str] | None = None,
    progress: Progress = unheard,
) -> dict[str, Any]:
    """Write the suggestions, their scores and a learning curve, and return the scores.

    An `engine` makes the `mt`, in place of any in the stream. A row with no post-edit gets a suggestion, and is
    neither learnt nor scored. Without `learn` the editor stays as it is. Its folder changes only if `save` names it.
    """
    editor = editor if isinstance(editor, OnlinePostEditor) else OnlinePostEditor(editor)
    with ExitStack() as stack:
        folder, _ = stack.enter_context(new_folder(Path(output), SIMULATION))
        saved = stack.enter_context(new_folder(Path(save), EDITOR))[0] if save else None
        triplets = _triplets(stream, editor.languages, engine, progress)
        suggestions, seconds = _replay(editor, triplets, learn, progress)
        rows = [
            triplet._asdict() | {"ape": text, "verdict": verdict.value, "unchecked": unchecked}
            for triplet, (text, verdict, unchecked) in zip(triplets, suggestions, strict=True)
        ]
        pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), folder / _SEGMENTS)
        scored = [row for row, triplet in zip(rows, triplets, strict=True) if _is_answered(triplet)]
        mt, ape, pe = ([row[name] for row in scored] for name in ("mt", "ape", "pe"))
        draw_curve({"machine translation": mt, "post-editor": ape}, pe, folder / _CURVE)
        if saved:
            editor.write(saved)
        facts = {
            "verdicts": dict(Counter(row["verdict"] for row in rows).most_common()),
            "median_cpu_seconds": statistics.median(seconds),
            "adaptation": asdict(editor.adaptation) if learn else None,
        }
        return SIMULATION.describe(folder, _scores(mt, ape, pe) | facts)


def _triplets(
    stream: Segments, languages: tuple[str, str], engine: EngineLike | None, progress: Progress
) -> list[Triplet]:
    rows, name = read_segments(stream, languages), stream if isinstance(stream, str | os.PathLike) else "the stream"
    if not any(map(_is_answered, rows)):
        raise CorpusprepError(f"{name} has no row with both a source and a post-edit")
    if engine:
        return translated(rows, opened(engine, languages), progress)
    if len(rows[0]) == 2:
        raise CorpusprepError(f"{name} has no column mt: add one, or name a model with --engine")
    return [Triplet(*row) for row in rows]


def _is_answered(row: Sequence[str]) -> bool:
    return bool(row[0].strip() and row[-1].strip())


def _replay(
    editor: OnlinePostEditor, triplets: list[Triplet], learn: bool, progress: Progress
) -> tuple[list[Suggestion], list[float]]:
    """The suggestions, and the CPU seconds of each."""
    suggestions, seconds = [], []
    for triplet in triplets:
        start = time.process_time()
        suggestions.append(editor.explain(triplet.src, triplet.mt))
        seconds.append(time.process_time() - start)
        if learn and _is_answered(triplet):
            editor.learn(*triplet)
        progress("post-editing", len(suggestions), len(triplets))
    return suggestions, seconds


def _scores(mt: list[str], ape: list[str], pe: list[str]) -> dict[str, Any]:
    before, after = score(mt, pe), score(ape, pe)
    return {
        "segments": len(pe),
        "mt": {name: getattr(before, name) for name in _METRICS},
        "ape": {name: getattr(after, name) for name in _METRICS},
        "p": paired_bootstrap(mt, ape, pe, metrics=_METRICS),
        "signature": {name: before.signature[name] for name in _METRICS},
    }
