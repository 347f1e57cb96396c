"""Join the lines of a hard-wrapped bulletin, so that a sentence is restored whole, and break them again."""

from collections.abc import Iterator
from itertools import groupby, pairwise

_NARROWEST, _WIDEST = 50, 80  # columns


def wrapped_groups(lines: list[str]) -> Iterator[list[str]]:
    """The lines in groups. One in capitals goes on if it ends no sentence and the next word would not have fitted."""
    for is_teletype, run in groupby(lines, str.isupper):
        block = list(run)
        width, group = max(_NARROWEST, *map(len, block)), block[:1]
        for line, following in pairwise(block):
            if is_teletype and width <= _WIDEST and _goes_on(line.rstrip(), following, width):
                group.append(following)
            else:
                yield group
                group = [following]
        yield group


def _goes_on(line: str, following: str, width: int) -> bool:
    return line[-1] not in ".!?:" and len(line) + 1 + len(following.split()[0]) > width


def broken_like(text: str, lines: list[str]) -> Iterator[str]:
    """A text with the same letters and digits as the lines, broken at the first space after each line's last."""
    words, owed = iter(text.split(" ")), 0
    for line in lines[:-1]:
        owed += _letters(line)
        taken = []
        while owed > 0 and (word := next(words, None)) is not None:
            taken.append(word)
            owed -= _letters(word)
        yield " ".join(taken)
    yield " ".join(words)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))
