"""One self-contained page about a corpus: what went in, and where it went."""

import os
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusprep.corpus.opening import Corpus, CorpusLike, open_corpus
from corpusprep.corpus.stats import corpus_stats
from corpusprep.formats.reasons import Reason
from corpusprep.formats.scratch import new_file

_EXAMPLES = 5
_MOST_BARS = 60
_LONGEST = 60  # words


class Chart(NamedTuple):
    """A bar chart."""

    title: str
    labels: list[str]
    counts: list[int]


def write_report(corpus: CorpusLike, output: str | os.PathLike[str] | None = None) -> Path:
    """Write the page, by default as the corpus's own `report.html`, and give its path."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    corpus = open_corpus(corpus)
    environment = Environment(
        loader=PackageLoader("corpusprep.corpus", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters["count"] = "{:,}".format
    page = environment.get_template("report.html.j2").render(
        manifest=corpus.manifest,
        stats=corpus_stats(corpus),
        charts=[chart for chart in (_over_time(corpus), *_lengths(corpus), _scores(corpus)) if sum(chart.counts)],
        examples=_examples(corpus),
        meanings={reason.value: reason.meaning for reason in Reason},
    )
    path = Path(output) if output else corpus.path / "report.html"
    with new_file(path) as file:
        file.write_text(page, encoding="utf-8")
    return path


def _over_time(corpus: Corpus) -> Chart:
    times = pq.read_table(corpus.path / "documents.parquet", columns=["issued"])["issued"].drop_null().to_numpy()
    if not len(times):
        return Chart("", [], [])
    for unit, name in (("h", "hour"), ("D", "day"), ("M", "month"), ("Y", "year")):  # noqa: B007
        steps = times.astype(f"datetime64[{unit}]")
        if (steps.max() - steps.min()).astype(int) < _MOST_BARS:
            break
    counts = np.bincount((steps - steps.min()).astype(int))
    return Chart(f"Documents by {name} of issue", list(map(str, steps.min() + np.arange(len(counts)))), counts.tolist())


def _lengths(corpus: Corpus) -> list[Chart]:
    counts = np.zeros((2, _LONGEST), np.int64)
    for batch in corpus.batches(["src_serialized", "tgt_serialized"]):
        for side, column in enumerate(batch.columns):
            counts[side] += np.bincount(
                np.minimum(pc.count_substring(column, " ").to_numpy(), _LONGEST - 1), minlength=_LONGEST
            )
    labels = [*map(str, range(1, _LONGEST)), f"{_LONGEST}+"]
    return [
        Chart(f"Sentences by tokens, {lang}", labels, row)
        for lang, row in zip(corpus.languages, counts.tolist(), strict=True)
    ]


def _scores(corpus: Corpus) -> Chart:
    scores = pq.read_table(corpus.file, columns=["score"])["score"].drop_null().to_numpy()
    counts, edges = np.histogram(scores, 20, (0, 1))
    return Chart("Pairs by alignment score", [f"{low:.2f}–{low + 0.05:.2f}" for low in edges[:-1]], counts.tolist())


def _examples(corpus: Corpus) -> dict[tuple[str, str], list[dict[str, Any]]]:
    examples: dict[tuple[str, str], list[dict[str, Any]]] = defaultdict(list)
    for batch in pq.ParquetFile(corpus.path / "rejects.parquet").iter_batches(5000):
        names = pc.binary_join_element_wise(batch["level"], batch["reason"], " ")
        for name in names.unique().to_pylist():
            found = examples[tuple(name.split())]
            if len(found) < _EXAMPLES:
                found += batch.filter(pc.equal(names, name))[: _EXAMPLES - len(found)].to_pylist()
    return examples
