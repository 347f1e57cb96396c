"""Line pairs, as Moses has them: line n of `x.en` translates line n of `x.fr`."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from corpusprep.formats.limits import LONGEST_TEXT, check_length
from corpusprep.formats.records import Document, Layout, Record
from corpusprep.formats.source import Source

BLOCK_LINES = 5000


def read_lines(source: Source) -> Iterator[Record]:
    """Blocks of lines, which pair like documents. A line ends at LF or CRLF only.

    Each block says how many lines the file has, with and without the blank ones at its end.
    """
    total = filled = length = 0
    for total, line in enumerate(source.lines("\n"), 1):
        if not line.isspace():
            filled = total
        length = len(line) + (length if total % BLOCK_LINES != 1 else 0)
        if length > LONGEST_TEXT:
            check_length(length, f"the run of up to {BLOCK_LINES:,} lines that ends with line {total}")
    with source.text("\n") as text:
        for first in range(0, total, BLOCK_LINES):
            meta = {"first": str(first + 1), "lines": str(total), "filled": str(filled)}
            block = "".join(islice(text, BLOCK_LINES)).replace("\r\n", "\n").removesuffix("\n")
            yield Document("", f"{source.tag.key}\n{first}", source.tag.lang, block, meta=meta, layout=Layout.ALIGNED)


def write_lines(rows: Iterable[dict[str, Any]], languages: tuple[str, str], prefix: Path) -> None:
    """`prefix.en` and `prefix.fr`."""
    src_path, tgt_path = (prefix.with_name(f"{prefix.name}.{lang}") for lang in languages)
    with (
        src_path.open("w", encoding="utf-8", newline="\n") as src,
        tgt_path.open("w", encoding="utf-8", newline="\n") as tgt,
    ):
        for row in rows:
            src.write(row["src"] + "\n")
            tgt.write(row["tgt"] + "\n")
