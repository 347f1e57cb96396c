"""Corpus and split folders: their schemas, and how to open, split, count, report and export them."""

from corpusprep.corpus.export import export_corpus
from corpusprep.corpus.opening import Corpus, open_corpus
from corpusprep.corpus.report import write_report
from corpusprep.corpus.split import split_corpus
from corpusprep.corpus.stats import corpus_stats

__all__ = ["Corpus", "corpus_stats", "export_corpus", "open_corpus", "split_corpus", "write_report"]
