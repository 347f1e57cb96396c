"""The last touches: units, capitals that open a sentence, apostrophes, hyphens and spacing (Gotti et al. 2014, 7.1)."""

import re
from collections.abc import Iterable, Mapping

from corpusprep.normalize.folding import plain, plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.profiles import Profile
from corpusprep.restore.words import bare

_VOWELS = tuple("aeiouyhœæ")
_PRONOUNS = {"i", "you", "he", "she", "it", "we", "they", "that", "there", "what", "who", "let"}
_LONGEST_LABEL = 3  # words


class Typography:
    """The conventions of one language. `joints` holds the hyphens and apostrophes that training found between words."""

    def __init__(self, lang: str, profile: Profile, joints: Mapping[str, str], openers: Iterable[str]) -> None:
        language = language_data(lang, profile)
        self._joints, self._openers = joints, set(openers)
        self._elisions, self._clitics = plain_set(language.elisions), plain_set(language.clitics)
        self._common = plain_set(language.common)
        symbols = [part for symbol in language.units for part in re.findall(r"[^\W\d]+", symbol)]
        self._after_number = {
            plain(word): word for word in (*symbols, "h", *language.ordinal_suffixes) if word.isascii()
        }
        self._after_number |= {word: word.upper() for word in language.am + language.pm if word.isalpha()}
        self._before_colon = "\xa0" if ":" in language.spaced_marks else ""
        tight = re.escape("".join(sorted(set(",.;:!?%)") - set(language.spaced_marks))))
        self._loose = re.compile(rf" (?=[{tight}](?![.\w]))|(?<=\() ")

    def __call__(self, words: list[str], gaps: list[str]) -> str:
        """The sentence from its tokens, each spelt as it would be within one, and the gaps around them."""
        opens, previous = True, ""
        for index, word in enumerate(words):
            key = bare(word)
            if word == ".." and index:
                word = self._double_period(words, gaps, index)
            elif previous[-1:].isdigit() or previous in ("°", "/"):
                following = bare(words[index + 1]) if index + 1 < len(words) else ""
                elides = key in self._elisions and (following == "est" or gaps[index + 1] == "'") and gaps[index]
                if key in self._after_number and not elides and not (gaps[index] and key in self._common):
                    words[index], key = self._after_number[key], "unit"
            elif gaps[index] == " ":
                gaps[index] = self._joint(previous, key)
            if opens and word[0].isalnum():
                if word.isalpha() and word.islower():
                    words[index] = word[0].upper() + word[1:]
                opens = False
            opens, previous = opens or word in self._openers, key
        return self._loose.sub("", "".join(map(str.__add__, gaps, [*words, ""])))

    def _joint(self, left: str, right: str) -> str:
        if (left in self._elisions and right.startswith(_VOWELS)) or (left, right) == ("aujourd", "hui"):
            return "'"
        if right in self._clitics and left.isalpha():
            is_possessive = right == "s" and left not in self._common
            if is_possessive or left in _PRONOUNS or (right == "t" and left.endswith("n")):
                return "'"
        return self._joints.get(f"{left} {right}", " ")

    def _double_period(self, words: list[str], gaps: list[str], index: int) -> str:
        """Two periods stand for a colon after a label, and else for a pause. They become that mark, in place."""
        if index == len(words) - 1:
            gaps[index], words[index] = "", "."
        elif index <= _LONGEST_LABEL and all(map(str.isalpha, words[:index])):
            gaps[index], words[index], gaps[index + 1] = self._before_colon, ":", " "
        else:
            gaps[index], words[index], gaps[index + 1] = "", ",", " "
        return words[index]
