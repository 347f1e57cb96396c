"""Markdown: CommonMark, with tables."""

import re
from collections.abc import Iterator

from corpusprep.formats.html import html_blocks
from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n.*?\n\1 *\n", re.DOTALL)


def read_markdown(source: Source) -> Iterator[Record]:
    """The prose as one document, without front matter and blocks of code."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable(["table", "strikethrough"])
    with source.text(newline=None) as file:
        tokens = parser.parse(_FRONT_MATTER.sub("", file.read()))
    prose = [token for token in tokens if token.type not in ("fence", "code_block")]
    blocks, _ = html_blocks(parser.renderer.render(prose, parser.options, {}))
    yield source.document("\n".join(text for text, _ in blocks), Layout.PARAGRAPHS)
