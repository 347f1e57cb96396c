"""Gradient descent with a rate for each tensor, whose steps can be undone."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from corpusprep.mt.neural.hardware import keep_freed_memory, mixed_precision
from corpusprep.mt.neural.network import Example, Network


class Descent:
    """Steps on a network. A tensor's learning rate is the step's rate times the tensor's scale."""

    def __init__(
        self, network: Network, scales: Mapping[str, float], kind: type[torch.optim.Optimizer], **options: Any
    ) -> None:
        keep_freed_memory()
        self._network, self._weights = network, network.trainable()
        groups = [{"params": [weights], "scale": scales[name]} for name, weights in self._weights.items()]
        self._optimizer = kind(groups, **options)
        self._marked: dict[str, Tensor] = {}

    def step(self, examples: list[Example], rate: float) -> None:
        """One step, unless the gradient has overflowed."""
        with torch.enable_grad(), mixed_precision():
            loss = self._network.loss(examples)
        for group in self._optimizer.param_groups:
            group["lr"] = rate * group["scale"]
        try:
            loss.backward()  # type: ignore[no-untyped-call]
            if nn.utils.clip_grad_norm_(self._weights.values(), 1.0, foreach=True).isfinite():
                self._optimizer.step()
        finally:
            self._optimizer.zero_grad()

    def weights(self) -> dict[str, Tensor]:
        """A copy of the weights that the steps change."""
        return {name: weights.detach().clone() for name, weights in self._weights.items()}

    def state(self) -> dict[str, Tensor]:
        """What the optimizer remembers, by `key:tensor's name`. These are the live tensors, not copies."""
        return {
            f"{key}:{name}": tensor
            for name, weights in self._weights.items()
            for key, tensor in self._optimizer.state.get(weights, {}).items()
        }

    def restore(self, state: Mapping[str, Tensor]) -> None:
        """Take over the tensors that `state` once gave."""
        self._optimizer.state.clear()
        for label, tensor in state.items():
            key, name = label.split(":")
            self._optimizer.state[self._weights[name]][key] = tensor.to(self._weights[name].device)

    def mark(self) -> None:
        """Note the weights and the optimizer's state, for `undo`."""
        live = self._live()
        if live.keys() != self._marked.keys():
            self._marked = {label: torch.empty_like(tensor) for label, tensor in live.items()}
        for label, tensor in live.items():
            self._marked[label].copy_(tensor)

    def undo(self) -> None:
        """Go back to the last mark, bit for bit."""
        live = self._live()
        for label, tensor in self._marked.items():
            live[label].copy_(tensor)
        self.restore({label: tensor for label, tensor in self.state().items() if label in self._marked})

    def _live(self) -> dict[str, Tensor]:
        return {name: weights.detach() for name, weights in self._weights.items()} | self.state()
