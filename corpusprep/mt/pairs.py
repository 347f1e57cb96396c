"""The distinct sentence pairs of a bitext, each with its counts and one example of how it was written."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.keys import hashes
from corpusprep.corpus.opening import Corpus, Numbers
from corpusprep.corpus.schemas import BITEXT
from corpusprep.errors import CorpusprepError

#: After this many days, a use of a wording counts half as much towards `recent`.
HALF_LIFE = 180

_KEYS = ["src_serialized", "tgt_serialized"]
_READ = ["doc_id", "position", "kind", "issued", "src", "tgt", "agreement", *_KEYS]
_MERGED = {"times": "sum", "not_forecast": "sum", "recent": "sum", "rank": "last"} | dict.fromkeys(
    ["src", "tgt", "matches"], "last"
)
_DAY = 86_400e6  # microseconds
_CASED = 1e7  # days: any cased example ranks above any in capitals


def rows_of(corpus: Corpus, languages: tuple[str, str], without: Sequence[Corpus] = ()) -> Iterator[pa.Table]:
    """The rows with `languages[0]` as their source, less those that the other corpora also hold."""
    if set(corpus.languages) != set(languages):
        raise CorpusprepError(f"{corpus.file} is in {' and '.join(corpus.languages)}, not {' and '.join(languages)}")
    held = [row_hashes(rows) for other in without for rows in rows_of(other, languages)]
    for batch in corpus.batches(_READ):
        rows = batch if corpus.languages == languages else turned(batch)
        yield rows.filter(~np.isin(row_hashes(rows), np.concatenate(held))) if held else rows


def row_hashes(rows: pa.Table) -> Numbers:
    """A number for each row that tells it from any other, also from one at the same place of another file."""
    return hashes(rows["doc_id"], rows["position"].cast(pa.string()), rows["src"])


def turned(table: pa.Table) -> pa.Table:
    """The table with source and target exchanged."""
    other = {"src": "tgt", "tgt": "src"}
    return table.rename_columns([other.get(name[:3], name[:3]) + name[3:] for name in table.column_names])


def distinct_pairs(batches: Iterable[pa.Table]) -> pa.Table:
    """A row for each serialized pair. Its `src` and `tgt` are the newest example, cased if any is.

    `times` counts its uses, `not_forecast` those outside forecasts, and `recent` weighs them by their dates.
    """
    tables = [_merged(_counted(BITEXT.empty_table()))]
    for batch in batches:
        tables.append(_merged(_counted(batch)))
        if sum(map(len, tables)) > 2 * len(tables[0]):
            tables = [_merged(pa.concat_tables(tables))]
    pairs = _merged(pa.concat_tables(tables)).sort_by([(key, "ascending") for key in _KEYS])
    return pairs.drop_columns("rank").combine_chunks()


def _counted(rows: pa.Table) -> pa.Table:
    days = np.nan_to_num(rows["issued"].cast(pa.int64()).to_numpy() / _DAY)
    is_cased = pc.and_(*(pc.not_equal(rows[side], pc.ascii_upper(rows[side])) for side in ("src", "tgt"))).to_numpy()
    columns = {name: rows[name].cast(pa.large_string()) for name in [*_KEYS, "src", "tgt"]}
    return pa.table(
        columns
        | {
            "times": np.ones(len(rows), np.int64),
            "not_forecast": pc.not_equal(rows["kind"], "forecast").cast(pa.int64()),
            "recent": np.exp2(np.clip(days / HALF_LIFE, -900, 900)),
            "rank": days + _CASED * is_cased,
            "matches": pc.equal(rows["agreement"], "match"),
        }
    )


def _merged(table: pa.Table) -> pa.Table:
    grouped = table.sort_by("rank").group_by(_KEYS, use_threads=False).aggregate(list(_MERGED.items()))
    return grouped.rename_columns({f"{name}_{how}": name for name, how in _MERGED.items()})
