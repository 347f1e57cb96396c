"""Account for a build: what was read, kept and left out."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.ledger import Input
from corpusprep.build.merging import Merged
from corpusprep.build.recipe import Recipe
from corpusprep.build.rows import Tally
from corpusprep.formats.reasons import Level, Reason

_BROKEN = {
    Reason.UNREADABLE,
    Reason.UNKNOWN_FORMAT,
    Reason.MALFORMED,
    Reason.LINE_COUNTS,
    Reason.UNDECODABLE,
    Reason.TOO_LONG,
}
_NO_LOSS = {Reason.COPY, Reason.DUPLICATE}
_NAMES = {Level.FILE: "files", Level.DOCUMENT: "documents", Level.SENTENCE: "pairs"}
_EXAMPLES = 3


def manifest_of(
    recipe: Recipe,
    inputs: Mapping[str, Input],
    tallies: Sequence[Tally],
    merged: Merged,
    repairs: Repairs,
    notices: Sequence[str],
) -> dict[str, Any]:
    """The content of `manifest.json`."""
    languages, profile = recipe.languages, recipe.profile
    unused = sorted(profile.collections.keys() - {entry["collection"] for entry in inputs.values()})
    return {
        "src": languages[0],
        "tgt": languages[1],
        "profile": profile.name,
        "counts": _counts(len({file for entry in inputs.values() for file in entry["files"]}), tallies, merged),
        "left_out": [
            {"level": level, "reason": reason, "count": count} for (level, reason), count in _by_level(merged)
        ],
        "repairs": {
            "changes": _changes(change for tally in tallies for change in tally["changes"]),
            "files": sorted(repairs.files),
        },
        "notices": [
            *notices,
            *(f"the profile has settings for a collection {name!r}, but no input has that name" for name in unused),
        ],
        "settings": {key: value for key, value in profile.settings().items() if key != "languages"},
        "inputs": [
            {"path": label, "collection": entry["collection"], "bytes": entry["bytes"], "sha256": entry["sha256"]}
            for label, entry in inputs.items()
        ],
    }


def with_growth(manifest: dict[str, Any], earlier: dict[str, Any], files: int, *, anew: bool) -> dict[str, Any]:
    """The manifest of a corpus that was appended to: under `appended`, by how much each of its counts has grown."""
    before = {(row["level"], row["reason"]): row["count"] for row in earlier["left_out"]}
    left_out = [
        row | {"count": row["count"] - before.get((row["level"], row["reason"]), 0)} for row in manifest["left_out"]
    ]
    counts = {
        name: {key: count - earlier["counts"][name][key] for key, count in row.items()}
        for name, row in manifest["counts"].items()
    }
    changes = [*manifest["repairs"]["changes"], *([] if anew else earlier["repairs"]["changes"])]
    return manifest | {
        "repairs": manifest["repairs"] | {"changes": _changes(tuple(change.values()) for change in changes)},
        "appended": {
            "inputs_read": files,
            "made_anew": anew,
            "counts": counts,
            "left_out": [row for row in left_out if row["count"] > 0],
        },
    }


def _counts(files: int, tallies: Sequence[Tally], merged: Merged) -> dict[str, dict[str, int]]:
    """Each stage counts for itself, so `read` = `kept` + `left_out` is a check."""
    left_out = {level: sum(count for (at, _), count in merged.left_out.items() if at == level) for level in Level}
    figures = {
        Level.FILE: (files, files - left_out[Level.FILE]),
        Level.DOCUMENT: (
            sum(tally["documents"] for tally in tallies),
            sum(tally["documents_kept"] for tally in tallies),
        ),
        Level.SENTENCE: (sum(tally["pairs"] for tally in tallies), merged.pairs),
    }
    return {
        _NAMES[level]: {"read": read, "kept": kept, "left_out": left_out[level]}
        for level, (read, kept) in figures.items()
    }


def _changes(counted: Iterable[tuple[str, str, str, int]]) -> list[dict[str, Any]]:
    changes = Changes()
    for lang, found, restored, count in counted:
        changes[lang, found, restored] += count
    return [
        {"lang": lang, "found": found, "restored": restored, "count": count}
        for (lang, found, restored), count in sorted(changes.items(), key=lambda item: (-item[1], item[0]))
    ]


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
