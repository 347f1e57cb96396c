"""Split a corpus into train, tune and test sets."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.folders import SPLIT, new_folder
from corpusprep.corpus.opening import Corpus, CorpusLike, Mask, open_corpus
from corpusprep.corpus.periods import period
from corpusprep.corpus.schemas import BITEXT, HELD_OUT, parquet_writer
from corpusprep.corpus.split_index import SplitIndex, seen
from corpusprep.corpus.split_plans import DEFAULT_DOCUMENTS, Plan, clean_plan, hard_plan
from corpusprep.corpus.stats import vocabulary
from corpusprep.errors import CorpusprepError


@dataclass(frozen=True)
class Split:
    """A split folder, and what its `split.json` says. `split["test"]` opens a set."""

    path: Path
    summary: dict[str, Any]

    def __getitem__(self, name: str) -> Corpus:
        return open_corpus(self.path / f"{name}.parquet")


def split_corpus(
    corpus: CorpusLike,
    output: str | os.PathLike[str],
    *,
    hard_test: bool = False,
    holdout: str | Iterable[str | tuple[str | date | None, str | date | None]] = (),
    tune_docs: int | None = None,
    test_docs: int | None = None,
    seed: int = 0,
) -> Split:
    """Write train, tune and test sets of whole documents; by default 400 each for tune and test.

    By default no held-out row has a source or a target that training has. With `hard_test` the sets are those of
    Gotti et al. (2014, 4.5). `holdout` names periods, such as `2011-06..2011-11`, that the sets are drawn from.
    """
    corpus, asked = open_corpus(corpus), (tune_docs, test_docs)
    periods = [period(text) for text in ([holdout] if isinstance(holdout, str) else holdout)]
    if min(tune_docs or 0, test_docs or 0, seed) < 0:
        raise CorpusprepError("the numbers of documents and the seed cannot be negative")
    if not len(corpus):
        raise CorpusprepError(f"{corpus.file} has no rows")
    with new_folder(Path(output), SPLIT) as (folder, _):
        index = SplitIndex.of(corpus)
        plan = (hard_plan if hard_test else clean_plan)(index, asked, periods, seed)
        if not plan.rows["train"].any():
            raise CorpusprepError("nothing is left to train on: hold out a shorter period")
        familiar = seen(index.src_exact, plan.rows["train"])
        _write(corpus, plan, familiar, folder)
        sets = _figures(corpus, index, plan, familiar)
        notes = list(plan.notes)
        wanted = [DEFAULT_DOCUMENTS if size is None else size for size in asked]
        if (sizes := [sets[name]["documents"] for name in ("tune", "test")]) != wanted:
            notes.append(
                f"The corpus is small, so the sets are smaller: tune has {sizes[0]} documents and test {sizes[1]},"
                f" not {wanted[0]} and {wanted[1]}."
            )
        summary = {
            "src": corpus.languages[0],
            "tgt": corpus.languages[1],
            "profile": corpus.profile.name,
            "hard_test": hard_test,
            "seed": seed,
            "periods": list(map(str, plan.periods)),
            "sets": sets,
            "rows_set_aside": int(np.count_nonzero(~np.logical_or.reduce(list(plan.rows.values())))),
            "notes": notes,
        }
        summary = SPLIT.describe(folder, summary)
    return Split(Path(output), summary)


def _write(corpus: Corpus, plan: Plan, familiar: Mask, folder: Path) -> None:
    with ExitStack() as stack:
        writers = {
            name: stack.enter_context(
                parquet_writer(
                    folder / f"{name}.parquet",
                    BITEXT if name == "train" else HELD_OUT,
                    "bitext",
                    corpus.languages,
                    corpus.profile,
                )
            )
            for name in plan.rows
        }
        start = 0
        for batch in corpus.batches(BITEXT.names):
            rows = slice(start, start := start + len(batch))
            marked = batch.append_column("seen_in_train", pa.array(familiar[rows]))
            for name, writer in writers.items():
                if plan.rows[name][rows].any():
                    writer.write_table(
                        (batch if name == "train" else marked).filter(plan.rows[name][rows]).cast(writer.schema)
                    )


def _figures(corpus: Corpus, index: SplitIndex, plan: Plan, familiar: Mask) -> dict[str, dict[str, Any]]:
    """For each set its size; for the held-out ones also the overlap with training, and the share of unknown words."""
    sets: dict[str, dict[str, Any]] = {
        name: {"documents": int(index.documents_with(rows).sum()), "rows": int(rows.sum())}
        for name, rows in plan.rows.items()
    }
    held_out = {name: rows for name, rows in plan.rows.items() if name != "train"}
    for name, rows in held_out.items():
        sets[name] |= {"seen_in_train": int(familiar[rows].sum()), "unknown_word_rate": {}}
    for side, lang in zip(("src", "tgt"), corpus.languages, strict=True):
        numbers, texts = corpus.numbered(f"{side}_serialized")
        known = vocabulary(texts.filter(np.bincount(numbers[plan.rows["train"]], minlength=len(texts)) > 0))
        for name, rows in held_out.items():
            words = pc.split_pattern(texts.take(numbers[rows]), " ").flatten()
            unknown = len(words) - (pc.sum(pc.is_in(words, known)).as_py() or 0)
            sets[name]["unknown_word_rate"][lang] = round(unknown / max(len(words), 1), 5)
    return sets
