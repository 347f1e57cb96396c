"""Give a draft the case that its source calls for."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from corpusprep.normalize.folding import plain
from corpusprep.normalize.splicing import spliced
from corpusprep.normalize.tokens import opaque_pattern

_WORD, _CODE = re.compile(r"\w+"), re.compile(r"\b[^\W\d]++\d\w*")
_FIRST_WORD = re.compile(r"[\W_]{0,9}?([^\W\d_][\w'’-]*+)(?![.:@]+[\w/])")


def opened_like(text: str, source: str) -> str:
    """With a capital first, unless the source is a fragment that opens with a small letter.

    >>> opened_like("« il neige »", "It snows"), opened_like("neige", "snow"), opened_like("iPad neuf", "New iPad")
    ('« Il neige »', 'neige', 'iPad neuf')
    """
    word, first = _FIRST_WORD.match(text), next(filter(str.isalnum, source), "")
    is_fragment = first.islower() and not source.endswith((".", "!", "?"))
    if not word or not word[1].partition("-")[0].replace("’", "'").split("'")[0].islower() or is_fragment:
        return text
    if any(mark in text[: word.start(1)] for mark in "%{#@_") or (source.startswith(word[0]) and first.islower()):
        return text
    return text[: word.start(1)] + text[word.start(1)].upper() + text[word.start(1) + 1 :]


def as_written(tokens: Collection[str], source: str) -> list[str]:
    """Each standardized token as the source spells it, if it is there.

    >>> as_written(["KUUJJUAQ", "NUNAVIK"], "Snow at Kuujjuaq.")
    ['Kuujjuaq', 'NUNAVIK']
    """
    written = {token: source[start:end] for start, end, token in _places(source, tokens)}
    return [written.get(token, token) for token in tokens]


def with_spellings(text: str, source: str, copied: Iterable[str], names: Iterable[str]) -> str:
    """Restored text, with names as they are given, and with what was copied from a cased source as it was there.

    >>> with_spellings("Voir x.ca/aB et Mckay.", "See McKay and x.ca/aB", ["McKay"], [])
    'Voir x.ca/aB et McKay.'
    """
    kept = [] if source.isupper() else [*copied, *opaque_pattern().findall(source), *_CODE.findall(source)]
    return spliced(text, _places(text, [*names, *kept]))


def _places(text: str, spellings: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    """Where each spelling stands as whole words, whatever its case, accents and hyphens. The longest wins."""
    by_first_word = defaultdict(list)
    for spelling in sorted(dict.fromkeys(spellings), key=len, reverse=True):
        if first := _WORD.search(key := _flat(spelling)):
            by_first_word[first[0]].append((first.start(), key, spelling))
    flat, floor = _flat(text), 0
    for word in _WORD.finditer(flat) if by_first_word else ():
        for offset, key, spelling in by_first_word.get(word[0], ()):
            start = word.start() - offset
            if (
                start >= floor
                and flat.startswith(key, start)
                and not flat[start + len(key) : start + len(key) + 1].isalnum()
            ):
                floor = start + len(key)
                yield start, floor, spelling


def _flat(text: str) -> str:
    return plain(text).replace("-", " ")
