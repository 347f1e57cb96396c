"""The second stage: decide, from the documents' keys, which pairs each shard aligns and which documents it rejects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.shards import DOCUMENTS, Shard, documents_at
from corpusprep.formats.language_tags import named_language
from corpusprep.formats.reasons import Reason
from corpusprep.formats.records import Genre, Layout
from corpusprep.pair.by_identifier import Entry, Pairs, pair_by_identifier
from corpusprep.profiles import Profile

#: A shard's number, and a row of its documents.
Place: TypeAlias = tuple[int, int]

_KEYS = ["identifier", "lang", "issued", "received", "digest", "origin", "kind", "layout", "meta"]


@dataclass
class ShardPlan:
    """The pairs whose source is in one shard, with the size of each; and its documents that are left out, by row."""

    pairs: list[tuple[Place, Place]] = field(default_factory=list)
    left_out: list[tuple[int, Reason, str | None]] = field(default_factory=list)
    #: For each kind of document among the pairs, the origin of one.
    kinds: dict[str, str] = field(default_factory=dict)


def plan_pairs(shards: Sequence[Shard], languages: tuple[str, str], profile: Profile) -> list[ShardPlan]:
    """A plan for each shard. A twin may lie in any other."""
    tables = [shard.read("documents").select(_KEYS) for shard in shards]
    places = [(number, row) for number, table in enumerate(tables) for row in range(len(table))]
    keys = pa.concat_tables([DOCUMENTS.empty_table().select(_KEYS), *tables])
    origins, kinds, layouts = (keys[name].to_pylist() for name in ("origin", "kind", "layout"))
    columns = (keys[name].cast(pa.int64()) if name in ("issued", "received") else keys[name] for name in Entry._fields)
    entries = list(map(Entry, *(column.to_pylist() for column in columns)))
    by_content = profile.pairing.by == "content"
    if by_content:  # names may be anything, and even equal by chance
        for index, entry in enumerate(entries):
            if kinds[index] == Genre.TEXT and layouts[index] != Layout.ALIGNED:
                entries[index] = entry._replace(identifier=str(index))
    result = pair_by_identifier(entries, languages, keep_last=profile.pairing.reissued == "last")
    if by_content:
        from corpusprep.pair.by_content import pair_by_content

        orphans = [
            index
            for index, (reason, _) in result.left_out.items()
            if reason is Reason.ORPHAN and layouts[index] != Layout.ALIGNED
        ]
        sides = [sorted(index for index in orphans if entries[index].lang == lang) for lang in languages]
        texts = [documents_at(shards, map(places.__getitem__, side), ["text"])["text"].to_pylist() for side in sides]
        for src, tgt in pair_by_content(*texts):
            result.pairs.append(pair := (sides[0][src], sides[1][tgt]))
            del result.left_out[pair[0]], result.left_out[pair[1]]
    unequal = _unequal_line_counts(result, keys, layouts, origins)
    plans = [ShardPlan() for _ in shards]
    for src, tgt in sorted(result.pairs):
        plan = plans[places[src][0]]
        plan.pairs.append((places[src], places[tgt]))
        plan.kinds.setdefault(kinds[src], origins[src])
    for index, (reason, kept) in sorted(result.left_out.items()):
        detail = unequal.get(index) or (f"kept {origins[kept]}" if kept is not None else None)
        if not detail and kinds[index] == Genre.TEXT:
            reason, detail = _orphan_file(entries[index], origins[index], languages, by_content)
        plans[places[index][0]].left_out.append((places[index][1], reason, detail))
    return plans


def kinds_of_units(shard: Shard) -> dict[str, str]:
    """For each kind among a shard's units, the origin of one."""
    units = shard.read("units")
    return {
        kind.as_py(): units["origin"][pc.index(units["kind"], kind).as_py()].as_py() for kind in units["kind"].unique()
    }


def _unequal_line_counts(result: Pairs, keys: pa.Table, layouts: list[str], origins: list[str]) -> dict[int, str]:
    """Leave out the blocks of line pairs whose files differ in length, and say why."""
    details: dict[int, str] = {}
    for pair in [pair for pair in result.pairs if Layout.ALIGNED in (layouts[pair[0]], layouts[pair[1]])]:
        src, tgt = ({item["key"]: item["value"] for item in keys["meta"][index].as_py()} for index in pair)
        if layouts[pair[0]] != layouts[pair[1]]:
            reason, detail = Reason.ORPHAN, "line pairs need two files of lines"
        elif src["lines"] != tgt["lines"] and src["filled"] != tgt["filled"]:
            reason, detail = (
                Reason.LINE_COUNTS,
                f"{origins[pair[0]]} has {src['lines']} lines, and {origins[pair[1]]} has {tgt['lines']}",
            )
        else:
            continue
        result.pairs.remove(pair)
        result.left_out |= dict.fromkeys(pair, (reason, None))
        details |= dict.fromkeys(pair, detail)
    return details


def _orphan_file(entry: Entry, origin: str, languages: tuple[str, str], by_content: bool) -> tuple[Reason, str | None]:
    if by_content:
        return Reason.ORPHAN, None
    if entry.lang:
        return (
            Reason.ORPHAN,
            f"no file in {languages[entry.lang == languages[0]]} has the same name; see --pair-by content",
        )
    *folders, name = origin.split("/")
    endings = name.replace("_", ".").split(".")[1:][-2:]
    if lang := next(filter(None, map(named_language, [*endings, *reversed(folders)])), None):
        return Reason.OTHER_LANGUAGE, lang
    return Reason.ORPHAN, f"its name says neither {' nor '.join(languages)}; see --pair-by content"
