"""One file to read, wherever it came from."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import IO, TextIO

from corpusprep.formats.encodings import encoding_of
from corpusprep.formats.language_tags import NameTag, language_of_tag, tag_in_path
from corpusprep.formats.limits import LONGEST_TEXT, check_length, check_tree
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Layout, Skipped, Unit
from corpusprep.profiles import Profile

_HEAD = 1 << 16
_BLOCK = 1 << 22


@dataclass(frozen=True)
class Source:
    """A seekable file, with what the build asks of it. `path` goes on through the archives that hold the file."""

    path: PurePosixPath
    file: IO[bytes]
    languages: tuple[str, str]
    profile: Profile

    @cached_property
    def encoding(self) -> str:
        """Judged by the first block that is not plain ASCII."""
        self.file.seek(0)
        blocks = iter(lambda: self.file.read(_BLOCK) + self.file.readline(_BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii() or b"\0" in block[:2]), b"")
        return encoding_of(sample[: len(sample) // 2 * 2] if len(sample) > _BLOCK else sample, self.languages)

    @cached_property
    def head(self) -> str:
        """The start of the text."""
        with self.text() as text:
            return text.read(_HEAD)

    @cached_property
    def tag(self) -> NameTag:
        """The language in the file's or a folder's name."""
        return tag_in_path(self.path, self.languages)

    @contextmanager
    def text(self, newline: str | None = "") -> Iterator[TextIO]:
        """The text from its start. A byte that does not decode becomes U+FFFD, for which its row is left out."""
        encoding = self.encoding
        self.file.seek(0)
        wrapper = io.TextIOWrapper(self.file, encoding, "replace", newline)
        try:
            yield wrapper
        finally:
            if not self.file.closed:
                wrapper.detach()

    def whole(self, newline: str | None = None) -> str:
        """All the text, which must be within the limit."""
        with self.text(newline) as text:
            content = text.read(LONGEST_TEXT + 1)
        check_length(len(content), "the document")
        return content

    def lines(self, newline: str | None = None) -> Iterator[str]:
        """Each line with its ending. Each must be within the limit."""
        with self.text(newline) as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_TEXT + 1), ""), 1):
                if len(line) > LONGEST_TEXT:
                    check_length(len(line), f"line {number}")
                yield line

    def check_fits(self) -> None:
        """Refuse a file that is too large to parse as one tree."""
        check_tree(self.file.seek(0, 2))
        self.file.seek(0)

    def blocks(self) -> Iterator[str]:
        """The text in large pieces, cut anywhere."""
        with self.text() as text:
            yield from iter(lambda: text.read(_BLOCK), "")

    def document(self, text: str, layout: Layout, lang: str | None = None) -> Document:
        """The file as one document, to be paired by its name."""
        return Document("", self.tag.key, self.tag.lang or lang, text, layout=layout)

    def unit(
        self,
        place: str,
        texts: Mapping[str, str],
        issued: datetime | None = None,
        meta: Mapping[str, str] | None = None,
    ) -> Unit | Skipped:
        """A unit from texts by their language tags, if both languages are among them."""
        found = {language_of_tag(tag): text for tag, text in reversed(list(texts.items()))}
        src, tgt = found.get(self.languages[0]), found.get(self.languages[1])
        if src is not None and tgt is not None:
            return Unit(place, src, tgt, issued, meta)
        if others := sorted(found.keys() - set(self.languages)):
            src, tgt = (src, tgt) if src or tgt else (found[others[0]], None)
            return Skipped(place, Level.SENTENCE, Reason.OTHER_LANGUAGE, ", ".join(sorted(found)), src, tgt, issued)
        return Skipped(place, Level.SENTENCE, Reason.UNTRANSLATED, None, src, tgt, issued)
