"""Turn sentences into integers, once: stems, lengths, and how each opens and closes."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from corpusprep.compiled import Flags, Ints, inner_kernel, offsets

STEM_LETTERS = 5
COGNATE_LETTERS = 4
MOST_TOKENS = 200

CLOSERS = 8  # other . ? ! : ; , quote
OPENERS = 4  # other, capital, small letter, quote or dash

_SPACE, _LETTER, _DIGIT, _SYMBOL, _SILENT = range(5)
_CLOSER_OF = {".": 1, "?": 2, "!": 3, ":": 4, ";": 5, ",": 6, '"': 7}
_ALIKE = dict.fromkeys("«»“”„「」『』‹›", '"') | dict.fromkeys("‘’`", "'") | dict.fromkeys("–—―−", "-")
_ALIKE |= {"。": ".", "、": ",", "…": ".", "।": ".", "؟": "?", "،": ","}
_IDEOGRAPH_WIDTH = 3  # a Chinese character says about as much as three letters


class Stems(NamedTuple):
    """Sentences as numbered stems. `keys` name the stems, the same in every run."""

    tokens: Ints  # (tokens,) the stem of each
    starts: Ints  # (sentences + 1,) where each sentence's tokens start
    keys: Ints  # (stems,)
    cognates: Ints  # (stems,) a key for the first letters alone, which two languages may share
    numeric: Flags  # (stems,)
    lengths: Ints  # (sentences,) in characters, without spaces
    closers: Ints  # (sentences,)
    openers: Ints  # (sentences,)


def stem(sentences: Sequence[str]) -> Stems:
    """A token is the start of a word in bare Latin letters, a number, an ideograph or a mark.

    >>> stem(["Électrique 12 !", "electric"]).tokens.tolist()
    [0, 1, 2, 0]
    """
    text = np.frombuffer("".join(sentences).encode("utf-32-le", "surrogatepass"), np.uint32)
    bounds = offsets(np.fromiter(map(len, sentences), np.int64, len(sentences)))
    present = np.zeros(int(text.max(initial=0)) + 1, np.bool_)
    present[text] = True
    characters = np.zeros((len(present), 5), np.int32)
    for code in np.flatnonzero(present).tolist():
        characters[code] = _character(chr(code))
    keys, cognates = np.empty((2, len(text)), np.int64)  # pages that are never touched cost nothing
    starts = np.zeros(len(sentences) + 1, np.int64)
    shape = np.zeros((3, len(sentences)), np.int32)
    _scan(text, bounds, characters, keys, cognates, starts, shape, STEM_LETTERS, COGNATE_LETTERS)
    tokens, first = number_keys(keys[: starts[-1]])
    return Stems(tokens, starts, keys[first], cognates[first], keys[first] & 1 == 1, shape[0], shape[1], shape[2])


def number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """Number the keys by first appearance: the number of each, and where each number first appears."""
    numbers, first = np.empty(len(keys), np.int32), np.empty(len(keys), np.int64)
    bits = 16
    while (count := _number(keys, np.zeros(1 << bits, np.int32), 64 - bits, numbers, first)) < 0:
        bits += 3
    return numbers, first[:count].copy()


@cache
def _character(character: str) -> tuple[int, int, int, int, int]:
    """A character's class, the code that stands for it, its width, and what it is as a closer and as an opener."""
    category = unicodedata.category(character)
    if character.isspace() or category[0] == "C":
        return _SPACE, 0, 0, 0, 0
    if category[0] == "M":
        return _SILENT, 0, 0 if "\u0300" <= character <= "\u036f" else 1, 0, 0
    if category == "Nd":
        return _DIGIT, ord("0") + unicodedata.decimal(character), 1, 0, 0
    if category[0] != "L":
        mark = _ALIKE.get(character) or unicodedata.normalize("NFKC", character)[0]
        return _SYMBOL, ord(mark), 1, _CLOSER_OF.get(mark, 7 if mark == "'" else 0), 3 if mark in "\"'-" else 0
    if unicodedata.east_asian_width(character) == "W":
        return _SYMBOL, ord(character), _IDEOGRAPH_WIDTH if category == "Lo" and character >= "\u3400" else 2, 0, 0
    latin = anyascii(character).lower() if character < "\u0530" or "\u1e00" <= character < "\u2000" else ""
    code = ord(latin[0].replace("k", "c").replace("y", "i") if latin else character)
    return _LETTER, code, 1, 0, 2 if character.islower() else 1


@inner_kernel
def _scan(
    text: Ints,  # (characters,)
    bounds: Ints,  # (sentences + 1,)
    characters: Ints,  # (codes, 5) as `_character` gives them
    keys: Ints,  # out (characters,)
    cognates: Ints,  # out (characters,)
    starts: Ints,  # out (sentences + 1,)
    shape: Ints,  # out (3, sentences): length, closer, opener
    stem_letters: int,
    cognate_letters: int,
) -> None:
    count = 0
    for sentence in range(len(bounds) - 1):
        previous, letters, length = _SPACE, 0, 0
        for position in range(bounds[sentence], bounds[sentence + 1]):
            code = text[position]
            kind = characters[code, 0]
            if kind == _SPACE:
                previous = kind
                continue
            if length == 0:
                shape[2, sentence] = characters[code, 4]
            length += characters[code, 2]
            shape[1, sentence] = characters[code, 3]
            if kind == _SILENT:
                continue
            if kind != previous or kind == _SYMBOL:
                if count - starts[sentence] == MOST_TOKENS:
                    previous = _SPACE
                    continue
                keys[count], letters = 0x4BF29CE484222324, 0
                count += 1
            previous = kind
            letters += 1
            if kind != _LETTER or letters <= stem_letters:
                # A hash, whose lowest bit marks a number.
                keys[count - 1] = (keys[count - 1] ^ characters[code, 1] << 1) * 0x100000001B3 & ~1 | (kind == _DIGIT)
                if kind != _LETTER or letters <= cognate_letters:
                    cognates[count - 1] = keys[count - 1]
        shape[0, sentence] = length
        starts[sentence + 1] = count


@inner_kernel
def _number(keys: Ints, table: Ints, shift: int, numbers: Ints, first: Ints) -> int:
    """Fill `numbers` and `first` through an open hash table. Gives the count, or -1 if the table is too small."""
    count, mask = 0, len(table) - 1
    for index in range(len(keys)):
        slot = ((keys[index] * -0x61C8864680B583EB) >> shift) & mask
        while table[slot] and keys[first[table[slot] - 1]] != keys[index]:
            slot = (slot + 1) & mask
        if not table[slot]:
            if 2 * count > mask:
                return -1
            first[count] = index
            count += 1
            table[slot] = count
        numbers[index] = table[slot] - 1
    return count
