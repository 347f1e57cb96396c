"""Join tokens with a language's spacing."""

import re
from collections.abc import Iterable

from corpusprep.normalize.folding import plain, plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.profiles import Profile, ProfileLike

_CURRENCIES = ("$", "€", "£", "¥")
_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")


class Detokenizer:
    """The spacing rules of one language."""

    def __init__(self, lang: str, profile: Profile) -> None:
        language = language_data(lang, profile)
        self._spaced = set(language.spaced_marks)
        german_quotes = lang == "de"
        self._no_space_before = {*".,:;!?)]}%»”’…—°™®", *("“" if german_quotes else "")} - self._spaced
        self._no_space_after = {*"([{«„‘¿¡—#", *("" if german_quotes else "“")} - self._spaced
        self._elisions = plain_set(f"{word}'" for word in language.elisions)
        self._clitics = plain_set(f"'{word}" for word in language.clitics)

    def __call__(self, tokens: Iterable[str]) -> str:
        words = [token for token in tokens if token]
        last = {token: index for index, token in enumerate(words) if token in ("'", '"')}
        open_quotes: set[str] = set()
        text: list[str] = []
        previous, glued = "", True
        for index, token in enumerate(words):
            glue_before = token in self._no_space_before or token.startswith("..")
            glue_after = token in self._no_space_after or token == ".."
            if token in last:
                possessive = previous[-1:].isdigit() or (token == "'" and previous[-1:] in ("s", "S"))  # or inches
                glue_before = token in open_quotes or (index == last[token] and (possessive or index == len(words) - 1))
                glue_after = not glue_before
                open_quotes = open_quotes - {token} if glue_before else open_quotes | {token}
            elif token[0] in "'’" and len(token) > 1:
                glue_before = plain(token) in self._clitics
            elif token[-1] in "'’" and len(token) > 1:
                glue_after = plain(token) in self._elisions
            elif token in _CURRENCIES and token not in self._spaced:
                glue_after = index + 1 < len(words) and words[index + 1][0].isdigit()
            elif token in ("<", ">", "~", "±"):
                glue_after = index + 1 < len(words) and words[index + 1][0].isdigit() and not previous[-1:].isdigit()
            if token[0] >= "\u2e80" and _UNSPACED.match(token):
                glue_before = glue_after = True
            text.append(token if glued or glue_before else " " + token)
            previous, glued = token, glue_after
        return "".join(text)


_detokenizer = per_language(Detokenizer)


def detokenize(tokens: Iterable[str] | str, lang: str, profile: ProfileLike = "general") -> str:
    """Join tokens, given as a list or with spaces between them, as the language spaces them.

    >>> detokenize(["Il", "dit", ":", "«", "L'", "orage", "!", "»"], "fr")
    "Il dit : « L'orage ! »"
    >>> detokenize('He said : " It \\'s $ 5 ! "', "en")
    'He said: "It\\'s $5!"'
    """
    return _detokenizer(lang, profile)(tokens.split() if isinstance(tokens, str) else tokens)
