"""Carry the characters that a vocabulary lacks from a model's input to its output."""

from collections import Counter
from collections.abc import Callable, Sequence

import regex
from rapidfuzz import fuzz, process

from corpusprep.mt.neural.vocabulary import Encoded

_LEAST_LIKENESS = 60
_DIGITS = regex.compile(r"\d+")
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
        remains = {
            index: _parts(word)[0]
            for index, word in enumerate(words)
            if index not in settled and all(part in whole for part in (*lacking(word), *_DIGITS.findall(word)))
        }
        known = "".join(character for character in whole if character not in needed)
        if known and (found := process.extractOne(known, remains, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)):
            index = found[2]
            words[index] = whole + _parts(words[index])[1]
        elif place:
            index = max(round(place / (len(originals) - 1) * len(words)) - 1, 0)
            words[index] = f" {whole}".join(_parts(words[index]))
        else:
            index, words[0] = 0, f"{whole} {words[0]}"
        settled.add(index)
    return " ".join(words)


def _parts(word: str) -> tuple[str, str]:
    """A word, and the punctuation after it."""
    match = _WORD.fullmatch(word)
    return (match[1], match[2]) if match else (word, "")
