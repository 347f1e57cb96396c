"""Give a draft the case that its source calls for."""

import re
from collections.abc import Iterable

from corpusprep.normalize.folding import plain
from corpusprep.normalize.splicing import spliced
from corpusprep.normalize.tokens import opaque_pattern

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


def as_written(tokens: Iterable[str], source: str) -> list[str]:
    """Each standardized token as the source spells it, if it is there.

    >>> as_written(["KUUJJUAQ", "NUNAVIK"], "Snow at Kuujjuaq.")
    ['Kuujjuaq', 'NUNAVIK']
    """
    flat = plain(source)
    found = ((token, _whole(token).search(flat)) for token in tokens)
    return [source[slice(*match.span())] if match else token for token, match in found]


def with_spellings(text: str, source: str, copied: Iterable[str], names: Iterable[str]) -> str:
    """Restored text, with names as they are given, and with what was copied from a cased source as it was there.

    >>> with_spellings("Voir x.ca/aB et Mckay.", "See McKay and x.ca/aB", ["McKay"], [])
    'Voir x.ca/aB et McKay.'
    """
    kept = [] if source.isupper() else [*copied, *opaque_pattern().findall(source)]
    for spelling in dict.fromkeys([*kept, *names]):
        places = [match.span() for match in _whole(spelling).finditer(plain(text))]
        text = spliced(text, ((start, end, spelling) for start, end in places))
    return text


def _whole(words: str) -> re.Pattern[str]:
    pattern = "[ -]".join(map(re.escape, re.split("[ -]", plain(words))))
    return re.compile(rf"(?<!\w){pattern}(?!\w)")
