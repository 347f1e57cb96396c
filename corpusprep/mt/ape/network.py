"""The multi-source network: the source and its machine translation are encoded apart, and decoded from together."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from corpusprep.mt.neural.drafts import overlaps
from corpusprep.mt.neural.hardware import device
from corpusprep.mt.neural.network import Context, Example, Network
from corpusprep.mt.neural.vocabulary import Ids, Vocabulary

_FILE = "editing.safetensors"
_FIRST_TRUST = [[0.5, 1.0, 2.0, 2.5, 3.0], [0.5, 1.0, 1.5, 2.0, 2.0]]
_LONGEST_OVERLAP = len(_FIRST_TRUST[0]) - 1
#: So few weights can move much faster than the others.
_TRUST_SCALE = 30.0


class EditingNetwork(Network):
    """A translation model that also reads a machine translation, and leans towards copying.

    One encoder serves both inputs. A token that continues the machine translation, or the post-edit of a similar
    segment, gets a learnt bonus, so that a few weights can learn quickly how far to trust each.
    """

    def __init__(self, model: Any, vocabulary: Vocabulary) -> None:
        super().__init__(model, vocabulary)
        self.added = nn.ParameterDict(
            {
                "mark": torch.zeros(model.config.d_model),  # (width,): tells the translation's states from the source's
                "trust": torch.tensor(_FIRST_TRUST),  # (translation or precedent, overlap): the bonus
            }
        ).to(device())

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = super().load(folder)
        network.added.load_state_dict(load_file(folder / _FILE))
        return network

    def save(self, folder: Path) -> None:
        super().save(folder)
        save_file(self.added.state_dict(), folder / _FILE)

    def scales(self) -> dict[str, float]:
        return super().scales() | {"added.mark": 1.0, "added.trust": _TRUST_SCALE}

    def drafts(self, example: Example) -> list[Ids]:
        return [example.inputs[1], *super().drafts(example)]

    def encode(self, examples: Sequence[Example]) -> Context:
        """(B, 2 S, width): each source's states, then its translation's."""
        states, mask = self._encode([example.inputs[side] for side in (0, 1) for example in examples])
        source, translation = states.chunk(2)
        return Context(torch.cat([source, translation + self.added["mark"]], 1), torch.cat(mask.chunk(2), 1))

    def logits(
        self, examples: Sequence[Example], context: Context, prefixes: Sequence[Ids], cache: Any = None
    ) -> Tensor:
        known = 0 if cache is None else cache.get_seq_length()
        logits = super().logits(examples, context, prefixes, cache)
        cells, bonuses = [], []
        for row, (example, prefix) in enumerate(zip(examples, prefixes, strict=True)):
            for kind, (draft, weight) in [(0, (example.inputs[1], 1.0)), *((1, each) for each in example.precedents)]:
                tokens, levels = (torch.from_numpy(array).to(device()) for array in _levels(prefix, draft))
                places = row * logits.shape[1] + torch.arange(len(levels) - known, device=device())
                cells.append((places[:, None] * logits.shape[2] + tokens).flatten())
                bonuses.append(weight * self.added["trust"][kind][levels[known:]].flatten())
        return logits.flatten().index_add(0, torch.cat(cells), torch.cat(bonuses)).view_as(logits)


def _levels(prefix: Ids, draft: Ids) -> tuple[np.ndarray, np.ndarray]:
    """The draft's distinct tokens (U,), and (prefix + 1, U): the overlap for those that follow the longest, else 0."""
    table = overlaps(prefix, draft)
    best = np.minimum(table, _LONGEST_OVERLAP) * (table == table.max(1, keepdims=True))
    tokens, columns = np.unique(draft, return_inverse=True)
    levels = np.zeros((len(table), len(tokens)), np.int64)
    np.maximum.at(levels, (slice(None), columns), best)  # type: ignore[arg-type]
    return tokens, levels
