"""Make, change and test the columns of Arrow tables."""

from collections.abc import Collection, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.opening import Mask
from corpusprep.corpus.schemas import META


def table_of(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.Table:
    """A table from tuples in the schema's order."""
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    return pa.table([_array(column, field.type) for column, field in zip(columns, schema, strict=True)], schema=schema)


def with_column(table: pa.Table, name: str, values: Any) -> pa.Table:
    """The table with other values in one of its columns."""
    field = table.schema.field(name)
    values = values if isinstance(values, pa.Array | pa.ChunkedArray) else pa.array(values, from_pandas=True)
    return table.set_column(table.schema.get_field_index(name), field, values.cast(field.type))


def is_among(column: pa.Array | pa.ChunkedArray, texts: Collection[str]) -> Mask:
    """(rows,) whether each has one of the texts."""
    if not (texts and len(column)):
        return np.zeros(len(column), np.bool_)
    found = [text for text in column.unique().to_pylist() if text in texts]
    return np.asarray(pc.is_in(column, pa.array(found, column.type)))


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind == META:
        metas = [meta or {} for meta in values]
        keys, texts = (list(chain.from_iterable(part)) for part in (metas, (meta.values() for meta in metas)))
        items = pa.StructArray.from_arrays([_array(keys, pa.string()), _array(texts, pa.string())], ["key", "value"])
        return pa.ListArray.from_arrays(pa.array(accumulate(map(len, metas), initial=0), pa.int32()), items)
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:  # JSON can escape half of a surrogate pair
        return pa.array(_encodable(list(values)), kind)


def _encodable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_encodable, value))
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value
