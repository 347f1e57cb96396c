"""Edit only when edits as sure as this one have helped."""

import json
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from sacrebleu.metrics.bleu import BLEU

from corpusprep.mt.ape.proposals import Proposal

_REMEMBERED = 300
_FIRST_MARGIN = 5.0
_CAUTION = 1.5
_BLEU = BLEU(smooth_method="add-k", effective_order=True)


class TrackRecord:
    """The margin of each recent proposal, shown or not, and what it would have gained against the post-edit."""

    def __init__(self, outcomes: Iterable[tuple[float, float]] = ()) -> None:
        self._outcomes = deque(outcomes, _REMEMBERED)

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(list(self._outcomes)), encoding="utf-8")

    def add(self, proposal: Proposal, mt: str, post_edit: str) -> None:
        before, after = (_BLEU.sentence_score(text, [post_edit]) for text in (mt, proposal.text))
        self._outcomes.append((proposal.margin, (after.score - before.score) / 100 * after.ref_len))

    def approves(self, proposal: Proposal) -> bool:
        return proposal.margin >= _FIRST_MARGIN
