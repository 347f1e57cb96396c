"""Turn teletype text into proper text, and check its spelling (Gotti et al. 2014, 6 and 7.1)."""

from corpusprep.restore.restorer import Restorer
from corpusprep.restore.spelling import Speller, Suspect
from corpusprep.restore.training import train_restorer

__all__ = ["Restorer", "Speller", "Suspect", "train_restorer"]
