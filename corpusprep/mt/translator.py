"""Translate text with a model folder."""

import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from corpusprep.errors import CorpusprepError
from corpusprep.mt.direction import Direction
from corpusprep.mt.layout import Layout
from corpusprep.mt.memory import MemorySettings, Overrides
from corpusprep.mt.model import Model
from corpusprep.mt.pipeline import Pipeline
from corpusprep.mt.records import Translation
from corpusprep.mt.tables import language_pairs
from corpusprep.normalize import Agreement, compare_values
from corpusprep.normalize.memo import Memo


class Translator:
    """A model that `train_model` wrote. `to` is the target language, which a model of one direction does not need.

    `overrides` is a table of sentence pairs that win over the memory; by default the model's `overrides.tsv`, if the
    user has put one there. `run` picks the weights of one run of tuning.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        memory: MemorySettings | None = None,
        overrides: str | os.PathLike[str] | None = None,
        run: int = 0,
    ) -> None:
        self.model = model = Model(path)
        file = Path(overrides or model.path / "overrides.tsv")
        pairs = language_pairs(file, model.languages) if overrides or file.exists() else []
        forward = Direction(*model.languages, model.profile)
        for source, target in pairs:
            if compare_values(forward.source(source), forward.target(target)) is Agreement.CONFLICT:
                raise CorpusprepError(f"{file}: {source[:80]!r} and {target[:80]!r} state different values")

        def pipeline(direction: Direction) -> Pipeline:
            own = Overrides(direction, (pair if direction.src == model.languages[0] else pair[::-1] for pair in pairs))
            return Pipeline(model, direction, memory or MemorySettings(), own, run)

        self._pipelines = Memo(pipeline)

    def translate(self, text: str, to: str | None = None) -> str:
        """Proper text, from text or from a whole MTCN bulletin."""
        return self.translation(text, to).text

    def translate_many(self, lines: Iterable[str], to: str | None = None) -> list[str]:
        """A translation of each line, which stands alone."""
        return [translation.text for translation in self.translations(map(Layout.of_lines, lines), to)]

    def translation(self, text: str, to: str | None = None) -> Translation:
        """Like `translate`, with each sentence's origin, warnings and near matches, and the form as MTCN."""
        return self.translations([Layout.of(text)], to)[0]

    def translations(
        self, layouts: Iterable[Layout], to: str | None = None, with_edits: bool = True
    ) -> list[Translation]:
        """Several texts at once, which is faster than one by one."""
        pipeline, layouts = self.pipeline(to), list(layouts)
        blocks = iter(pipeline.translate([block for layout in layouts for block in layout.blocks], with_edits))
        lang = pipeline.direction.tgt
        return [Translation(layout, list(islice(blocks, len(layout.blocks))), lang) for layout in layouts]

    def pipeline(self, to: str | None = None) -> Pipeline:
        """The memories and the engine of one direction."""
        return self._pipelines[self.model.direction(to)]
