"""Which sentence pairs train a model, and which tune it."""

from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.opening import Corpus, CorpusLike, open_corpus
from corpusprep.errors import CorpusprepError
from corpusprep.mt.pairs import distinct_pairs, rows_of

_FEWEST_TO_TUNE, _MOST_TO_TUNE = 30, 2000
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.1, 1000


@dataclass(frozen=True)
class TrainingData:
    """Tables that `distinct_pairs` gave, in the corpus's own direction."""

    #: The files that the final model learns from. The first gives the languages and the profile.
    corpora: list[Corpus]
    train: pa.Table
    tune: pa.Table
    #: What the model is trained on again once its weights are tuned, if that is more than `train`.
    whole: pa.Table | None
    notes: list[str]

    @classmethod
    def of(cls, data: CorpusLike, tune: "CorpusLike | None", all_data: bool, seed: int) -> "TrainingData":
        """From a split, or from a corpus and perhaps a tune set."""
        main, held_out, notes = _files(data, all_data)
        tune_set = open_corpus(tune) if tune else next(iter(held_out), None)
        others = [tune_set] if tune_set else []
        train = distinct_pairs(rows_of(main, main.languages, without=others))
        if not len(train):
            raise CorpusprepError(f"{main.file} has no rows to train on{', beside the tune set' * bool(len(main))}")
        corpora = [main, *dict.fromkeys([*others, *held_out])] if all_data else [main]
        whole = _union(corpora) if all_data and len(corpora) > 1 else None
        rng = np.random.default_rng(seed)
        tuning = _unseen(distinct_pairs(rows_of(tune_set, main.languages)), train) if tune_set else train[:0]
        if len(tuning) < _FEWEST_TO_TUNE:
            why = "The tune set has too few sentences that training lacks" if tune_set else "There is no tune set"
            count = min(int(len(train) * _HELD_OUT_SHARE), _MOST_HELD_OUT)
            if count < _FEWEST_TO_TUNE:
                notes.append(f"{why}, and the corpus is too small to hold one out, so the default weights are used.")
                return cls(corpora, whole or train, train[:0], None, notes)
            is_held = rng.permutation(len(train)) < count
            whole, tuning, train = whole or train, train.filter(is_held), train.filter(~is_held)
            tuning = _unseen(tuning, train)
            notes.append(f"{why}, so {count:,} pairs were held out for tuning.")
        return cls(corpora, train, tuning.filter(rng.permutation(len(tuning)) < _MOST_TO_TUNE), whole, notes)


def _files(data: CorpusLike, all_data: bool) -> tuple[Corpus, list[Corpus], list[str]]:
    """The training set; a split's other sets, of which the first is for tuning; and what the user should know."""
    if isinstance(data, Corpus) or not (split := SPLIT.description(Path(data))):
        return open_corpus(data), [], []
    train, *others = (open_corpus(Path(data, f"{name}.parquet")) for name in split["sets"])
    lacking = split["rows_set_aside"] if all_data else 0
    advice = f"to learn them too, train on the corpus with --tune {others[0].file} --all"
    return train, others, [f"The split set aside {lacking:,} rows; {advice}."] if lacking else []


def _union(corpora: list[Corpus]) -> pa.Table:
    languages = corpora[0].languages
    parts = (rows_of(corpus, languages, without=corpora[index + 1 :]) for index, corpus in enumerate(corpora))
    return distinct_pairs(chain.from_iterable(parts))


def _unseen(pairs: pa.Table, train: pa.Table) -> pa.Table:
    """The memory will answer the others, and they would teach the engine to trust its longest phrases blindly."""
    for side in ("src_serialized", "tgt_serialized"):
        pairs = pairs.filter(pc.invert(pc.is_in(pairs[side], train[side])))
    return pairs
