"""The neural engine: a Hugging Face model, fine-tuned, then run by CTranslate2 or adapted online."""

from corpusprep.errors import needs_extra

with needs_extra("neural"):
    from corpusprep.mt.neural.adaptation import PAPER, Adaptation, Optimizer
    from corpusprep.mt.neural.adaptive import AdaptiveEngine
    from corpusprep.mt.neural.engine import NeuralEngine
    from corpusprep.mt.neural.training import train_neural_engine

__all__ = ["PAPER", "Adaptation", "AdaptiveEngine", "NeuralEngine", "Optimizer", "train_neural_engine"]
