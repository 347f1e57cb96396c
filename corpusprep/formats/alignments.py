"""Write a sentence alignment: as line numbers, as two columns of text, or as Parquet."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path


class AlignmentFormat(StrEnum):
    """What to write."""

    BEADS = "beads"
    TSV = "tsv"
    PARQUET = "parquet"


def write_alignment(
    beads: Sequence[tuple[tuple[int, ...], tuple[int, ...], float]],
    lines: Sequence[Sequence[str]],
    format: AlignmentFormat,
    path: Path | None,
) -> None:
    """`beads` holds source and target line numbers and a score, and `lines` both texts. No path is standard output."""
    src = [" ".join(" ".join(map(lines[0].__getitem__, bead[0])).split()) for bead in beads]
    tgt = [" ".join(" ".join(map(lines[1].__getitem__, bead[1])).split()) for bead in beads]
    if format is AlignmentFormat.PARQUET:
        import pyarrow as pa
        import pyarrow.parquet as pq

        numbers = pa.list_(pa.int32())
        fields = {
            "src": pa.string(),
            "tgt": pa.string(),
            "src_lines": numbers,
            "tgt_lines": numbers,
            "score": pa.float64(),
        }
        pq.write_table(
            pa.table([src, tgt, *([bead[part] for bead in beads] for part in range(3))], schema=pa.schema(fields)), path
        )
        return
    with path.open("w", encoding="utf-8", newline="\n") if path else nullcontext(sys.stdout) as file:
        if format is AlignmentFormat.TSV:
            file.writelines(f"{a}\t{b}\t{score:.4f}\n" for a, b, (_, _, score) in zip(src, tgt, beads, strict=True))
        else:
            file.writelines(f"{','.join(map(str, a))}\t{','.join(map(str, b))}\n" for a, b, _ in beads)
