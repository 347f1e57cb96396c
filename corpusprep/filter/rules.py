"""The rules that judge each pair on its own. A rule is one function here, and one line in `RULES`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.chunks import Chunks
from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.errors import CorpusprepError
from corpusprep.filter.languages import foreign_language, is_in_one_language, votes
from corpusprep.formats.reasons import Reason
from corpusprep.normalize import Agreement
from corpusprep.profiles import Filters
from corpusprep.profiles.check import suggestion

#: The index of each pair that a rule refuses, with what more there is to say.
Refusals: TypeAlias = Iterable[tuple[int, str | None]]

_MARKUP = re.compile(r"</?[A-Za-z][^<>]{0,1000}>|&#?\w{1,10};|\{\w{0,40}\}|%(?:\d\$)?[sd]\b|https?://\S+")
_SHORT = 12  # characters added to both lengths, since short texts vary most


@dataclass(frozen=True)
class Candidates:
    """Distinct sentence pairs to judge."""

    columns: tuple[pa.Array, pa.Array]
    chunks: tuple[Chunks, Chunks]
    agreement: pa.Array
    languages: tuple[str, str]

    def texts(self, where: pa.Array | Mask) -> Iterator[tuple[int, str, str]]:
        """The index, source and target of the pairs that a cheap test on whole columns has picked."""
        indices = np.flatnonzero(np.asarray(where))
        return zip(indices.tolist(), *(column.take(indices).to_pylist() for column in self.columns), strict=True)

    @cached_property
    def ideographs(self) -> list[Numbers]:
        """How many characters of each side are Chinese, Japanese or Korean."""
        return [
            pc.count_substring_regex(column, r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]").to_numpy()
            if lang in ("zh", "ja", "ko", "yue")
            else np.zeros(len(column), np.int64)
            for column, lang in zip(self.columns, self.languages, strict=True)
        ]


def _where(*masks: pa.Array | Mask) -> Refusals:
    return (
        (index, None) for index in np.flatnonzero(np.logical_or.reduce([np.asarray(mask) for mask in masks])).tolist()
    )


def _empty(pairs: Candidates, _: Filters) -> Refusals:
    return _where(*(pc.equal(column, "") for column in pairs.columns))


def _undecodable(pairs: Candidates, _: Filters) -> Refusals:
    return _where(*(pc.match_substring_regex(column, "\ufffd") for column in pairs.columns))


def _no_words(pairs: Candidates, _: Filters) -> Refusals:
    def is_wordless(text: str) -> bool:
        return bool(text) and not any(map(str.isalpha, _MARKUP.sub("", text)))

    open_with_words = pc.and_(*(pc.match_substring_regex(column, r"^[^<&{%:]*\pL[ .,']") for column in pairs.columns))
    return (
        (index, None)
        for index, src, tgt in pairs.texts(pc.invert(open_with_words))
        if is_wordless(src) or is_wordless(tgt)
    )


def _untranslated(pairs: Candidates, _: Filters) -> Refusals:
    copies = pc.equal(*(pc.ascii_lower(pc.utf8_rtrim(column, " .:!?\xa0")) for column in pairs.columns))
    return ((index, None) for index, src, _tgt in pairs.texts(copies) if is_in_one_language(src, pairs.languages))


def _length_ratio(pairs: Candidates, filters: Filters) -> Refusals:
    src, tgt = (
        pc.utf8_length(column).to_numpy() + 2 * ideographs + _SHORT
        for column, ideographs in zip(pairs.columns, pairs.ideographs, strict=True)
    )
    return _where((np.maximum(src, tgt) > filters.max_ratio * np.minimum(src, tgt)) & (np.minimum(src, tgt) > _SHORT))


def _wrong_language(pairs: Candidates, _: Filters) -> Iterator[tuple[int, str]]:
    for side, (lang, other) in enumerate((pairs.languages, pairs.languages[::-1])):
        for index, src, tgt in pairs.texts(pairs.chunks[side].summed(votes(lang, other).__getitem__) <= 0):
            if found := foreign_language(*((tgt, src) if side else (src, tgt)), lang, other):
                yield index, f"{found}, not {lang}"


def _value_conflict(pairs: Candidates, _: Filters) -> Refusals:
    return _where(pc.equal(pairs.agreement, Agreement.CONFLICT.value))


def _length(pairs: Candidates, filters: Filters) -> Refusals:
    if filters.min_words is None and filters.max_words is None:
        return ()
    words = [
        np.maximum(pc.count_substring(column, " ").to_numpy() + 1, ideographs // 2)
        for column, ideographs in zip(pairs.columns, pairs.ideographs, strict=True)
    ]
    return _where(np.minimum(*words) < (filters.min_words or 0), np.maximum(*words) > (filters.max_words or np.inf))


RULES: dict[Reason, Callable[[Candidates, Filters], Refusals]] = {
    Reason.EMPTY: _empty,
    Reason.UNDECODABLE: _undecodable,
    Reason.NO_WORDS: _no_words,
    Reason.UNTRANSLATED: _untranslated,
    Reason.LENGTH_RATIO: _length_ratio,
    Reason.WRONG_LANGUAGE: _wrong_language,
    Reason.VALUE_CONFLICT: _value_conflict,
    Reason.LENGTH: _length,
}
_SWITCHES = [*RULES, Reason.LOW_SCORE, Reason.DUPLICATE, Reason.OVERLAP, Reason.CUSTOM]


def first_reasons(pairs: Candidates, filters: Filters) -> dict[int, tuple[Reason, str | None]]:
    """For each pair that is refused, the first rule that refuses it, and its detail."""
    refused: dict[int, tuple[Reason, str | None]] = {}
    for reason, rule in RULES.items():
        if reason not in filters.off:
            for index, detail in rule(pairs, filters):
                refused.setdefault(index, (reason, detail))
    return refused


def check_filters(filters: Filters) -> None:
    """Refuse settings that name no rule, or that no pair could meet."""
    for name in filters.off:
        if name not in _SWITCHES:
            raise CorpusprepError(f"there is no filter {name!r}: {suggestion(name, list(map(str, _SWITCHES)))}")
    if filters.max_ratio < 1 or not 0 <= (filters.min_score or 0) <= 1:
        raise CorpusprepError("max_ratio must be at least 1, and min_score between 0 and 1")
