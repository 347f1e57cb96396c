"""Keep values and codes away from someone else's model, and bring them back."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from corpusprep.errors import CorpusprepError
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.splicing import spliced
from corpusprep.normalize.tokens import opaque_pattern
from corpusprep.normalize.values import Kind, Value
from corpusprep.normalize.writing import value_writer
from corpusprep.profiles import ProfileLike

# Models change the case of a placeholder, or put spaces into it.
_SLOT = re.compile(r"_ ?_ ?(?:NUM|TIME|DAY|MONTH|TERM) ?(\d{1,9}) ?_ ?_", re.IGNORECASE)
_TAKEN = "\ufffc"  # hides what an earlier pattern has matched


@dataclass(frozen=True)
class Protected:
    """A text with numbered placeholders, and what each stands for."""

    text: str
    slots: tuple[Value | str, ...]
    profile: ProfileLike = "general"

    def restore(self, text: str, lang: str | None = None) -> str:
        """Fill the placeholders of a translation, in any order: as they were written, or the way of `lang`.

        Raises `CorpusprepError`, a `ValueError`, if the model lost, repeated or invented one.
        """
        found, expected = Counter(map(int, _SLOT.findall(text))), Counter(range(len(self.slots)))
        if found != expected:
            lost, extra = sorted(expected - found), sorted(found - expected)
            raise CorpusprepError(f"placeholders lost: {lost}; repeated or invented: {extra}; in {text[:200]!r}")

        def written(match: re.Match[str]) -> str:
            slot = self.slots[int(match[1])]
            if isinstance(slot, str):
                return slot
            if lang is None:
                return slot.written
            neighbours = self.slots[max(0, int(match[1]) - 1) : int(match[1]) + 2]
            in_date = any(isinstance(other, Value) and other.kind is Kind.MONTH for other in neighbours)
            return value_writer(lang, self.profile)(slot, in_date=in_date, first=match.start() == 0)

        return _SLOT.sub(written, text)


def protect(
    text: str, lang: str, profile: ProfileLike = "general", patterns: Iterable[str | re.Pattern[str]] = ()
) -> Protected:
    """Replace values, addresses, format fields and matches of `patterns` by numbered placeholders, and nothing else.

    >>> protected = protect("Ship 2.5 kg of XK-42 to {0}.", "en", patterns=[r"XK-\\d+"])
    >>> protected.text
    'Ship __NUM0__ kg of __TERM1__ to __TERM2__.'
    >>> protected.restore("À __TERM2__, envoyez __NUM0__ kg de __TERM1__.", "fr")
    'À {0}, envoyez 2,5 kg de XK-42.'
    """
    spans: list[tuple[int, int, Value | str]] = []
    masked = text
    own = [re.compile(pattern) for pattern in ([patterns] if isinstance(patterns, str) else patterns)]
    for pattern in (_SLOT, *own, cast(re.Pattern[str], opaque_pattern())):
        matched = [match.span() for match in pattern.finditer(masked) if match[0] and _TAKEN not in match[0]]
        spans += [(start, end, text[start:end]) for start, end in matched]
        masked = spliced(masked, ((start, end, _TAKEN * (end - start)) for start, end in matched))
    spans += [(found.start, found.end, found.value) for found in scanner(lang, profile).find(masked)]
    spans.sort(key=lambda span: span[0])
    edits = (
        (start, end, f"__{'TERM' if isinstance(slot, str) else slot.kind}{number}__")
        for number, (start, end, slot) in enumerate(spans)
    )
    return Protected(spliced(text, edits), tuple(slot for _, _, slot in spans), profile)
