"""Find the sentences of a text (Gotti et al. 2014, 4.1)."""

import re
from enum import Enum, auto

from corpusprep.normalize.folding import any_of, plain, plain_set
from corpusprep.normalize.layout import paragraphs
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo, per_language
from corpusprep.profiles import Profile, ProfileLike

_CLOSING = "\"'”’»)\\]“"
_OPENING = "\"'“‘«„([¿¡—–- \xa0\u202f"
# Where a sentence may end. French closes a quotation after a space; Chinese and Japanese leave no space at all.
_GAP = re.compile(rf"[.!?…؟۔।։።][{_CLOSING}]{{0,4}}+(?:\s»[.)]?)?+(?=[ \xa0])|[。！？｡][”’」』）》]*+(?![。！？と])")
_PERIOD_GAP = re.compile(rf"\.[{_CLOSING}]{{0,4}}+(?= )")  # the same for ASCII without ! and ?, and quicker to find
_DOTTED = re.compile(r"(?:[^\W\d_]\.-?){2,}")
_NUMBERING = re.compile(r"(?:\d{1,3}\.){1,4}|[ivx]{1,4}\.|[a-z]\.")
_CONTEXT = 40


class _Ending(Enum):
    """What the word before a gap says about the sentence."""

    WORD = auto()
    NUMBER = auto()
    TITLE = auto()
    ABBREVIATION = auto()
    CLOSER = auto()
    BEFORE_NUMBER = auto()
    INITIAL = auto()
    LETTER = auto()
    PAUSE = auto()


class Segmenter:
    """The sentence rules of one language."""

    def __init__(self, lang: str, profile: Profile) -> None:
        language = language_data(lang, profile)
        self._common = plain_set(language.common)
        self._ordinal_period = language.ordinal_period
        self._listed = {
            plain(word): ending
            for ending, words in [
                (_Ending.BEFORE_NUMBER, language.before_numbers),
                (_Ending.ABBREVIATION, language.abbreviations),
                (_Ending.TITLE, language.titles),
                (_Ending.CLOSER, language.closers),
            ]
            for word in words
        }
        dates = [names[0] for names in language.days + language.months]
        self._continuation = re.compile(any_of([*language.continuations, *language.zones, *dates]) + r"\b")
        self._starter = re.compile(any_of(language.starters) + r"(?![\w.-])")
        self._endings = Memo(self._ending)
        # Most sentences end in one of these, after another word and before a capital, which spares them `_ends`.
        final = (_Ending.WORD,) if language.ordinal_period else (_Ending.WORD, _Ending.NUMBER)
        self._is_final = Memo[str, bool](lambda word: self._ending(word) in final)

    def paragraphs(self, text: str) -> list[list[str]]:
        """The sentences of each paragraph."""
        return [
            [sentence for block in blocks for sentence in self.split_block(block)]
            for blocks in paragraphs(text, self._common)
        ]

    def split_block(self, block: str) -> list[str]:
        """The sentences of one line of single-spaced text."""
        sentences = []
        start = 0
        lower_case = block.islower()
        has_only_periods = block.isascii() and "!" not in block and "?" not in block
        for gap in (_PERIOD_GAP if has_only_periods else _GAP).finditer(block):
            end = gap.end()
            space = block.rfind(" ", max(start + 1, end - _CONTEXT), end)
            is_plain = space > 0 and block[end + 1 : end + 2].isupper() and self._is_final[block[space + 1 : end]]
            if is_plain or (
                end < len(block) and (block[gap.start()] >= "。" or self._ends(block, start, end, lower_case))
            ):
                sentences.append(block[start:end].strip())
                start = end
        if rest := block[start:].strip():
            sentences.append(rest)
        return sentences

    def _ends(self, block: str, start: int, end: int, lower_case: bool) -> bool:
        before = block[max(start, end - _CONTEXT) : end]
        word = before.rpartition(" ")[2]
        after = block[end + 1 : end + _CONTEXT].lstrip(_OPENING)
        first = after[:1]
        if not first or first in ",;:.!?)»" or (first.islower() and not lower_case):
            return False
        ending = self._endings[word]
        if ending is _Ending.WORD:
            return True
        words = plain(before).split()
        if len(words) == 1 and _NUMBERING.fullmatch(words[0]) and (ending is _Ending.NUMBER or start == 0):
            return False
        follows_number = len(words) > 1 and words[-2][-1].isdigit()
        is_unit = follows_number and words[-1] in ("m.", "mm.", "h.", "c.", "f.", "g.", "s.", "l.", "ft.")
        match ending:
            case _Ending.NUMBER if not self._ordinal_period:
                return True
            case _Ending.LETTER if not (len(words) > 1 and _NUMBERING.fullmatch(words[-2])):  # not "d. h."
                return True
            case _Ending.TITLE:
                return is_unit
            case _Ending.BEFORE_NUMBER:
                return not (first.isdigit() or (len(word) < 6 and self._continuation.match(plain(after))))
            case _Ending.PAUSE:
                return first.isupper() and not after.isupper()
        if is_unit:
            return True
        if self._continuation.match(plain(after)):
            return False
        if ending is _Ending.CLOSER:
            if follows_number and len(words) <= 3 and words[0] in self._common:  # "At 4 p.m. the storm was…"
                return False
            if first.isupper() and not after.isupper():
                return True
        if ending is _Ending.INITIAL and words[-1] in self._listed and first.isdigit():
            return False
        return bool(self._starter.match(plain(after)))

    def _ending(self, word: str) -> _Ending:
        if word.endswith(("..", "…")):
            return _Ending.WORD if _DOTTED.fullmatch(word[:-1].lstrip(_OPENING)) else _Ending.PAUSE
        if not word.endswith("."):
            return _Ending.WORD
        bare = plain(word).rpartition("..")[2].rpartition(" ")[2].lstrip(_OPENING)
        if re.fullmatch(r"\d{1,2}\.|(?:\d{1,3}\.){2,4}", bare):
            return _Ending.NUMBER
        if len(bare) == 2 and word[-2].isupper() and not word[-3:-2].strip(_OPENING):
            return _Ending.INITIAL
        bare = bare.lstrip("0123456789:.")
        if "-" in bare and bare not in self._listed and not _DOTTED.fullmatch(bare):
            bare = bare.rpartition("-")[2]
        if bare in self._listed and not (word[0].isdigit() and self._listed[bare] is not _Ending.CLOSER):
            return self._listed[bare]
        if len(bare) == 2:
            return _Ending.LETTER
        return _Ending.ABBREVIATION if _DOTTED.fullmatch(bare) else _Ending.WORD


segmenter = per_language(Segmenter)


def split_sentences(text: str, lang: str, profile: ProfileLike = "general") -> list[str]:
    """Undo hard wraps, drop horizontal rules, and give each sentence on one line.

    >>> split_sentences("SNOW NEAR STE. AGATHE WILL END\\nTONIGHT. LOW MINUS 7.", "en")
    ['SNOW NEAR STE. AGATHE WILL END TONIGHT.', 'LOW MINUS 7.']
    """
    return [sentence for paragraph in segmenter(lang, profile).paragraphs(text) for sentence in paragraph]
