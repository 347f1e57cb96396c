"""The translation memory (Gotti et al. 2014, 5.3), with near matches and entries that override it."""

from corpusprep.mt.memory.overrides import Overrides
from corpusprep.mt.memory.stored import Memory, MemorySettings, NearMatch

__all__ = ["Memory", "MemorySettings", "NearMatch", "Overrides"]
