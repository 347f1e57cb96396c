"""Split a sentence into words and punctuation (Gotti et al. 2014, 4.1)."""

from functools import cache
from itertools import chain

import regex

from corpusprep.normalize.folding import plain, plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo, per_language
from corpusprep.profiles import Profile, ProfileLike

_LETTER = r"[[\w\p{No}]--[\p{Han}\p{Hiragana}\p{Katakana}]]"
_ADDRESSES = [
    r"(?i:https?://|ftp://|www\.)[^\s<>\"«»“”\u3000-\u9fff\uff00-\uffef]{0,2000}[\w/=#]",
    rf"{_LETTER}[{_LETTER}.+\-]{{0,63}}+(?:@|\((?i:at)\)){_LETTER}++(?:[.\-]{_LETTER}{{1,63}}+){{1,8}}+",
    rf"(?<!\w)(?:[#@]|\((?i:hash)\))\p{{L}}{_LETTER}*+",
]
_FORMAT_FIELDS = [r"\{\{\w{0,40}\}\}|\{\w{0,40}\}", r"(?<!\d)%(?:(?:\d\$|\(\w{1,40}\))?[.\d]{0,4}[sdfi]|\d\d?)\b"]
_JOINT = r"(?:[\-‐‑/&'’·]|(?<=\p{L})\+|(?<=\d)[.,:–](?=\d)|\.(?=\p{Ll})|(?<=\p{Lu})\.(?=\p{Lu}{2})|(?<=\d)°(?=[CF]\b))"
_WORDS = [
    r"\p{L}\.-?(?:\p{L}[.\-]-?){0,6}\p{L}\.(?!\w)",  # P.E.I., c.-à-d.
    r"°[CF]\b|(?<!\w)[A-Z](?:\+\+|#)(?!\w)",
    rf"(?:(?<![\w.)\-])[\-−+.](?=\d))?{_LETTER}++(?:{_JOINT}{_LETTER}++){{0,50}}+(?:\(\p{{Ll}}{{1,2}}\))?",
]
FORMAT_FIELD = regex.compile("|".join(_FORMAT_FIELDS))
_MARKS = [r"\.{2,}+|-{2,}+|\X"]


@cache
def _token_pattern() -> regex.Pattern[str]:
    return regex.compile("|".join([*_ADDRESSES, *_FORMAT_FIELDS, *_WORDS, *_MARKS]), regex.V1)


@cache
def opaque_pattern() -> regex.Pattern[str]:
    """Addresses and format fields: tokens whose digits and words are not values."""
    return regex.compile("|".join([*_ADDRESSES, *_FORMAT_FIELDS]), regex.V1)


class Tokenizer:
    """The token rules of one language. They never look past a space, so each distinct chunk is split once."""

    def __init__(self, lang: str, profile: Profile) -> None:
        language = language_data(lang, profile)
        self._abbreviations = plain_set(language.titles + language.abbreviations + language.closers) - {"mm."}
        self._elisions = plain_set(language.elisions)
        self._clitics = plain_set(language.clitics)
        self._chunks = Memo(self.split_chunk)

    def __call__(self, text: str) -> list[str]:
        return list(chain.from_iterable(map(self._chunks.__getitem__, text.split())))

    def split_chunk(self, chunk: str) -> list[str]:
        """The tokens of a string without spaces."""
        if chunk.isalpha() and (chunk.isascii() or max(chunk) < "\u2e80"):
            return [chunk]
        tokens: list[str] = []
        for token in _token_pattern().findall(chunk):
            if token == "." and tokens and plain(tokens[-1] + ".") in self._abbreviations:
                tokens[-1] += "."
            elif token in "'’" and tokens and plain(tokens[-1]) in self._elisions and token not in tokens:
                tokens[-1] += token
            elif tokens in (["'"], ["’"]) and token.lower() in self._clitics and chunk.count(chunk[0]) == 1:
                tokens[-1] += token  # what is left of "Monday's" once its value is out
            elif len(token) > 2 and ("'" in token or "’" in token):
                tokens += self._split_apostrophes(token)
            else:
                tokens.append(token)
        return tokens

    def _split_apostrophes(self, word: str) -> list[str]:
        parts = plain(word).split(" ")
        if len(parts) > 1 and parts[0] in self._elisions and parts[-1]:
            cut = len(parts[0]) + 1
            return [word[:cut], word[cut:]]
        if len(parts) > 1 and parts[-1] in self._clitics:
            cut = len(word) - len(parts[-1]) - 1
            return [word[:cut], word[cut:]]
        return [word]


tokenizer = per_language(Tokenizer)


def tokenize(text: str, lang: str, profile: ProfileLike = "general") -> list[str]:
    """Words and punctuation, with no character changed. Addresses, numbers and abbreviations stay whole.

    >>> tokenize("L'orage (2,5 cm) passe près de Ste. Agathe.", "fr")
    ["L'", 'orage', '(', '2,5', 'cm', ')', 'passe', 'près', 'de', 'Ste.', 'Agathe', '.']
    """
    return tokenizer(lang, profile)(text)
