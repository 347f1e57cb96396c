"""What a translator gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from corpusprep.mt.differences import differences
from corpusprep.mt.layout import Layout
from corpusprep.mt.memory import NearMatch


class Origin(StrEnum):
    """Where a sentence's translation came from. With `near-match` it is the engine's, guided by a near match."""

    MEMORY = "memory"
    NEAR_MATCH = "near-match"
    ENGINE = "engine"
    POST_EDITOR = "post-editor"


class Doubt(StrEnum):
    """Why a reviser should look at a sentence."""

    UNKNOWN_WORD = "unknown-word"
    SPELLING = "spelling"
    VALUE = "value"


class Flag(NamedTuple):
    """A warning about a word or a value."""

    kind: Doubt
    text: str


@dataclass(frozen=True)
class Sentence:
    """A sentence with its translation. `near` holds other sentences' translations, closest first."""

    source: str
    text: str
    origin: Origin
    warnings: tuple[Flag, ...] = ()
    near: tuple[NearMatch, ...] = ()


@dataclass(frozen=True)
class Translation:
    """The sentences of each block of a text."""

    layout: Layout
    blocks: list[list[Sentence]]
    lang: str

    @property
    def sentences(self) -> list[Sentence]:
        """All of them, in order."""
        return [sentence for block in self.blocks for sentence in block]

    @property
    def text(self) -> str:
        """Proper text."""
        return self.layout.text(self._joined())

    @property
    def mtcn(self) -> str:
        """Teletype text, in the frame of the source's bulletin if it had one."""
        return self.layout.mtcn(self._joined(), self.lang)

    def as_json(self, with_mtcn: bool = False) -> dict[str, Any]:
        """The text, and all that is known of each sentence."""
        sentences = [
            {"block": block, "source": sentence.source, "text": sentence.text, "origin": sentence.origin}
            | {"warnings": [flag._asdict() for flag in sentence.warnings]}
            | {"near": [_near_json(match, sentence.source) for match in sentence.near]}
            for block, sentences in enumerate(self.blocks)
            for sentence in sentences
        ]
        return {"text": self.text, "to": self.lang, "sentences": sentences} | ({"mtcn": self.mtcn} if with_mtcn else {})

    def _joined(self) -> list[str]:
        return [" ".join(sentence.text for sentence in block) for block in self.blocks]


def _near_json(match: NearMatch, source: str) -> dict[str, Any]:
    return match._asdict() | {"differences": [piece._asdict() for piece in differences(match.source, source, True)]}
