"""The phrase-based engine (Gotti et al. 2014, 5; Koehn et al. 2003)."""
