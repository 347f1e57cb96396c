"""A model folder, and its parts. Each is opened when it is first needed."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from corpusprep.corpus.folders import FolderKind
from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.errors import CorpusprepError
from corpusprep.gazetteer import Gazetteer
from corpusprep.mt.direction import Direction
from corpusprep.mt.engine import Draft, Engine, Request
from corpusprep.mt.memory import Memory, MemorySettings
from corpusprep.mt.phrase.engine import PhraseEngine
from corpusprep.mt.phrase.model import PhraseModel
from corpusprep.profiles import base_language, load_profile
from corpusprep.restore import Restorer

if TYPE_CHECKING:
    from corpusprep.mt.neural import NeuralEngine

MODEL = FolderKind("model", "model.json", (), ("directions", "restorer", "gazetteer.parquet", "rows.npy"))


class Model:
    """A folder that `train_model` wrote."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        #: What `model.json` says.
        self.description: dict[str, Any] = MODEL.opened(self.path)
        self.languages: tuple[str, str] = tuple(self.description["languages"])
        self.profile = load_profile(json.dumps(self.description["settings"], ensure_ascii=False))
        self.directions = [
            Direction.named(name, self.languages, self.profile) for name in self.description["directions"]
        ]

    @staticmethod
    def part(folder: Path, direction: Direction) -> Path:
        """Where a model keeps the `memory` and the `engine` of a direction."""
        return folder / "directions" / str(direction)

    def direction(self, to: str | None) -> Direction:
        """The direction into a language, which need not be named if there is only one."""
        found = [way for way in self.directions if to is None or base_language(way.tgt) == base_language(to)]
        if len(found) != 1:
            into = " or ".join(direction.tgt for direction in self.directions)
            raise CorpusprepError(f"the model translates into {into}{f', not {to}' if to else ': say which'}")
        return found[0]

    @cached_property
    def gazetteer(self) -> Gazetteer | None:
        """The names that it was trained with."""
        return Gazetteer(file) if (file := self.path / "gazetteer.parquet").exists() else None

    @cached_property
    def restorer(self) -> Restorer | None:
        """There is one under a teletype profile."""
        return Restorer(self.path / "restorer") if self.profile.teletype else None

    def has_learnt(self, hashes: Numbers) -> Mask:
        """Whether it was trained on each row, given the `row_hashes` of rows in its own order of languages."""
        return np.isin(hashes, np.load(self.path / "rows.npy", allow_pickle=False))

    def memory(self, direction: Direction, settings: MemorySettings) -> Memory:
        """The corpus's translations in one direction."""
        with self._whole():
            return Memory(self.part(self.path, direction) / "memory", direction, settings)

    def engine(self, direction: Direction, run: int = 0) -> Engine:
        """The phrase-based engine takes the weights of one run of tuning; the first is the best."""
        folder = self.part(self.path, direction) / "engine"
        if self.description["engine"] == "phrase":
            if not 0 <= run < len(runs := self.description["directions"][str(direction)]["runs"]):
                raise CorpusprepError(f"{self.path} has no run {run} of tuning")
            with self._whole():
                return PhraseEngine(PhraseModel.load(folder), runs[run]["weights"], direction, self.gazetteer)
        from corpusprep.mt.neural import NeuralEngine

        return _OnProperText(NeuralEngine(folder), direction, self.restorer)

    @contextmanager
    def _whole(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, EOFError, FileNotFoundError) as error:
            raise CorpusprepError(f"{self.path} is damaged, so copy or train it again: {error}") from None


class _OnProperText:
    """A neural engine reads sentences as people write them, so teletype text is restored first."""

    is_guided = False

    def __init__(self, engine: "NeuralEngine", direction: Direction, restorer: Restorer | None) -> None:
        self._engine, self._lang, self._restorer = engine, direction.src, restorer

    def translate(self, requests: Sequence[Request]) -> list[Draft]:
        texts = [request.text for request in requests]
        proper = self._restorer.restore_many(texts, self._lang) if self._restorer else texts
        return [Draft(text) for text in self._engine.translate(proper)]
