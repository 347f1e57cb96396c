"""The steps that translate in one direction (Gotti et al. 2014, 3.4)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from corpusprep.errors import CorpusprepError
from corpusprep.mt.casing import as_written, opened_like, with_spellings
from corpusprep.mt.direction import Direction
from corpusprep.mt.engine import Draft, Engine, Request
from corpusprep.mt.memory import MemorySettings, NearMatch, Overrides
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
        self.memory = model.memory(direction, settings)
        #: What revisers have confirmed. It answers before the overrides, and they before the memory.
        self.edits, self._overrides = Overrides(direction), overrides
        self._segmenter = segmenter(direction.src, direction.profile)

    @cached_property
    def engine(self) -> Engine:
        """It is not opened while the memory has all the answers."""
        return self._model.engine(self.direction, self._run)

    def translate(self, blocks: Sequence[str], with_edits: bool = True) -> list[list[Sentence]]:
        """The sentences of each block of text. Each distinct sentence is translated once."""
        edits = self.edits if with_edits else Overrides(self.direction)
        split = {block: self._sentences(clean_line(block), edits) for block in blocks}
        sources = {text: self.direction.source(text) for text in dict.fromkeys(chain.from_iterable(split.values()))}
        edited = {text: found for text, source in sources.items() if (found := edits.find(source))}
        recalled = {text: found for text in sources.keys() - edited if (found := self._recalled(sources[text]))}
        known = edited | dict(zip(recalled, self._restored(list(recalled.values())), strict=True))
        done = {text: Sentence(text, found, Origin.MEMORY) for text, found in known.items()}
        done |= {new.source: new for new in self.by_engine({t: s for t, s in sources.items() if t not in known})}
        return [[done.get(text) or Sentence(text, text, Origin.ENGINE) for text in split[block]] for block in blocks]

    def by_engine(self, sources: Mapping[str, Serialized]) -> list[Sentence]:
        """What the engine makes of each sentence that has any token, whatever the memories hold."""
        near = {text: self.memory.near(source) for text, source in sources.items() if source.text}
        requests = [Request(text, sources[text], next(iter(matches), None)) for text, matches in near.items()]
        drafts = self.engine.translate(requests) if requests else []
        restored = zip(requests, drafts, self._restored([draft.text for draft in drafts]), strict=True)
        return [self._finished(request, draft, proper, near[request.text]) for request, draft, proper in restored]

    def _sentences(self, block: str, edits: Overrides) -> list[str]:
        """A block of several sentences stays whole if a memory has it so, unless one of them was edited."""
        sentences = self._segmenter.split_block(block)
        if len(block) > MOST_WORDS and (longest := max(len(text.split()) for text in sentences)) > MOST_WORDS:
            raise CorpusprepError(f"a sentence has {longest:,} words, and the limit is {MOST_WORDS:,}: {block[:40]}…")
        if len(sentences) < 2:
            return sentences
        whole = self.direction.source(block)
        is_recalled = self._recalled(whole) and not any(edits.find(self.direction.source(text)) for text in sentences)
        return [block] if is_recalled or edits.find(whole) else sentences

    def _recalled(self, source: Serialized) -> str | None:
        return self._overrides.find(source) or self.memory.find(source)

    def _restored(self, texts: list[str]) -> list[str]:
        """Only text in capitals changes, so an entry that has its author's case and accents keeps them."""
        if any(map(str.isupper, texts)) and self._model.restorer:
            return self._model.restorer.restore_many(texts, self.direction.tgt)
        return texts

    def _finished(self, request: Request, draft: Draft, proper: str, near: list[NearMatch]) -> Sentence:
        text, source, _ = request
        unknown = as_written(dict.fromkeys(draft.unknown), text)
        if proper != draft.text:
            codes = [value.written for value in source.values if value.style & Style.VERBATIM]
            proper = with_spellings(proper, text, unknown, [*draft.names, *codes])
        proper = opened_like(proper, text)
        warnings = [
            Flag(Doubt.VALUE, value.written) for value in doubtful_values(source, self.direction.target(proper))
        ]
        warnings += [Flag(Doubt.UNKNOWN_WORD, word) for word in unknown]
        close = [match for match in near if match.similarity >= CLOSE]
        wordings = self._restored([match.translation for match in close])
        shown = tuple(match._replace(translation=wording) for match, wording in zip(close, wordings, strict=True))
        origin = Origin.NEAR_MATCH if close and self.engine.is_guided else Origin.ENGINE
        return Sentence(text, proper, origin, tuple(warnings), shown)
