"""Fold numbers, times, days and months into placeholders (Gotti et al. 2014, 4.1 and 4.4.2)."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import cast

from corpusprep.normalize.context import Found
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo, per_language
from corpusprep.normalize.rewriting import rewriter
from corpusprep.normalize.scanner import Hints, may_hold_values, scanner
from corpusprep.normalize.tokens import tokenizer
from corpusprep.normalize.values import PLACEHOLDERS, Kind, Style, Value
from corpusprep.profiles import Profile, ProfileLike


@dataclass(frozen=True, slots=True)
class Serialized:
    """Tokenized, standardized text with a placeholder for each value, and the values in their order."""

    text: str
    values: tuple[Value, ...] = ()


class Serializer:
    """Rewrites, scans and tokenizes the text of one language."""

    def __init__(self, lang: str, profile: Profile) -> None:
        self._teletype = profile.teletype
        self._rewrite = rewriter(lang, profile)
        self._scanner = scanner(lang, profile)
        self._tokenizer = tokenizer(lang, profile)
        self._range_word = next((link for link in language_data(lang, profile).links if link.isalpha()), "-")
        #: A chunk's tokens, spelt the profile's way, with a space between each two.
        self.standard = Memo(self._standard_chunk).__getitem__
        #: Bits that say what a chunk may be. A text's hints are those of its chunks, joined by `|`.
        self.hint = Memo(self._scanner.hint).__getitem__

    def __call__(self, text: str) -> Serialized:
        chunks, values = text.split(), tuple[Value, ...]()
        if self.needs_template(reduce(or_, set(map(self.hint, chunks)), 0)):
            template = self.template(" ".join(chunks))
            chunks, values = template.text.split(), template.values
        return Serialized(" ".join(filter(None, map(self.standard, chunks))), values)

    def needs_template(self, hints: Hints) -> Hints:
        """Not zero if `template` may change a text with these hints. Works on an array of them too."""
        return cast(Hints, may_hold_values(hints) | self._rewrite.has_rules)

    def template(self, text: str) -> Serialized:
        """A single-spaced text rewritten, with placeholders for its values, but not yet tokenized."""
        text = self._rewrite(text)
        found = self._scanner.find(text)
        return (
            Serialized(self._with_placeholders(text, found), tuple([f.value for f in found]))
            if found
            else Serialized(text)
        )

    def _standard_chunk(self, chunk: str) -> str:
        if self._teletype:
            chunk = teletype(chunk).replace("(AT)", "@").replace("(HASH)", "#")
        return " ".join(
            token for part in chunk.replace("’", "'").split() for token in self._tokenizer.split_chunk(part)
        )

    def _with_placeholders(self, text: str, found: list[Found]) -> str:
        pieces: list[str] = []
        position, previous = 0, None
        for start, end, value, stop, symbol in found:
            between = text[position:start]
            if previous and between.strip() in ("-", "–") and _is_range(previous, value, spaced=len(between) > 1):
                between = self._range_word
            pieces += (between, PLACEHOLDERS[value.kind], symbol or text[end:stop])
            position, previous = stop, value
        pieces.append(text[position:])
        return " ".join(pieces)


def _is_range(first: Value, second: Value, *, spaced: bool) -> bool:
    """Whether a dash between two values means "to", as in 10-15, and not in a score such as 3-1."""
    if first.kind is not second.kind or (first.style | second.style) & Style.VERBATIM:
        return False
    if first.kind is not Kind.NUM:
        return first.kind is Kind.TIME
    return float(first.meaning) < float(second.meaning) and (not spaced or bool(second.unit))


serializer = per_language(Serializer)


def serialize(text: str, lang: str, profile: ProfileLike = "general") -> Serialized:
    """Rewrite, tokenize and standardize a sentence, and take its values out.

    >>> result = serialize("Ten to 15 centimetres by 4:30 p.m. Monday.", "en")
    >>> result.text
    '__NUM__ to __NUM__ cm by __TIME__ __DAY__ .'
    >>> [(value.meaning, value.unit) for value in result.values]
    [('10', 'cm'), ('15', 'cm'), ('16:30', None), ('1', None)]
    """
    return serializer(lang, profile)(text)
