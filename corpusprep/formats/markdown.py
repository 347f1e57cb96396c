"""Markdown: CommonMark, with tables."""

import re
from collections.abc import Iterator

from corpusprep.formats.html import html_blocks
from corpusprep.formats.limits import MOST_MARKDOWN_NESTING, NestingError
from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n.*?\n\1 *\n", re.DOTALL)


def read_markdown(source: Source) -> Iterator[Record]:
    """The prose as one document, without front matter and blocks of code."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt(options_update={"maxNesting": MOST_MARKDOWN_NESTING}).enable(["table", "strikethrough"])
    tokens = parser.parse(_FRONT_MATTER.sub("", source.whole()))
    if any(token.level >= MOST_MARKDOWN_NESTING - 1 for token in tokens):  # the parser drops what lies deeper
        raise NestingError
    prose = [token for token in tokens if token.type not in ("fence", "code_block")]
    blocks, _ = html_blocks(parser.renderer.render(prose, parser.options, {}))
    yield source.document("\n".join(text for text, _ in blocks), Layout.PARAGRAPHS)
