"""The lines of a file or of standard input, for the commands that answer line for line."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path, PurePosixPath

from corpusprep.formats.encodings import encoding_of
from corpusprep.formats.limits import LONGEST_TEXT, check_length
from corpusprep.formats.source import Source
from corpusprep.profiles import load_profile


def text_lines(path: Path | None, languages: tuple[str, str]) -> Iterator[str]:
    """A line ends at LF or CRLF only. From a pipe, each is decoded as it comes."""
    with nullcontext(sys.stdin.buffer) if path is None or str(path) == "-" else path.open("rb") as stream:
        if path and path.is_file():
            source = Source(PurePosixPath(path), stream, languages, load_profile())
            yield from (line.rstrip("\r\n") for line in source.lines("\n"))
        else:
            while data := stream.readline(LONGEST_TEXT + 1):
                check_length(len(data), "a line", unit="bytes")
                yield data.decode("ascii" if data.isascii() else encoding_of(data, languages), "replace").rstrip("\r\n")
