"""The engines that give a table its `mt`."""

from pathlib import Path

from corpusprep.mt.ape.triplets import Engine
from corpusprep.mt.neural import NeuralEngine, train_neural_engine


def base_engine(base: str, languages: tuple[str, str], scratch: Path) -> Engine:
    """A Hugging Face model as it is."""
    train_neural_engine([], [], languages, scratch, scratch, base=base, epochs=0)
    return NeuralEngine(scratch).translate
