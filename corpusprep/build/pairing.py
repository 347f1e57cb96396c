"""The third stage: decide, from the documents' keys, which pairs each shard aligns and which documents it rejects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.shards import DOCUMENTS, Place, Shard, documents_at
from corpusprep.corpus.chunks import shared_values
from corpusprep.corpus.keys import short_hash
from corpusprep.formats.language_tags import named_language
from corpusprep.formats.reasons import Reason
from corpusprep.formats.records import Genre, Layout
from corpusprep.pair.by_identifier import Entry, Pairs, pair_by_identifier
from corpusprep.profiles import Pairing

#: The reasons that only this stage gives.
PAIRING_REASONS = [Reason.ORPHAN, Reason.REISSUED, Reason.COPY, Reason.LINE_COUNTS]


class DocumentPair(NamedTuple):
    """A pair of documents."""

    src: Place
    tgt: Place
    doc_id: str


@dataclass
class ShardPlan:
    """What becomes of a shard's documents. A pair belongs to the shard of its source."""

    shard: Shard
    #: The pairs to align.
    pairs: list[DocumentPair] = field(default_factory=list)
    #: The pairs of blocks of lines, which came aligned.
    blocks: list[tuple[Place, Place]] = field(default_factory=list)
    #: The pairs whose rows the corpus has from an earlier build.
    settled: list[DocumentPair] = field(default_factory=list)
    #: The documents that are left out, by row.
    left_out: list[tuple[int, Reason, str | None]] = field(default_factory=list)
    #: By row, the id of the pair that each document is in; empty for a block of lines.
    doc_ids: dict[int, str] = field(default_factory=dict)
    #: For each kind of pair, the origin of one.
    kinds: dict[str, str] = field(default_factory=dict)

    def files(self) -> set[str]:
        """The files of the shard, and of those where its twins lie."""
        shards = {self.shard, *(pair.tgt[0] for pair in self.pairs), *(tgt[0] for _, tgt in self.blocks)}
        tables = [self.shard.read("units"), *(shard.read("documents") for shard in shards)]
        return {file for table in tables for file in table["file"].unique().to_pylist()}


class _Documents:
    """The keys of all documents, numbered through the shards."""

    def __init__(self, shards: Sequence[Shard]) -> None:
        names = [*Entry._fields, "origin", "meta", "kind", "layout", "doc_id"]
        tables = [shard.read("documents").select(names) for shard in shards]
        self.places = [(shard, row) for shard, table in zip(shards, tables, strict=True) for row in range(len(table))]
        self._keys = pa.concat_tables([DOCUMENTS.empty_table().select(names), *tables])
        self.kinds, self.layouts, self.doc_ids = (shared_values(self._keys[name]) for name in names[-3:])
        self._origins = self._keys["origin"].cast(pa.large_string()).combine_chunks()
        self._holders = Counter(self.doc_ids)
        columns = (self._keys[name] for name in Entry._fields)
        values = (column.cast(pa.int64()) if pa.types.is_timestamp(column.type) else column for column in columns)
        self.entries = list(map(Entry, *map(shared_values, values)))

    def origin(self, index: int) -> str:
        return str(self._origins[index].as_py())

    def meta(self, index: int) -> dict[str, str]:
        return {item["key"]: item["value"] for item in self._keys["meta"][index].as_py()}

    def is_block(self, index: int) -> bool:
        return bool(self.layouts[index] == Layout.ALIGNED)

    def new_id(self, index: int) -> str:
        if self.kinds[index] != Genre.TEXT:
            return short_hash(self.entries[index].identifier, self.entries[index].issued)
        doc_id = short_hash(self.origin(index))
        while self._holders[doc_id] == 2:  # an earlier text of the same name is still there, with its twin
            doc_id = short_hash(doc_id)
        return doc_id


def plan_pairs(shards: Sequence[Shard], languages: tuple[str, str], pairing: Pairing) -> list[ShardPlan]:
    """A plan for each shard. A twin may lie in any other."""
    documents, by_content = _Documents(shards), pairing.by == "content"
    entries = _nameless(documents) if by_content else documents.entries
    result = pair_by_identifier(entries, languages, keep_last=pairing.reissued == "last")
    if by_content:
        _pair_orphans(result, documents, languages)
    unequal = _unequal_line_counts(result, documents)
    plans = {shard: ShardPlan(shard) for shard in shards}
    for src, tgt in sorted(result.pairs):
        _add_pair(plans, documents, src, tgt)
    for index, (reason, kept) in sorted(result.left_out.items()):
        detail = unequal.get(index) or (f"kept {documents.origin(kept)}" if kept is not None else None)
        if not detail and not by_content and documents.kinds[index] == Genre.TEXT:
            reason, detail = _orphan_file(entries[index], documents.origin(index), languages)
        shard, row = documents.places[index]
        plans[shard].left_out.append((row, reason, detail))
    return list(plans.values())


