"""Rules that give a sentence pair a reason to be left out."""

from corpusprep.filter.rules import RULES, Candidates, check_filters, first_reasons

__all__ = ["RULES", "Candidates", "check_filters", "first_reasons"]
