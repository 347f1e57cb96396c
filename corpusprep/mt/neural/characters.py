"""Carry the characters that a vocabulary lacks from a model's input to its output."""

from collections import Counter
from collections.abc import Callable, Sequence

import regex
from rapidfuzz import fuzz, process

from corpusprep.mt.neural.vocabulary import Encoded

_LEAST_LIKENESS = 60
_WORD = regex.compile(r"(.+?)([.,;:!?]*)")


def unknown_texts(output: Sequence[int], given: Encoded, unknown: int) -> list[str]:
    """What each unknown token of an output stands for: the input's in order, or else the one with its neighbours.

    >>> unknown_texts([7, 0, 8], Encoded((5, 0, 6, 7, 0, 8), ("{", "~")), unknown=0)
    ['~']
    """

    def neighbours(ids: Sequence[int]) -> list[set[tuple[int, int]]]:
        padded = (-1, *ids, -1)
        return [{(0, padded[place]), (1, padded[place + 2])} for place, id_ in enumerate(ids) if id_ == unknown]

    wanted, free = neighbours(output), list(zip(neighbours(given.ids), given.unknown, strict=True))
    if len(wanted) == len(free):
        return list(given.unknown)
    texts = []
    for around in wanted:
        likeness = [len(around & other) for other, _ in free]
        texts.append(free.pop(likeness.index(max(likeness)))[1] if free else "")
    return texts


def put_back(source: str, translation: str, lacking: Callable[[str], list[str]]) -> str:
    """Give a translation each word of its source whose lacking characters it lost.

    The word replaces what is left of it, or else goes where it stood in the source.

    >>> lacking = lambda text: regex.findall("[Łź☃]", text)
    >>> put_back("It snows ☃ in Łódź.", "Il neige à ód.", lacking)
    'Il neige ☃ à Łódź.'
    """
    originals, words, present = source.split(" "), translation.split(" "), Counter(translation)
    if not Counter("".join(lacking(source))) - present:
        return translation
    settled: set[int] = set()
    for place, original in enumerate(originals):
        needed = Counter("".join(lacking(original)))
        if needed <= present:
            present -= needed
            continue
        whole = _parts(original)[0]
        remains = {index: _parts(word)[0] for index, word in enumerate(words) if word and index not in settled}
        known = "".join(character for character in whole if character not in needed)
        if known and (found := process.extractOne(known, remains, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)):
            index = found[2]
            present -= Counter(remains[index])
            words[index] = whole + _parts(words[index])[1]
        else:
            index = round(place / len(originals) * len(words))
            index = len(words) - 1 if place == len(originals) - 1 else min(index, len(words)) - 1
            words[max(index, 0)] = _beside(words[max(index, 0)], whole, before=index < 0)
        settled.add(max(index, 0))
    return " ".join(words)


def _parts(word: str) -> tuple[str, str]:
    """A word, and the punctuation after it."""
    match = _WORD.fullmatch(word)
    return (match[1], match[2]) if match else (word, "")


def _beside(word: str, other: str, *, before: bool) -> str:
    stem, punctuation = _parts(word)
    return (f"{other} {word}" if before else f"{stem} {other}{punctuation}").strip()
