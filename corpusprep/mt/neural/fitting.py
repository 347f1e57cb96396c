"""Train a network on many examples, with early stopping and checkpoints."""

import hashlib
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import torch

from corpusprep.errors import CorpusprepError
from corpusprep.mt.neural.checkpoints import Checkpoint
from corpusprep.mt.neural.descent import Descent
from corpusprep.mt.neural.hardware import inference
from corpusprep.mt.neural.network import Example, Network
from corpusprep.progress import Progress

_BATCH_TOKENS = 600
_STEPS_BETWEEN_CHECKS = 250
_WARM_UP_STEPS = 10
_PATIENCE = 3
_MOST_TUNE_EXAMPLES = 500


@dataclass(frozen=True)
class Schedule:
    """Training ends after so many epochs or minutes, whichever come first, and its rate falls to zero by then."""

    epochs: int
    minutes: float | None
    seed: int
    rate: float = 2e-3

    def __post_init__(self) -> None:
        if self.epochs < 0 or not (self.minutes is None or self.minutes > 0):
            raise CorpusprepError("the epochs must be 0 or more, and the minutes more than 0")


@dataclass
class _Position:
    steps: int = 0
    examples_seen: int = 0
    seconds: float = 0.0
    tune_loss_before: float | None = None
    tune_loss: float | None = None
    checks_since_best: int = 0


def fit(
    network: Network,
    train: Sequence[Example],
    tune: Sequence[Example],
    schedule: Schedule,
    checkpoints: Path,
    progress: Progress,
) -> dict[str, Any]:
    """Leave the network with the weights that did best on `tune`, or with the last if it is empty. Returns facts."""
    usable, tune = ([each for each in examples if each.length <= network.most_tokens] for examples in (train, tune))
    if not usable:
        raise CorpusprepError(f"there is nothing to train on: no example is within {network.most_tokens} tokens")
    tune = random.Random(0).sample(tune, min(len(tune), _MOST_TUNE_EXAMPLES))
    with torch.random.fork_rng():
        position = _Run(network, usable, tune, schedule, checkpoints).finish(progress)
    return {"examples": len(usable), "too_long": len(train) - len(usable), **asdict(position)}


def batches(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, in random order."""
    found: list[list[Example]] = []
    for example in sorted(rng.sample(examples, len(examples)), key=lambda example: example.length):
        if not found or (len(found[-1]) + 1) * example.length > _BATCH_TOKENS:
            found.append([])
        found[-1].append(example)
    return rng.sample(found, len(found))


class _Run:
    def __init__(
        self, network: Network, train: list[Example], tune: list[Example], schedule: Schedule, checkpoints: Path
    ) -> None:
        self._network, self._train, self._schedule = network, train, schedule
        self._tune = batches(tune, random.Random(0))
        self._epoch_steps = len(batches(train, random.Random(0)))
        scales = network.scales()
        self._descent = Descent(network, scales, torch.optim.Adam, betas=(0.9, 0.98), fused=True)
        identity = repr((train, tune, schedule, [f"{scale:.5g}" for scale in scales.values()]))
        self._checkpoint = Checkpoint(checkpoints, hashlib.sha256(identity.encode()).hexdigest())
        if saved := self._checkpoint.read():
            groups, position = saved
            network.load_state_dict(groups["weights"], strict=False)
            self._descent.restore(groups.get("optimizer", {}))
            self._best, self._at = groups["best"], _Position(**position)
        else:
            loss = self._tune_loss()
            self._best, self._at = self._descent.weights(), _Position(tune_loss_before=loss, tune_loss=loss)

    def finish(self, progress: Progress) -> _Position:
        at, start = self._at, time.monotonic() - self._at.seconds
        for batch in islice(self._batches(), at.steps, None):
            if self._share_done() >= 1 or at.checks_since_best >= _PATIENCE:
                break
            self._step(batch)
            at.seconds = time.monotonic() - start
            if at.steps % min(self._epoch_steps, _STEPS_BETWEEN_CHECKS) == 0 or self._share_done() >= 1:
                self._check()
            progress("training", at.steps, max(at.steps, round(at.steps / self._share_done())))
        self._network.load_state_dict(self._best, strict=False)
        self._network.eval()
        return at

    def _batches(self) -> Iterator[list[Example]]:
        for epoch in range(self._schedule.epochs):
            yield from batches(self._train, random.Random(f"{self._schedule.seed} {epoch}"))

    def _share_done(self) -> float:
        epochs, minutes = self._schedule.epochs, self._schedule.minutes
        return max(self._at.steps / (self._epoch_steps * epochs), self._at.seconds / 60 / minutes if minutes else 0)

    def _step(self, batch: list[Example]) -> None:
        at = self._at
        torch.manual_seed(self._schedule.seed + at.steps)
        self._network.train(at.steps >= self._epoch_steps)  # dropout is slow, and of no use until examples return
        self._descent.step(batch, self._schedule.rate * min((at.steps + 1) / _WARM_UP_STEPS, 1 - self._share_done()))
        at.steps += 1
        at.examples_seen += len(batch)

    def _check(self) -> None:
        at, loss = self._at, self._tune_loss()
        at.checks_since_best += 1
        if loss is None or at.tune_loss is None or loss < at.tune_loss:
            self._best, at.tune_loss, at.checks_since_best = self._descent.weights(), loss, 0
        groups = {"weights": self._descent.weights(), "best": self._best, "optimizer": self._descent.state()}
        self._checkpoint.write(groups, asdict(at))

    def _tune_loss(self) -> float | None:
        self._network.eval()
        with inference(self._network):
            total = sum(float(self._network.losses(batch).sum()) for batch in self._tune)
        return total / sum(len(example.target) for batch in self._tune for example in batch) if self._tune else None
