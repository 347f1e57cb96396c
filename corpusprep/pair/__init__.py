"""Documents to document pairs."""

from corpusprep.pair.by_content import pair_by_content
from corpusprep.pair.by_identifier import Entry, Pairs, pair_by_identifier

__all__ = ["Entry", "Pairs", "pair_by_content", "pair_by_identifier"]
