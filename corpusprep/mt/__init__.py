"""Translation from corpusprep's Parquet files: a memory, two engines, post-editing, evaluation and a server."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from corpusprep.mt.ape import OnlinePostEditor
    from corpusprep.mt.effort import effort_in_files
    from corpusprep.mt.evaluation import evaluate
    from corpusprep.mt.memory import MemorySettings
    from corpusprep.mt.training import train_model
    from corpusprep.mt.translator import Translator

__all__ = ["MemorySettings", "OnlinePostEditor", "Translator", "effort_in_files", "evaluate", "train_model"]

_HOMES = {
    "MemorySettings": "memory",
    "OnlinePostEditor": "ape",
    "Translator": "translator",
    "effort_in_files": "effort",
    "evaluate": "evaluation",
    "train_model": "training",
}


def __getattr__(name: str) -> object:
    """Load each part only when it is used, since some are slow to import and some need an extra."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
