"""Sentence alignment and word alignment, for any two languages, with no model to download."""

from corpusprep.align.beads import Bead
from corpusprep.align.documents import Paragraphs, align, align_many
from corpusprep.align.words import align_words

__all__ = ["Bead", "Paragraphs", "align", "align_many", "align_words"]
