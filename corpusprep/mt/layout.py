"""The blocks of a text that are translated, and what stands between them."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from corpusprep.formats.mtcn import framed_sections, is_mtcn
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.layout import paragraphs
from corpusprep.restore.wrapping import wrapped_groups

_BLOCK = re.compile(r"([^\s](?:[^\t\n]*[^\s])?)")
_SIGN_OFF = re.compile(r"^(?:END|FIN)\b", re.MULTILINE | re.IGNORECASE)
_SIGN_OFFS = {"en": "END", "fr": "FIN"}
_TELETYPE_WIDTH = 69


@dataclass(frozen=True)
class Layout:
    """There is a gap before each block and after the last: one list for proper text, and one for MTCN."""

    blocks: list[str]
    gaps: list[str]
    frames: list[str]

    @classmethod
    def of(cls, text: str) -> "Layout":
        """Of a bulletin, or else of lines. Hard-wrapped lines in capitals are joined."""
        if is_mtcn(text) and (bulletin := cls._of_bulletin(text)).blocks:
            return bulletin
        return cls.of_lines("\n".join(map(" ".join, wrapped_groups(text.replace("\r\n", "\n").split("\n")))))

    @classmethod
    def of_lines(cls, text: str) -> "Layout":
        """A block ends at a tab or with its line. Indents stay.

        >>> Layout.of_lines("  Snow.\\tRain.\\n").text(["Neige.", "Pluie."])
        '  Neige.\\tPluie.\\n'
        """
        pieces = _BLOCK.split(text)
        return cls(pieces[1::2], pieces[::2], pieces[::2])

    @classmethod
    def _of_bulletin(cls, text: str) -> "Layout":
        pieces = framed_sections(text)
        blocks, gaps, frames = [], [], [pieces[0]]
        for section, frame in zip(pieces[1::2], pieces[2::2], strict=True):
            found = [
                ("\n" if at else "\n\n", block) for part in paragraphs(section, set()) for at, block in enumerate(part)
            ]
            blocks += [block for _, block in found]
            gaps += [gap for gap, _ in found]
            frames += [*(gap for gap, _ in found[1:]), frame] if found else [frames.pop() + section + frame]
        return cls(blocks, ["", *gaps[1:], ""][: len(blocks) + 1], frames)

    def text(self, blocks: Sequence[str]) -> str:
        """Proper text with these blocks. A bulletin's sections become paragraphs."""
        return "".join(chain.from_iterable(zip(self.gaps, [*blocks, ""], strict=True)))

    def mtcn(self, blocks: Sequence[str], lang: str) -> str:
        """Teletype text with these blocks, within a bulletin's own heading, fields and section marks."""
        frames = [_SIGN_OFF.sub(lambda word: _SIGN_OFFS.get(lang, word[0]), frame) for frame in self.frames]
        pieces: list[str] = []
        for frame, block in zip(frames, blocks, strict=False):
            indent = frame.rpartition("\n")[2]
            lines = textwrap.fill(teletype(block), _TELETYPE_WIDTH, initial_indent=indent, break_long_words=False)
            pieces += (frame, lines.removeprefix(indent))
        return "".join([*pieces, frames[-1]])
