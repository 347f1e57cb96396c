"""The neural engine, adapted online (the paper's GO and SO)."""

from pathlib import Path

from corpusprep.mt.neural.adaptation import Adaptation
from corpusprep.mt.neural.decoding import decode
from corpusprep.mt.neural.engine import WEIGHTS
from corpusprep.mt.neural.hardware import inference
from corpusprep.mt.neural.network import Example, Network
from corpusprep.mt.neural.online import OnlineLearner
from corpusprep.mt.neural.vocabulary import Ids
from corpusprep.mt.neural.whole import translate_whole


class AdaptiveEngine:
    """Starts from a folder that `train_neural_engine` wrote, and learns in memory. The folder does not change."""

    def __init__(self, folder: Path, adaptation: Adaptation | None = None) -> None:
        self._learner = OnlineLearner(Network.load(folder / WEIGHTS), adaptation or Adaptation())

    def suggest(self, src: str) -> str:
        """A translation, after an update on the nearest known segment that leaves no trace."""
        network, precedents = self._learner.network, self._learner.prepare((src,)).precedents

        def decode_each(sources: list[Ids]) -> list[Ids]:
            return [decode(network, Example((ids,), precedents=precedents)) for ids in sources]

        with inference(network):
            return translate_whole([src], network.vocabulary, decode_each)[0]

    def learn(self, src: str, post_edit: str) -> None:
        self._learner.learn((src,), post_edit)
