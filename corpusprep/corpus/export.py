"""Hand a bitext to other tools."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.chunks import shared_values
from corpusprep.corpus.opening import CorpusLike, open_corpus
from corpusprep.corpus.periods import period
from corpusprep.corpus.schemas import TIME
from corpusprep.errors import CorpusprepError
from corpusprep.formats.delimited import write_tsv
from corpusprep.formats.jsonl import write_jsonl
from corpusprep.formats.lines import write_lines
from corpusprep.formats.scratch import new_file
from corpusprep.formats.tmx import write_tmx
from corpusprep.formats.xlsx import write_xlsx
from corpusprep.profiles.check import suggestion


class _Format(NamedTuple):
    write: Callable[[Iterable[dict[str, Any]], tuple[str, str], Path], None]
    columns: tuple[str, ...] = ()


FORMATS = {
    "moses": _Format(write_lines),
    "tsv": _Format(write_tsv),
    "jsonl": _Format(write_jsonl),
    "tmx": _Format(write_tmx, ("issued", "collection", "origin")),
    "xlsx": _Format(write_xlsx, ("issued", "collection", "origin", "score")),
}
_BREAKS = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]+")


def export_corpus(
    corpus: CorpusLike,
    output: str | os.PathLike[str],
    format: str,
    *,
    collections: Iterable[str] = (),
    dates: str | None = None,
    min_score: float | None = None,
    serialized: bool = False,
) -> int:
    """Write the chosen rows, and give their count. For `moses`, `output` is the prefix of the two files.

    `dates` is a period such as `2015..2016-06`. Rows that came aligned have no score, and pass any `min_score`.
    """
    if format not in FORMATS:
        raise CorpusprepError(f"unknown format {format!r}: {suggestion(format, list(FORMATS))}")
    corpus, output, (write, extra) = open_corpus(corpus), Path(output), FORMATS[format]
    chosen = pc.scalar(True)
    if names := [collections] if isinstance(collections, str) else list(collections):
        known = corpus.numbered("collection")[1].to_pylist()
        if unknown := [name for name in names if name not in known]:
            raise CorpusprepError(f"{corpus.file} has no collection {unknown[0]!r}: {suggestion(unknown[0], known)}")
        chosen &= pc.field("collection").isin(names)
    if dates:
        first, last = (pa.scalar(end, TIME) for end in period(dates))
        chosen &= (pc.field("issued") >= first) & (pc.field("issued") <= last)
    if min_score is not None:
        chosen &= pc.field("score").is_null() | (pc.field("score") >= min_score)
    texts = ["src_serialized", "tgt_serialized"] if serialized else ["src", "tgt"]
    count = 0

    def rows() -> Iterator[dict[str, Any]]:
        nonlocal count
        for batch in corpus.batches(list({*texts, *extra, "collection", "issued", "score"})):
            batch = batch.filter(chosen)
            count += len(batch)
            columns = [*(_one_line(batch[name]) for name in texts), *(shared_values(batch[name]) for name in extra)]
            yield from map(dict, map(zip, repeat(("src", "tgt", *extra)), zip(*columns, strict=True)))

    if output.resolve() == corpus.file.resolve() or (output.is_dir() and format != "moses"):
        raise CorpusprepError(f"{output} is {'a folder' if output.is_dir() else 'the corpus itself'}: name a new file")
    with new_file(output) as file:
        write(rows(), corpus.languages, file)
    return count


def _one_line(column: pa.ChunkedArray) -> list[str]:
    return shared_values(column, lambda text: text if text.isprintable() else _BREAKS.sub(" ", text))
