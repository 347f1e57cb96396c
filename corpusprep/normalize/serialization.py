"""Fold numbers, times, days and months into placeholders (Gotti et al. 2014, 4.1 and 4.4.2)."""

from dataclasses import dataclass

from corpusprep.normalize.context import Found
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo, per_language
from corpusprep.normalize.rewriting import rewriter
from corpusprep.normalize.scanner import scanner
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
        self._standard = Memo(self._standard_chunk)

    def __call__(self, text: str) -> Serialized:
        text = self._rewrite(text)
        chunks = text.split()
        if self._scanner.may_hold_values(chunks):
            text = " ".join(chunks)
            if found := self._scanner.find(text):
                return Serialized(
                    self.standardize(self._template(text, found).split()), tuple([f.value for f in found])
                )
        return Serialized(self.standardize(chunks))

    def standardize(self, chunks: list[str]) -> str:
        """The tokens of the chunks, spelt the profile's way, with a space between each two."""
        return " ".join(filter(None, map(self._standard.__getitem__, chunks)))

    def _standard_chunk(self, chunk: str) -> str:
        if self._teletype:
            chunk = teletype(chunk).replace("(AT)", "@").replace("(HASH)", "#")
        return " ".join(
            token for part in chunk.replace("’", "'").split() for token in self._tokenizer.split_chunk(part)
        )

    def _template(self, text: str, found: list[Found]) -> str:
        pieces = []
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
