"""Train and tune the phrase-based engine of one direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import pyarrow as pa

from corpusprep.errors import CorpusprepError
from corpusprep.gazetteer import Gazetteer
from corpusprep.mt.direction import Direction
from corpusprep.mt.memory import Memory
from corpusprep.mt.phrase.features import DEFAULT_WEIGHTS
from corpusprep.mt.phrase.inputs import Inputs
from corpusprep.mt.phrase.model import PhraseModel, Reordering
from corpusprep.mt.phrase.sentences import MOST_TOKENS, Bitext
from corpusprep.mt.phrase.tuning import ROUNDS, tune_weights
from corpusprep.progress import Progress


@dataclass(frozen=True)
class PhraseSettings:
    """The variants of section 5.1, and how many times to tune."""

    reordering: Reordering = "msd"
    maxdelta: int = 5
    runs: int = 1
    seed: int = 0


def train_phrases(pairs: pa.Table, direction: Direction, settings: PhraseSettings) -> PhraseModel:
    """The tables, from what `distinct_pairs` gave."""
    bitext = Bitext.of(pairs, direction)
    if not len(bitext.weights):
        raise CorpusprepError(f"there is no sentence pair of at most {MOST_TOKENS} words to train on")
    return PhraseModel.train(bitext, settings.reordering, settings.maxdelta, settings.seed)


def tuned_runs(
    model: PhraseModel,
    memory: Memory,
    tune: Sequence[tuple[str, str]],
    direction: Direction,
    gazetteer: Gazetteer | None,
    settings: PhraseSettings,
    progress: Progress,
) -> list[dict[str, Any]]:
    """The `weights` and the `bleu` of each run, best first. With nothing to tune on, the default weights."""
    if not tune:
        return [{"weights": dict(zip(DEFAULT_WEIGHTS, model.default_weights().tolist(), strict=True)), "bleu": None}]
    total = settings.runs * (ROUNDS + 1)
    progress(f"tuning {direction}", 0, total)
    inputs = Inputs(model, direction, gazetteer)
    sources = [direction.source(source) for source, _ in tune]
    sentences = [inputs(source, next(iter(memory.near(source, 1)), None)) for source in sources]
    references = [inputs.target_tokens(direction.target(target).text) for _, target in tune]
    rounds, runs = count(1), []

    def after_round() -> None:
        progress(f"tuning {direction}", next(rounds), total)

    for run in range(settings.runs):
        weights, bleu = tune_weights(model, sentences, references, settings.seed + run, after_round)
        runs.append({"weights": dict(zip(DEFAULT_WEIGHTS, weights.tolist(), strict=True)), "bleu": bleu})
    return sorted(runs, key=lambda run: -run["bleu"])
