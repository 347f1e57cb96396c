"""Read the layout of plain text: hard wraps, paragraphs, rules, lists and tables."""

import re
from collections.abc import Iterator, Set

from corpusprep.normalize.folding import plain

_RULE = re.compile(r"[-=_*#~+─━═—][-=_*#~+─━═— ]{2,}")
_ITEM = re.compile(r"[-*•‣◦·–]\s|(?:\d{1,2}|[a-z])\)\s|\d{1,2}\.\s+[^\W\d]")
_COLUMN_GAP = re.compile(r"(?<=[^\s.!?,;])(?: {3,}+|\t)(?=\S)")
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_BULLETS = ("• ", "‣ ", "◦ ", "· ")
_TELETYPE_WIDTH = 69
_LONGEST_LABEL = 45


def paragraphs(text: str, common: Set[str]) -> Iterator[list[str]]:
    """Each paragraph as its blocks: runs of lines that no sentence crosses, with their hard wraps undone.

    A line that ends in one of the `common` words is never the end of a block.

    >>> list(paragraphs("When:\\nCet après-\\nmidi.\\n-----\\nCe soir.", set()))
    [['When:', 'Cet après-midi.'], ['Ce soir.']]
    """
    lines = text.replace("\r\r\n", "\n").splitlines()
    width = min(max(map(len, lines), default=0), _TELETYPE_WIDTH)
    blocks: list[list[str]] = []
    previous = ""
    for raw in [*lines, ""]:
        line = raw.strip()
        if not line or (not line[0].isalnum() and _RULE.fullmatch(line)):
            if blocks:
                yield [_single_spaced("".join(block)) for block in blocks]
            blocks, previous = [], ""
            continue
        if previous and not _breaks(previous, line, width, common):
            blocks[-1] += (_joint(previous, line), line)
        else:
            blocks.append([line])
        previous = line


def _breaks(previous: str, line: str, width: int, common: Set[str]) -> bool:
    """Whether the author ended the previous line, and not the margin."""
    if not line[0].isalpha() or line[1:2] == ")":
        closed = previous[-1] in ".:;!?" or _ITEM.match(previous) or line.startswith(_BULLETS)
        if _ITEM.match(line) and (closed or len(previous) < width * 0.7):
            return True
    if ("   " in line or "\t" in line) and _COLUMN_GAP.search(line):
        return True
    if "   " in previous and _COLUMN_GAP.search(previous):
        return True
    if line[0].islower() or previous[-1] in ",-.":
        return False
    if previous[-1] == ":" and len(previous) <= _LONGEST_LABEL:
        return True
    # Capitals tell nothing in teletype text, so there the margin must be beyond doubt.
    if not (line[0].isupper() and (width >= 60 or not line.isupper())):
        return False
    room_for_next_word = len(previous) + len(line.partition(" ")[0]) < width * 0.85
    return room_for_next_word and plain(previous).rpartition(" ")[2] not in common


def _joint(previous: str, line: str) -> str:
    if previous[-1] == "-" and previous[-2:-1].strip(" -"):
        return ""
    return "" if previous[-1] >= "\u3000" and _UNSPACED_SCRIPT.match(previous[-1]) and line[0] >= "\u3000" else " "


def _single_spaced(block: str) -> str:
    if "  " in block or "\t" in block:
        return " ".join(filter(None, block.replace("\t", " ").split(" ")))
    return block
