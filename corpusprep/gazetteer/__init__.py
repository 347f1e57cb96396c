"""Lists of names: harvest them, merge them, and find them in text (Gotti et al. 2014, 6.2.2)."""

from corpusprep.gazetteer.harvest import harvest
from corpusprep.gazetteer.lookup import Entry, Gazetteer, Match

__all__ = ["Entry", "Gazetteer", "Match", "harvest"]
