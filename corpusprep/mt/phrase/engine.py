"""Translate with the phrase-based model, from serialized tokens to text with its values."""

import re
from collections.abc import Sequence

import numpy as np

from corpusprep.gazetteer import Gazetteer
from corpusprep.mt.direction import Direction
from corpusprep.mt.engine import Draft, Request
from corpusprep.mt.phrase.features import DEFAULT_WEIGHTS
from corpusprep.mt.phrase.inputs import Inputs
from corpusprep.mt.phrase.model import PhraseModel
from corpusprep.mt.phrase.paths import COPY
from corpusprep.mt.writing import with_values
from corpusprep.normalize import detokenize
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.tokens import opaque_pattern
from corpusprep.normalize.values import PLACEHOLDER

_LOOSE_HYPHEN = re.compile(r"(?<=__) - (?=\w)|(?<=\w) - (?=__)")


class PhraseEngine:
    """The tables of one direction, with a weight for each feature."""

    is_guided = True

    def __init__(
        self, model: PhraseModel, weights: dict[str, float], direction: Direction, gazetteer: Gazetteer | None
    ) -> None:
        self._model, self._direction, self._inputs = model, direction, Inputs(model, direction, gazetteer)
        self._weights = np.array([weights[name] for name in DEFAULT_WEIGHTS])

    def translate(self, requests: Sequence[Request]) -> list[Draft]:
        """Each value goes to the placeholder that is linked to its own."""
        return list(map(self._draft, requests))

    def _draft(self, request: Request) -> Draft:
        sentence, copies, slots, ordinary = self._inputs(request.serialized, request.near)
        best = self._model.decode(sentence, self._weights)
        chosen = list(zip(best.words.tolist(), best.linked_to.tolist(), strict=True))
        words = [copies[at] if word == COPY else self._model.language.words[word] for word, at in chosen]
        values = [
            request.serialized.values[slots[at]]
            for word, (_, at) in zip(words, chosen, strict=True)
            if PLACEHOLDER.search(word)
        ]
        text = " ".join(words)
        if " - " not in request.text:  # serializing parts "3-point"
            text = _LOOSE_HYPHEN.sub("-", text)
        text = teletype(text) if self._direction.profile.teletype else text
        spans = [(*slot.span(), value) for slot, value in zip(PLACEHOLDER.finditer(text), values, strict=True)]
        copied = [at for word, at in chosen if word == COPY and at not in slots]
        return Draft(
            detokenize(
                with_values(text, spans, self._direction).split(" "), self._direction.tgt, self._direction.profile
            ),
            tuple(copies[at] for at in copied if at in ordinary and any(map(str.isalpha, copies[at]))),
            tuple(copies[at] for at in copied if at not in ordinary and not opaque_pattern().fullmatch(copies[at])),
        )
