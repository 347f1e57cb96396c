"""An interpolated modified Kneser-Ney language model, in flat arrays that compiled code can query."""

from corpusprep.ngram.model import END, START, UNKNOWN, NgramModel
from corpusprep.ngram.training import train_ngrams

__all__ = ["END", "START", "UNKNOWN", "NgramModel", "train_ngrams"]
