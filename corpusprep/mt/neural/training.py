"""Fine-tune a base model, and write it as an engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter

from corpusprep.errors import CorpusprepError
from corpusprep.mt.neural.bases import default_base, quietly, translates
from corpusprep.mt.neural.engine import STATIC, WEIGHTS
from corpusprep.mt.neural.fitting import Schedule, fit
from corpusprep.mt.neural.network import Network
from corpusprep.progress import Progress, unheard

_MOST_EPOCHS = 10


def train_neural_engine(
    train: Sequence[tuple[str, str]],
    tune: Sequence[tuple[str, str]],
    direction: tuple[str, str],
    folder: Path,
    checkpoints: Path,
    *,
    base: str | None = None,
    epochs: int | None = None,
    minutes: float | None = None,
    seed: int = 0,
    progress: Progress = unheard,
) -> dict[str, Any]:
    """Write an engine into the new `folder`, and return facts about its training.

    The base is by default OPUS-MT for the pair, and `epochs=0` takes it as it is. The same call resumes from
    `checkpoints`, which the caller removes.
    """
    base, schedule = (
        base or default_base(direction),
        Schedule(_MOST_EPOCHS if epochs is None else epochs, minutes, seed),
    )
    network = Network.from_base(base, direction)
    facts: dict[str, Any] = {"base": base, "steps": 0}
    if schedule.epochs:
        network.vocabulary.borrow(train)
        examples, held_out = ([network.example([src], tgt) for src, tgt in pairs] for pairs in (train, tune))
        facts |= fit(network, examples, held_out, schedule, checkpoints, progress)
    elif not translates(network.model.config, network.vocabulary.tokenizer, direction):
        raise CorpusprepError(f"{base} as it is does not translate {'-'.join(direction)}: see --base and --direction")
    network.save(folder / WEIGHTS)
    with quietly():
        TransformersConverter(str(folder / WEIGHTS)).convert(str(folder / STATIC), quantization="int8")
    return facts
