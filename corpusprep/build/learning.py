"""The third stage: learn the aligner's model from a bounded, repeatable sample of the whole corpus."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pyarrow.compute as pc

from corpusprep.build.damage import Repairs
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.shards import Shard, documents_at
from corpusprep.build.units import unit_rows
from corpusprep.formats.records import Layout
from corpusprep.profiles import Profile

if TYPE_CHECKING:
    from corpusprep.align.model import Model

_SAMPLE_CHARACTERS = 2_000_000
_SAMPLE_UNITS = 30_000
_SAMPLE_SHARDS = 10


def learn_model(
    shards: Sequence[Shard],
    plans: Sequence[ShardPlan],
    languages: tuple[str, str],
    profile: Profile,
    repairs: Repairs,
    dictionary: Sequence[tuple[str, str]],
) -> "Model | None":
    """The model, if there are documents to align or units to score. Without either, numba is never loaded."""
    pairs, sizes = [], []
    for shard, plan in zip(shards, plans, strict=True):
        documents = shard.read("documents")
        lengths, layouts = pc.binary_length(documents["text"]).to_pylist(), documents["layout"].to_pylist()
        for pair in plan.pairs:
            if layouts[pair[0][1]] != Layout.ALIGNED:
                pairs.append(pair)
                sizes.append(lengths[pair[0][1]])
    scores_units = any(filters.min_score is not None for filters in (profile.filters, *profile.collections.values()))
    if not (pairs or scores_units):
        return None

    from corpusprep.align.passes import learn, sample_of
    from corpusprep.build.aligning import segment, sides_of

    chosen = [pairs[index] for index in sample_of(sizes, _SAMPLE_CHARACTERS)]
    src, tgt = (documents_at(shards, [pair[side] for pair in chosen]) for side in (0, 1))
    sample = [list[Sequence[str]](side) for side in segment(src, tgt, languages, profile, repairs, Counter())]
    numbers = sample_of([1] * len(shards), _SAMPLE_SHARDS) if scores_units else []
    for number in numbers:
        rows = unit_rows(shards, number, plans[number], languages, profile, repairs, Counter())
        if len(rows):
            rows = rows.take(sample_of([1] * len(rows), _SAMPLE_UNITS // len(numbers)))
        for side, name in enumerate(("src", "tgt")):
            sample[side] += [[text] for text in rows[name].to_pylist()]
    glossary = [
        (entry[languages[0]], entry[languages[1]])
        for entry in profile.pairing.glossary
        if entry.keys() >= set(languages)
    ]
    return learn(*sides_of(sample, languages, profile), [*glossary, *dictionary])[0]
