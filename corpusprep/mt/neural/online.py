"""Algorithm 1 of Negri et al. 2018, for any network: an update before a suggestion, and one after the edit."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file

from corpusprep.mt.neural.adaptation import Adaptation, Optimizer
from corpusprep.mt.neural.descent import Descent
from corpusprep.mt.neural.knowledge import Entry, KnowledgeBase
from corpusprep.mt.neural.network import Example, Network, Precedent

FILES = _SETTINGS, _KNOWLEDGE, _OPTIMIZER = "adaptation.json", "knowledge.parquet", "optimizer.safetensors"

_PRECEDENTS = 3
#: No momentum: with it, most of an update would go to earlier segments.
_BETAS = (0.0, 0.999)


class OnlineLearner:
    """A network and its knowledge base. What it knows depends on the calls to `learn` alone.

    The first update is provisional. It stays in place in case the edit of that very segment comes next, and
    anything else undoes it.
    """

    def __init__(
        self,
        network: Network,
        adaptation: Adaptation,
        knowledge: KnowledgeBase | None = None,
        scales: dict[str, float] | None = None,
    ) -> None:
        self.network, self.adaptation, self.knowledge = network, adaptation, knowledge or KnowledgeBase()
        self._scales = scales or network.scales()
        self._descent = (
            Descent(network, self._scales, torch.optim.Adam, betas=_BETAS, fused=True)
            if adaptation.optimizer == Optimizer.ADAM
            else Descent(network, dict.fromkeys(self._scales, 1.0), torch.optim.Adagrad, foreach=True)
        )
        self._studied: Entry | None = None

    @classmethod
    def load(cls, network: Network, folder: Path, adaptation: Adaptation | None = None) -> Self:
        """Go on from where `save` left off, by default with the same settings."""
        saved = json.loads((folder / _SETTINGS).read_bytes())
        earlier = Adaptation(**saved["adaptation"])
        learner = cls(network, adaptation or earlier, KnowledgeBase.load(folder / _KNOWLEDGE), saved["scales"])
        if learner.adaptation.optimizer == earlier.optimizer:
            learner._descent.restore(load_file(folder / _OPTIMIZER))
        return learner

    def save(self, folder: Path, columns: Sequence[str]) -> None:
        """Write all but the network, and leave that as it should be written."""
        self._forget_studied()
        settings = {"adaptation": asdict(self.adaptation), "scales": self._scales}
        (folder / _SETTINGS).write_text(json.dumps(settings, indent=1), encoding="utf-8")
        self.knowledge.save(folder / _KNOWLEDGE, columns)
        save_file(self._descent.state(), folder / _OPTIMIZER)

    def prepare(self, inputs: tuple[str, ...]) -> Example:
        """Lines 2 to 5: study the nearest entry if it is near enough. Returns the example to decode."""
        nearest = self.knowledge.nearest(inputs, _PRECEDENTS)
        entry = nearest[0][0] if nearest and nearest[0][1] > self.adaptation.threshold else None
        if entry != self._studied:
            self._forget_studied()
            if entry:
                self._descent.mark()
                self._studied = entry
                self._update(self.network.example(*entry))
        precedents = (Precedent(self.network.vocabulary.target(found.target).ids, cosine) for found, cosine in nearest)
        short = tuple(each for each in precedents if len(each.target) <= self.network.most_tokens)
        return self.network.example(inputs)._replace(precedents=short)

    def learn(self, inputs: tuple[str, ...], target: str) -> None:
        """Lines 8 to 10."""
        precedents = self.prepare(inputs).precedents
        if not self.adaptation.keep_first_update:
            self._forget_studied()
        self._studied = None
        self.remember(Entry(inputs, target))
        self._update(self.network.example(inputs, target)._replace(precedents=precedents))

    def remember(self, entry: Entry) -> None:
        """Add to the knowledge base, with no update."""
        self._forget_studied()
        self.network.vocabulary.borrow([("".join(entry.inputs), entry.target)])
        self.knowledge.add(entry)

    def _update(self, example: Example) -> None:
        if example.length <= self.network.most_tokens:
            for epoch in range(self.adaptation.epochs):
                self._descent.step([example], self.adaptation.rate / (1 + epoch))

    def _forget_studied(self) -> None:
        if self._studied:
            self._descent.undo()
            self._studied = None
