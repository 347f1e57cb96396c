"""Split a corpus into train, tune and test sets."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.folders import SPLIT, new_folder
from corpusprep.corpus.opening import Corpus, CorpusLike, Mask, open_corpus
from corpusprep.corpus.periods import period
from corpusprep.corpus.schemas import BITEXT, HELD_OUT, parquet_writer
from corpusprep.corpus.split_index import SplitIndex, seen
from corpusprep.corpus.split_plans import Plan, Request, new_plan
from corpusprep.corpus.split_reuse import EarlierSplit
from corpusprep.errors import CorpusprepError


@dataclass(frozen=True)
class Split:
    """A split folder, and what its `split.json` says. `split["test"]` opens a set."""

    path: Path
    summary: dict[str, Any]

    def __getitem__(self, name: str) -> Corpus:
        return open_corpus(self.path / f"{name}.parquet")

    def __fspath__(self) -> str:
        return str(self.path)


def split_corpus(
    corpus: CorpusLike,
    output: str | os.PathLike[str],
    *,
    hard_test: bool = False,
    holdout: str | Iterable[str | tuple[str | date | None, str | date | None]] = (),
    tune_docs: int | None = None,
    test_docs: int | None = None,
    seed: int = 0,
    reuse: str | os.PathLike[str] | None = None,
) -> Split:
    """Write train, tune and test sets of whole documents; by default 400 each for tune and test.

    By default no held-out row has a source or a target that training has. With `hard_test` the sets are those of
    Gotti et al. (2014, 4.5). `holdout` names periods, such as `2011-06..2011-11`, that the sets are drawn from.
    `reuse` names an earlier split, which may be the `output`, whose held-out sets are kept row for row.
    """
    corpus = open_corpus(corpus)
    periods = [period(text) for text in ([holdout] if isinstance(holdout, str) else holdout)]
    request = Request(hard_test, periods, (tune_docs, test_docs), seed)
    if min(tune_docs or 0, test_docs or 0, seed) < 0:
        raise CorpusprepError("the numbers of documents and the seed cannot be negative")
    if not len(corpus):
        raise CorpusprepError(f"{corpus.file} has no rows")
    with new_folder(Path(output), SPLIT) as (folder, _):
        earlier = EarlierSplit(Path(reuse), corpus) if reuse else None
        request = earlier.request(request) if earlier else request
        files = [corpus, *(earlier.sets.values() if earlier else ())]
        version = corpus.file.stat()
        index = SplitIndex.of(files)
        plan = earlier.plan(index, request) if earlier else new_plan(index, request)
        if not plan.rows["train"].any():
            raise CorpusprepError("nothing is left to train on: hold out a shorter period")
        if not os.path.samestat(version, corpus.file.stat()):  # the plan goes by row numbers
            raise CorpusprepError(f"{corpus.file} was built again while it was being split: run the command again")
        familiar = seen(index.src_exact, plan.rows["train"])
        _write(files, plan, familiar, folder)
        summary = SPLIT.describe(folder, _summary(corpus, request, plan, _sets(index, plan, familiar, folder)))
    return Split(Path(output), summary)


def _write(files: Sequence[Corpus], plan: Plan, familiar: Mask, folder: Path) -> None:
    with ExitStack() as stack:
        writers = {}
        for name in plan.rows:
            schema = BITEXT if name == "train" else HELD_OUT
            writer = parquet_writer(folder / f"{name}.parquet", schema, "bitext", files[0].languages, files[0].profile)
            writers[name] = stack.enter_context(writer)
        start = 0
        for batch in (batch for file in files for batch in file.batches(BITEXT.names)):
            rows = slice(start, start := start + len(batch))
            batch = batch.append_column("seen_in_train", pa.array(familiar[rows]))
            for name, writer in writers.items():
                if (chosen := plan.rows[name][rows]).any():
                    table = batch if chosen.all() else batch.filter(chosen)
                    writer.write_table(table.select(writer.schema.names).cast(writer.schema))


def _summary(corpus: Corpus, request: Request, plan: Plan, sets: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return {
        "src": corpus.languages[0],
        "tgt": corpus.languages[1],
        "profile": corpus.profile.name,
        "hard_test": request.hard_test,
        "seed": request.seed,
        "asked": list(request.sizes),
        "periods": list(map(str, plan.periods)),
        "sets": sets,
        "rows_set_aside": plan.set_aside,
        "notes": plan.notes,
    }


def _sets(index: SplitIndex, plan: Plan, familiar: Mask, folder: Path) -> dict[str, dict[str, Any]]:
    """For each set its size; for the held-out ones also the overlap with training, and the share of unknown words."""
    sets: dict[str, dict[str, Any]] = {
        name: {"documents": int(index.documents_with(rows).sum()), "rows": int(rows.sum())}
        for name, rows in plan.rows.items()
    }
    train, *held_out = (open_corpus(folder / f"{name}.parquet") for name in sets)
    rates = {
        lang: _unknown_rates(train, held_out, f"{side}_serialized")
        for side, lang in zip(("src", "tgt"), train.languages, strict=True)
    }
    for number, name in enumerate(list(sets)[1:]):
        sets[name]["seen_in_train"] = int(familiar[plan.rows[name]].sum())
        sets[name]["unknown_word_rate"] = {lang: found[number] for lang, found in rates.items()}
    return sets


def _unknown_rates(train: Corpus, held_out: Sequence[Corpus], column: str) -> list[float]:
    unknown = [_words(corpus.bitext[column]) for corpus in held_out]
    totals = list(map(len, unknown))
    for batch in train.batches([column]):
        known = _words(batch[column].unique()).unique()
        unknown = [words.filter(pc.invert(pc.is_in(words, known))) for words in unknown]
        if not any(map(len, unknown)):
            break
    return [round(len(words) / max(total, 1), 5) for words, total in zip(unknown, totals, strict=True)]


def _words(sentences: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return pc.list_flatten(pc.split_pattern(sentences, " "))
