"""The fourth stage: learn the aligner's model from a bounded, repeatable sample of the whole corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.damage import Repairs
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.recipe import Recipe
from corpusprep.build.shards import documents_at
from corpusprep.build.units import unit_rows
from corpusprep.formats.lines import BLOCK_LINES

if TYPE_CHECKING:
    from corpusprep.align.model import Model

_SAMPLE_CHARACTERS = 2_000_000
_SAMPLE_UNITS = 30_000
_SAMPLE_SHARDS = 10


def pairs_to_learn_from(plans: Sequence[ShardPlan], recipe: Recipe) -> int:
    """About how many pairs of documents there are, and of units that are to be scored."""
    units = (len(plan.shard.read("units")) + BLOCK_LINES * len(plan.blocks) for plan in plans)
    return sum(len(plan.pairs) + len(plan.settled) for plan in plans) + (sum(units) if _scores_units(recipe) else 0)


def learn_model(plans: Sequence[ShardPlan], recipe: Recipe, repairs: Repairs) -> "Model":
    """Learn from the pairs of documents, and from the units if they are to be scored."""
    from corpusprep.align.passes import learn, sample_of
    from corpusprep.build.aligning import segment, sides_of

    languages, profile = recipe.languages, recipe.profile
    pairs, sizes = [], []
    for plan in plans:
        lengths = pc.binary_length(plan.shard.read("documents")["text"]).to_pylist()
        own = sorted([*plan.pairs, *plan.settled], key=lambda pair: pair.src[1])
        pairs += own
        sizes += [lengths[pair.src[1]] for pair in own]
    chosen = [pairs[index] for index in sample_of(sizes, _SAMPLE_CHARACTERS)]
    src, tgt = documents_at(pair.src for pair in chosen), documents_at(pair.tgt for pair in chosen)
    sample = [list[Sequence[str]](side) for side in segment(src, tgt, languages, profile, repairs, Counter())]
    for rows in _some_units(plans, recipe, repairs) if _scores_units(recipe) else ():
        for side, name in zip(sample, ("src", "tgt"), strict=True):
            side += [[text] for text in rows[name].to_pylist()]
    glossary = [
        (entry[languages[0]], entry[languages[1]])
        for entry in profile.pairing.glossary
        if entry.keys() >= set(languages)
    ]
    return learn(*sides_of(sample, languages, profile), [*glossary, *recipe.twins])[0]


def _scores_units(recipe: Recipe) -> bool:
    return any(filters.min_score is not None for filters in recipe.profile.all_filters)


def _some_units(plans: Sequence[ShardPlan], recipe: Recipe, repairs: Repairs) -> Iterator[pa.Table]:
    from corpusprep.align.passes import sample_of

    plans = [plan for plan in plans if plan.blocks or len(plan.shard.read("units"))]
    numbers = sample_of([1] * len(plans), _SAMPLE_SHARDS)
    for number in numbers:
        if len(rows := unit_rows(plans[number], recipe.languages, recipe.profile, repairs, Counter())):
            yield rows.take(sample_of([1] * len(rows), _SAMPLE_UNITS // len(numbers)))
