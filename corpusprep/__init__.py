"""Turn messy bilingual archives into clean Parquet bitexts and honest train/tune/test splits."""

from importlib import import_module
from typing import TYPE_CHECKING

from corpusprep.errors import CorpusprepError
from corpusprep.version import __version__

if TYPE_CHECKING:
    from corpusprep.build import build_bitext
    from corpusprep.corpus import corpus_stats, export_corpus, open_corpus, split_corpus, write_report

__all__ = [
    "CorpusprepError",
    "__version__",
    "build_bitext",
    "corpus_stats",
    "export_corpus",
    "open_corpus",
    "split_corpus",
    "write_report",
]


def __getattr__(name: str) -> object:
    """Load Arrow and numba only when they are needed, so that `corpusprep.normalize` stays light."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("corpusprep.build" if name == "build_bitext" else "corpusprep.corpus"), name)
