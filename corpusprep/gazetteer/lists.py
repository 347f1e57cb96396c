"""Plain lists of names to add and to remove."""

from collections.abc import Iterator

from corpusprep.formats.source import Source
from corpusprep.gazetteer.names import Name, Rank

_MOST_WORDS = 8


def is_list(head: str) -> bool:
    """Whether the lines are names, and not prose."""
    lines = [line.strip() for line in head.splitlines()[:500] if line.strip() and not line.startswith("#")]
    return sum(map(_is_name, lines)) > 0.9 * len(lines)


def _is_name(line: str) -> bool:
    is_sentence = line[-1] in ".!?" and line.count(" ") > 2
    return line.count("\t") < 2 and len(line.split("\t")[0].split()) <= _MOST_WORDS and not is_sentence


def read_list(source: Source, rank: Rank = Rank.ADDED) -> Iterator[Name]:
    """A name on each line, perhaps with a tab and its twin. `-Name` removes it, and `#` starts a comment."""
    with source.text(newline=None) as text:
        for number, line in enumerate(map(str.strip, text)):
            if line and not line.startswith("#"):
                is_removed = line[0] == "-" and line[1:2] != " "  # with a space it is a bullet
                names = line.lstrip("+-*• ").split("\t")[:2]
                languages = source.languages if len(names) == 2 else (source.tag.lang,)
                for name, lang in zip(names, languages, strict=True):
                    yield Name(name, lang, f"{source.path} {number}", Rank.REMOVED if is_removed else rank)
