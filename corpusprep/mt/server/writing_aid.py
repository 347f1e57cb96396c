"""Mark the words of a source that are misspelt, or that training never saw (Gotti et al. 2014, 9)."""

import re
from typing import NamedTuple

from corpusprep.formats.mtcn import framed_sections, is_mtcn
from corpusprep.gazetteer import Gazetteer
from corpusprep.mt.pipeline import Pipeline
from corpusprep.mt.records import Doubt
from corpusprep.normalize.folding import plain
from corpusprep.normalize.rewriting import rewriter
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.splicing import spliced
from corpusprep.normalize.tokens import opaque_pattern
from corpusprep.normalize.word_lists import frequencies
from corpusprep.profiles import base_language
from corpusprep.restore import Speller

_WORD = re.compile(r"\b[^\W\d_]{2,}\b")
_SPELLERS_SENTENCES = 20_000


class Mark(NamedTuple):
    """A word at its place in a text, counted in code points."""

    start: int
    end: int
    word: str
    kind: Doubt
    suggestions: list[str]


class WritingAid:
    """For the source language of one direction. It checks spelling where there is a word list."""

    def __init__(self, pipeline: Pipeline, gazetteer: Gazetteer | None) -> None:
        lang, profile = pipeline.direction.src, pipeline.direction.profile
        self._scanner, self._rewrite = scanner(lang, profile), rewriter(lang, profile)
        known = [*pipeline.memory.words(), *(gazetteer.words() if gazetteer else ())]
        self._known = set(_WORD.findall(plain(" ".join(known))))
        sentences, has_list = pipeline.memory.sources(_SPELLERS_SENTENCES), frequencies(base_language(lang))
        self._speller = Speller(lang, gazetteer=gazetteer, sentences=sentences) if has_list else None

    def learn(self, source: str) -> None:
        """A confirmed edit makes the words of its source known."""
        self._known.update(_WORD.findall(plain(source)))

    def marks(self, text: str) -> list[Mark]:
        """In order. It passes over values, addresses, a bulletin's frame and what a rewrite rule replaces."""
        if is_mtcn(text) and "".join(pieces := framed_sections(text)) == text:
            text = "".join(piece if index % 2 else " " * len(piece) for index, piece in enumerate(pieces))
        suspects = {found.start: found for found in self._speller.check(text)} if self._speller else {}
        hidden = spliced(
            text, ((found.start, found.stop, " " * (found.stop - found.start)) for found in self._scanner.find(text))
        )
        flat = plain(opaque_pattern().sub(lambda address: " " * len(address[0]), hidden))
        kept, marks = set(_WORD.findall(plain(self._rewrite(text)))), []
        for word in _WORD.finditer(flat):
            if suspect := suspects.get(word.start()):
                marks.append(Mark(*word.span(), suspect.word, Doubt.SPELLING, suspect.suggestions))
            elif word[0] in kept and word[0] not in self._known:
                marks.append(Mark(*word.span(), text[word.start() : word.end()], Doubt.UNKNOWN_WORD, []))
        return marks