def kinds_of_pairs(plans: Sequence[ShardPlan]) -> dict[str, str]:
    """For each kind among the pairs and the units, the origin of the first."""
    kinds: dict[str, str] = {}
    for plan in plans:
        units = plan.shard.read("units")
        firsts = {kind.as_py(): pc.index(units["kind"], kind).as_py() for kind in units["kind"].unique()}
        kinds = {kind: str(units["origin"][row]) for kind, row in firsts.items()} | plan.kinds | kinds
    return kinds


def _add_pair(plans: dict[Shard, ShardPlan], documents: _Documents, src: int, tgt: int) -> None:
    places, doc_id = (documents.places[src], documents.places[tgt]), documents.doc_ids[src]
    plan = plans[places[0][0]]
    if documents.is_block(src):
        doc_id = ""
        plan.blocks.append(places)
    elif doc_id and doc_id == documents.doc_ids[tgt]:
        plan.settled.append(DocumentPair(*places, doc_id))
    else:
        doc_id = documents.new_id(src)
        plan.pairs.append(DocumentPair(*places, doc_id))
    for shard, row in places:
        plans[shard].doc_ids[row] = doc_id
    if documents.kinds[src] not in plan.kinds:
        plan.kinds[documents.kinds[src]] = documents.origin(src)


def _nameless(documents: _Documents) -> list[Entry]:
    """Names may be anything, and even equal by chance. Texts that an earlier build paired stay together."""
    return [
        entry._replace(identifier=documents.doc_ids[index] or str(index))
        if documents.kinds[index] == Genre.TEXT and not documents.is_block(index)
        else entry
        for index, entry in enumerate(documents.entries)
    ]


def _pair_orphans(result: Pairs, documents: _Documents, languages: tuple[str, str]) -> None:
    from corpusprep.pair.by_content import pair_by_content

    orphans = sorted(
        index
        for index, (reason, _) in result.left_out.items()
        if reason is Reason.ORPHAN and not documents.is_block(index)
    )
    sides = [[index for index in orphans if documents.entries[index].lang == lang] for lang in languages]
    texts = [documents_at(map(documents.places.__getitem__, side), ["text"])["text"].to_pylist() for side in sides]
    for src, tgt in pair_by_content(*texts):
        result.pairs.append(pair := (sides[0][src], sides[1][tgt]))
        del result.left_out[pair[0]], result.left_out[pair[1]]


def _unequal_line_counts(result: Pairs, documents: _Documents) -> dict[int, str]:
    """Leave out the blocks of line pairs whose files differ in length, and say why."""
    details: dict[int, str] = {}
    for pair in (pair for pair in result.pairs if any(map(documents.is_block, pair))):
        src, tgt = map(documents.meta, pair)
        if not all(map(documents.is_block, pair)):
            reason, detail = Reason.ORPHAN, "line pairs need two files of lines"
        elif src["lines"] != tgt["lines"] and src["filled"] != tgt["filled"]:
            first, second = map(documents.origin, pair)
            reason, detail = Reason.LINE_COUNTS, f"{first} has {src['lines']} lines, and {second} has {tgt['lines']}"
        else:
            continue
        result.left_out |= dict.fromkeys(pair, (reason, None))
        details |= dict.fromkeys(pair, detail)
    result.pairs = [pair for pair in result.pairs if pair[0] not in details]
    return details


def _orphan_file(entry: Entry, origin: str, languages: tuple[str, str]) -> tuple[Reason, str | None]:
    if entry.lang:
        other = languages[entry.lang == languages[0]]
        return Reason.ORPHAN, f"no file in {other} has the same name; see --pair-by content"
    *folders, name = origin.split("/")
    endings = name.replace("_", ".").split(".")[1:][-2:]
    if lang := next(filter(None, map(named_language, [*endings, *reversed(folders)])), None):
        return Reason.OTHER_LANGUAGE, lang
    return Reason.ORPHAN, f"its name says neither {' nor '.join(languages)}; see --pair-by content"
