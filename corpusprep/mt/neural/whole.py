"""Translate sentences whole, with a model that has a limited length and a limited alphabet."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from corpusprep.mt.neural.characters import put_back, unknown_texts
from corpusprep.mt.neural.vocabulary import Ids, Vocabulary

#: Gives the output for each source, which ends with the end of sentence unless the model would not stop.
Decoder: TypeAlias = Callable[[list[Ids]], list[Ids]]

_MOST_SOURCE_TOKENS = 120
_BREAKS = [re.compile(pattern) for pattern in (r"(?<=[.!?;:]) |(?<=[。！？])", r"(?<=[,)]) |(?<=[，、])", " ")]


def most_output_tokens(source: Ids) -> int:
    """An output longer than this is a loop."""
    return 2 * len(source) + 15


def _fewest_output_tokens(source: Ids) -> int:
    """An output shorter than this has left something out."""
    return (len(source) - 15) // 3


def translate_whole(sentences: Sequence[str], vocabulary: Vocabulary, decode: Decoder) -> list[str]:
    """A sentence that is too long, or on which the model loops or stops short, is translated in halves.

    A single word of that kind is copied.
    """
    texts = list(map(vocabulary.readable, sentences))
    encoded = {text: vocabulary.source(text) for text in texts}
    fitting = [text for text in encoded if text and len(encoded[text].ids) <= _MOST_SOURCE_TOKENS]
    done = {}
    for text, ids in zip(fitting, decode([encoded[text].ids for text in fitting]), strict=True):
        translation = vocabulary.decode(ids, unknown_texts(ids, encoded[text], vocabulary.unknown))
        if translation and ids[-1] == vocabulary.end and len(ids) >= _fewest_output_tokens(encoded[text].ids):
            done[text] = put_back(text, translation, lambda text: vocabulary.lacking(text, is_target=False))
    if cut := {text: pair for text in encoded if text not in done and (pair := halves(text))}:
        parts = iter(translate_whole([half for pair in cut.values() for half in pair], vocabulary, decode))
        done |= {text: f"{next(parts)} {next(parts)}" for text in cut}
    return [done.get(text, text) for text in texts]


def halves(text: str) -> tuple[str, str] | None:
    """Cut at the strongest break near the middle, but not inside a number.

    >>> halves("It snowed all night, and so the roads are closed."), halves("10 000")
    (('It snowed all night,', 'and so the roads are closed.'), None)
    """
    for pattern in _BREAKS:
        margin = 1 if pattern is _BREAKS[-1] else len(text) // 8 + 1
        spans = [
            (start, end)
            for start, end in map(re.Match.span, pattern.finditer(text))
            if margin <= start and end <= len(text) - margin and not (text[start - 1] + text[end]).isdigit()
        ]
        if spans:
            start, end = min(spans, key=lambda span: abs(2 * span[0] - len(text)))
            return text[:start], text[end:]
    return None
