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
from corpusprep.normalize import Value, detokenize
from corpusprep.normalize.folding import teletype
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
        prepared = self._inputs(request.serialized, request.near)
        best, copies = self._model.decode(prepared.input, self._weights), prepared.copies
        chosen = list(zip(best.words.tolist(), best.linked_to.tolist(), strict=True))
        tokens = [(copies[at] if word == COPY else self._model.language.words[word], at) for word, at in chosen]
        values = [request.serialized.values[prepared.slots[at]] for token, at in tokens if PLACEHOLDER.search(token)]
        copied = [at for word, at in chosen if word == COPY]
        return Draft(
            self._written(" ".join(token for token, _ in tokens), values, request.text),
            tuple(copies[at] for at in copied if at in prepared.words),
            tuple(copies[at] for at in copied if at in prepared.names),
        )

    def _written(self, text: str, values: list[Value], source: str) -> str:
        direction = self._direction
        if " - " not in source:  # serializing parts "3-point"
            text = _LOOSE_HYPHEN.sub("-", text)
        text = teletype(text) if direction.profile.teletype else text
        spans = [(*slot.span(), value) for slot, value in zip(PLACEHOLDER.finditer(text), values, strict=True)]
        return detokenize(with_values(text, spans, direction).split(" "), direction.tgt, direction.profile)
