"""The stages of a build in order, and where they run."""

from corpusprep.build.pipeline import build_bitext

__all__ = ["build_bitext"]
