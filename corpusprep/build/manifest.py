"""Account for a build: what was read, kept and left out."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.merging import Merged
from corpusprep.build.reading import ReadResult
from corpusprep.build.rows import RowsResult
from corpusprep.formats.reasons import Level, Reason
from corpusprep.profiles import Profile

_BROKEN = {Reason.UNREADABLE, Reason.UNKNOWN_FORMAT, Reason.MALFORMED, Reason.LINE_COUNTS, Reason.UNDECODABLE}
_NO_LOSS = {Reason.COPY, Reason.DUPLICATE}
_NAMES = {Level.FILE: "files", Level.DOCUMENT: "documents", Level.SENTENCE: "pairs"}
_EXAMPLES = 3


def manifest_of(
    languages: tuple[str, str],
    profile: Profile,
    read: Sequence[ReadResult],
    made: Sequence[RowsResult],
    merged: Merged,
    repairs: Repairs,
) -> dict[str, Any]:
    """The content of `manifest.json`. Each stage counts for itself, so `read` = `kept` + `left_out` is a check."""
    seen: Counter[Level] = sum((result.counts for result in read), Counter())
    seen[Level.SENTENCE] += sum(result.pairs for result in made)
    left_out = {level: sum(count for (at, _), count in merged.left_out.items() if at == level) for level in Level}
    kept = {
        Level.FILE: seen[Level.FILE] - left_out[Level.FILE],
        Level.DOCUMENT: sum(result.documents for result in made),
        Level.SENTENCE: merged.pairs,
    }
    changes: Changes = sum((result.changes for result in made), Counter())
    inputs = [entry for result in read for entry in result.inputs]
    notices = [notice for result in read for notice in result.notices]
    unused = profile.collections.keys() - {entry["collection"] for entry in inputs}
    return {
        "src": languages[0],
        "tgt": languages[1],
        "profile": profile.name,
        "counts": {
            name: {"read": seen[level], "kept": kept[level], "left_out": left_out[level]}
            for level, name in _NAMES.items()
        },
        "left_out": [
            {"level": level, "reason": reason, "count": count} for (level, reason), count in _by_level(merged)
        ],
        "repairs": {
            "changes": [
                {"lang": lang, "found": found, "restored": restored, "count": count}
                for (lang, found, restored), count in sorted(changes.items(), key=lambda item: (-item[1], item[0]))
            ],
            "files": sorted(repairs.files),
        },
        "notices": notices
        + [
            f"the profile has settings for a collection {name!r}, but no input has that name" for name in sorted(unused)
        ],
        "settings": {key: value for key, value in profile.settings().items() if key != "languages"},
        "inputs": inputs,
    }


def broken_count(manifest: dict[str, Any]) -> int:
    """How many files, and parts of files, could not be read."""
    return sum(row["count"] for row in manifest["left_out"] if row["reason"] in _BROKEN)


def reject_rates(manifest: dict[str, Any]) -> dict[str, float]:
    """The share of files, documents and pairs that were left out. Copies and duplicates do not count."""
    rates = {}
    for level, name in _NAMES.items():
        copies = sum(
            row["count"] for row in manifest["left_out"] if row["level"] == level and row["reason"] in _NO_LOSS
        )
        counts = manifest["counts"][name]
        rates[name] = (counts["left_out"] - copies) / max(counts["read"] - copies, 1)
    return rates


def why_nothing_is_left(folder: Path, merged: Merged, languages: tuple[str, str]) -> str:
    """The message for a build without one usable pair: each reason, with examples whose details differ."""
    examples: dict[tuple[str, str], dict[str | None, str]] = {key: {} for key in merged.left_out}
    for batch in pq.ParquetFile(folder / "rejects.parquet").iter_batches(
        columns=["level", "reason", "detail", "origin"]
    ):
        for level, reason, detail, origin in zip(*(column.to_pylist() for column in batch.columns), strict=True):
            if len(found := examples[level, reason]) < _EXAMPLES:
                found.setdefault(detail or origin, f"{origin}: {detail}" if detail else origin)
    lines = [f"no usable {'-'.join(languages)} pair was found" + ("" if examples else ": the input holds no text")]
    for (level, reason), count in _by_level(merged):
        lines.append(f"  {count:,} {level}{'s' * (count > 1)}, {reason}: {Reason(reason).meaning}")
        lines += [f"    {example}" for example in examples[level, reason].values()]
    if any(reason in (Reason.OTHER_LANGUAGE, Reason.WRONG_LANGUAGE) for _, reason in examples):
        lines.append("  Name the languages with --src and --tgt.")
    return "\n".join(lines)


def _by_level(merged: Merged) -> list[tuple[tuple[str, str], int]]:
    return sorted(merged.left_out.items(), key=lambda item: (list(Level).index(Level(item[0][0])), -item[1], item[0]))
