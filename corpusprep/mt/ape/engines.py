"""The engines that give a table its `mt`."""

import os
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.mt.ape.triplets import Triplet
from corpusprep.mt.neural import NeuralEngine, train_neural_engine
from corpusprep.progress import Progress

#: Translates many segments.
Engine: TypeAlias = Callable[[Sequence[str]], list[str]]
#: Any such function, or a model that `train` wrote.
EngineLike: TypeAlias = Engine | str | os.PathLike[str]

_BATCH = 200


class ModelEngine:
    """One direction of a model, with its memory."""

    def __init__(self, path: str | os.PathLike[str], languages: tuple[str, str]) -> None:
        from corpusprep.mt.translator import Translator  # loads numba, which the post-editor does not need

        self._translator = Translator(path)
        self._pipeline = self._translator.pipeline(languages[1])
        if language_of_tag(self._pipeline.direction.src) != languages[0]:
            raise CorpusprepError(f"{path} translates {self._pipeline.direction}, not {'-'.join(languages)}")

    def __call__(self, sources: Sequence[str]) -> list[str]:
        return self._translator.translate_many(sources, self._pipeline.direction.tgt)

    def has_seen(self, source: str) -> bool:
        """Whether it was trained on this source."""
        return self._pipeline.memory.knows(self._pipeline.direction.source(source))


def opened(engine: EngineLike, languages: tuple[str, str]) -> Engine:
    return engine if callable(engine) else ModelEngine(engine, languages)


def base_engine(base: str, languages: tuple[str, str], scratch: Path) -> Engine:
    """A Hugging Face model as it is."""
    shutil.rmtree(scratch, ignore_errors=True)
    train_neural_engine([], [], languages, scratch, scratch, base=base, epochs=0)
    return NeuralEngine(scratch).translate


def translated(rows: Sequence[Sequence[str]], engine: Engine, progress: Progress) -> list[Triplet]:
    """The rows with the engine's translations as their `mt`."""
    sources, done = list(dict.fromkeys(row[0] for row in rows)), dict[str, str]()
    for start in range(0, len(sources), _BATCH):
        batch = sources[start : start + _BATCH]
        done |= zip(batch, engine(batch), strict=True)
        progress("translating", len(done), len(sources))
    return [Triplet(row[0], done[row[0]], row[-1]) for row in rows]
