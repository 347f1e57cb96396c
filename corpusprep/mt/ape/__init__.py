"""Automatic post-editing that learns online from each correction (Negri et al. 2018)."""

from corpusprep.errors import needs_extra

with needs_extra("neural"):
    from corpusprep.mt.ape.editor import OnlinePostEditor, Suggestion, Verdict
    from corpusprep.mt.ape.replay import simulate
    from corpusprep.mt.ape.training import train_post_editor
    from corpusprep.mt.neural import PAPER, Adaptation, Optimizer

__all__ = [
    "PAPER",
    "Adaptation",
    "OnlinePostEditor",
    "Optimizer",
    "Suggestion",
    "Verdict",
    "simulate",
    "train_post_editor",
]
