"""Keep what the aligner has learnt in a NumPy file."""

from pathlib import Path

import numpy as np

from corpusprep.align.lexicon import Lexicon, Vocabulary
from corpusprep.align.model import Model
from corpusprep.align.weights import Weights


def save_model(model: Model, path: Path) -> None:
    """Write an `.npz` file."""
    lexicon = model.lexicon
    figures = [model.ratio, model.learnt, model.looseness, *model.surplus]
    arrays = *lexicon.src, *lexicon.tgt, *lexicon.pairs, lexicon.links, *model.inside, model.edges
    np.savez_compressed(path, np.array(figures), np.array(model.weights), *arrays)


def load_model(path: Path) -> Model:
    """The model that `save_model` wrote."""
    with np.load(path) as file:
        figures, weights, *words, src, tgt, links, src_inside, tgt_inside, edges = file.values()
    ratio, learnt, looseness, *surplus = figures.tolist()
    lexicon = Lexicon(Vocabulary(*words[:2]), Vocabulary(*words[2:]), (src, tgt), links)
    return Model(
        Weights(*weights.tolist()), ratio, lexicon, int(learnt), looseness, tuple(surplus), (src_inside, tgt_inside),
        edges,
    )  # fmt: skip
