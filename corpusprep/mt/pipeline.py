"""The steps that translate in one direction (Gotti et al. 2014, 3.4)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from corpusprep.errors import CorpusprepError
from corpusprep.mt.casing import as_written, opened_like, with_spellings
from corpusprep.mt.direction import Direction
from corpusprep.mt.engine import Draft, Engine, Request
from corpusprep.mt.memory import Memory, MemorySettings, NearMatch, Overrides
from corpusprep.mt.model import Model
from corpusprep.mt.records import Doubt, Flag, Origin, Sentence
from corpusprep.mt.values import doubtful_values
from corpusprep.normalize import Serialized
from corpusprep.normalize.cleaning import clean_line
from corpusprep.normalize.sentences import segmenter
from corpusprep.normalize.values import Style

MOST_WORDS = 20_000  # in a sentence
#: A near match that is this close is shown to the user. The engine is guided by looser ones too.
CLOSE = 0.7


class Pipeline:
    """Segments, rewrites and serializes; asks the memories and then the engine; restores; and checks the values."""

    def __init__(
        self, model: Model, direction: Direction, settings: MemorySettings, overrides: Overrides, run: int = 0
    ) -> None:
        self.direction, self._model, self._run = direction, model, run
        self.memory = Memory(model.part(model.path, direction) / "memory", direction, settings)
        #: What revisers have confirmed. It answers before the overrides, and they before the memory.
        self.edits, self._overrides = Overrides(direction), overrides
        self._segmenter, self._is_guided = segmenter(direction.src, direction.profile), settings.near_matches

    @cached_property
    def engine(self) -> Engine:
        """It is not opened while the memory has all the answers."""
        return self._model.engine(self.direction, self._run)

    def translate(self, blocks: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each block of text. Each distinct sentence is translated once."""
        split = {block: self._sentences(clean_line(block)) for block in blocks}
        sources = {text: self.direction.source(text) for text in dict.fromkeys(chain.from_iterable(split.values()))}
        drafts = {text: Draft(found) for text, source in sources.items() if (found := self._recalled(source))}
        near = {text: self._near(source) for text, source in sources.items() if text not in drafts}
        requests = [Request(text, sources[text], next(iter(near[text]), None)) for text in near if sources[text].text]
        drafts |= zip(
            (request.text for request in requests), self.engine.translate(requests) if requests else (), strict=True
        )
        done = {}
        for text, proper in zip(drafts, self._restored(drafts), strict=True):
            if text in near:
                done[text] = self._from_engine(text, sources[text], drafts[text], proper, near[text])
            else:
                done[text] = Sentence(text, proper, Origin.MEMORY)
        return [[done.get(text) or Sentence(text, text, Origin.ENGINE) for text in split[block]] for block in blocks]

    def _sentences(self, block: str) -> list[str]:
        """A block of several sentences stays whole if a memory has it so."""
        sentences = self._segmenter.split_block(block)
        if len(block) > MOST_WORDS and (longest := max(len(text.split()) for text in sentences)) > MOST_WORDS:
            raise CorpusprepError(f"a sentence has {longest:,} words, and the limit is {MOST_WORDS:,}: {block[:40]}…")
        if len(sentences) > 1 and self._recalled(self.direction.source(block)):
            is_edited = any(self.edits.find(self.direction.source(text)) for text in sentences)
            return sentences if is_edited and not self.edits.find(self.direction.source(block)) else [block]
        return sentences

    def _recalled(self, source: Serialized) -> str | None:
        return self.edits.find(source) or self._overrides.find(source) or self.memory.find(source)

    def _near(self, source: Serialized) -> list[NearMatch]:
        return self.memory.near(source) if self._is_guided else []

    def _restored(self, drafts: dict[str, Draft]) -> list[str]:
        """Only text in capitals changes, so an entry that has its author's case and accents keeps them."""
        texts = [draft.text for draft in drafts.values()]
        if self._model.restorer and any(map(str.isupper, texts)):
            return self._model.restorer.restore_many(texts, self.direction.tgt)
        return texts

    def _from_engine(self, text: str, source: Serialized, draft: Draft, proper: str, near: list[NearMatch]) -> Sentence:
        unknown = as_written(dict.fromkeys(draft.unknown), text)
        if proper != draft.text:
            codes = [value.written for value in source.values if value.style & Style.VERBATIM]
            proper = with_spellings(proper, text, unknown, [*draft.names, *codes])
        proper = opened_like(proper, text)
        doubtful = doubtful_values(source, self.direction.target(proper))
        warnings = [Flag(Doubt.VALUE, value.written) for value in doubtful]
        warnings += [Flag(Doubt.UNKNOWN_WORD, word) for word in unknown]
        close = tuple(match for match in near if match.similarity >= CLOSE)
        origin = Origin.NEAR_MATCH if close and self.engine.is_guided else Origin.ENGINE
        return Sentence(text, proper, origin, tuple(warnings), close)
