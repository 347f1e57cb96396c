"""The stages of a build in order: read, pair, repair, learn, align and filter, merge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from corpusprep.build.carrying import Carrier
from corpusprep.build.damage import Repairs, joined_evidence, plan_repairs
from corpusprep.build.inventory import file_groups
from corpusprep.build.learning import learn_model, pairs_to_learn_from
from corpusprep.build.ledger import MODEL, Ledger, stored_documents, write_ledger
from corpusprep.build.manifest import manifest_of, why_nothing_is_left, with_growth
from corpusprep.build.merging import Merged, merge
from corpusprep.build.news import news_among, updated_inputs
from corpusprep.build.pairing import ShardPlan, kinds_of_pairs, plan_pairs
from corpusprep.build.reading import Contents, ReadTask, read_files
from corpusprep.build.recalling import recall
from corpusprep.build.recipe import Recipe
from corpusprep.build.resuming import Work
from corpusprep.build.rows import RowsTask, Tally, make_rows, rows_in
from corpusprep.build.shards import Part, Shard
from corpusprep.corpus import Corpus
from corpusprep.corpus.folders import CORPUS
from corpusprep.corpus.keys import short_hash
from corpusprep.errors import CorpusprepError
from corpusprep.read import InputFile

if TYPE_CHECKING:
    from corpusprep.align.model import Model

_GROWTH = 1.2  # the aligner learns again when there is this much more to learn from


@dataclass
class Build:
    """Fills the `folder` that will become the `output`. A plain build has no `earlier` corpus, and an empty `ledger`.

    The stages bring the recipe and the ledger up to date as they go.
    """

    files: Sequence[InputFile]
    recipe: Recipe
    work: Work
    folder: Path
    output: Path
    earlier: Corpus | None
    ledger: Ledger

    def __post_init__(self) -> None:
        self._news = news_among(self.files, self.ledger, self.recipe)
        self._contents: dict[str, Contents] = {}
        self._notices: list[str] = []

    def run(self) -> None:
        """Write all but the report."""
        stored = stored_documents(self.output) if self.earlier else []
        recalled = recall(stored, self._read(self._news.files), self._news, self.work.scratch("recalled"))
        plans = self._pair(recalled.shards)
        repairs = plan_repairs(self.ledger.evidence, self.recipe.profile, self.recipe.names)
        made, tallies = self._make_rows(plans, repairs, self._learn(plans, repairs))
        if self.earlier:
            settled = {pair.doc_id for plan in plans for pair in plan.settled}
            carrier = Carrier(self.earlier, self._news, recalled, settled, made)
            merged = self._merge(carrier.parts(self.recipe), made)
            tallies.append(carrier.tally)
            recalled.outliving |= carrier.outliving
        else:
            merged = self._merge([], made)
        self._remember(plans, recalled.outliving)
        self._describe(tallies, merged, repairs)

    def _read(self, files: Sequence[InputFile]) -> list[Shard]:
        recipe, evidence, shards = self.recipe, dict(self.ledger.evidence), []
        tasks = [
            ReadTask(group, recipe.languages, recipe.profile, not recipe.options.profile)
            for group in file_groups(files)
        ]
        for folder, result in self.work.run("Reading", read_files, {task.key: task for task in tasks}):
            shards += [Shard(folder / str(number)) for number in range(result["shards"])]
            self._contents |= result["contents"]
            self._notices += result["notices"]
            for file, found in result["evidence"].items():
                evidence[file] = joined_evidence(evidence[file], found) if file in evidence else found
        self.ledger = replace(self.ledger, evidence=evidence)
        return shards

    def _pair(self, shards: Sequence[Shard]) -> list[ShardPlan]:
        self.work.workers.progress("Pairing", 0, 1)
        plans = plan_pairs(shards, self.recipe.languages, self.recipe.profile.pairing)
        self.ledger = replace(self.ledger, kinds=kinds_of_pairs(plans) | self.ledger.kinds)
        self.recipe = self.recipe.fitted(self.ledger.kinds)
        return plans

    def _learn(self, plans: Sequence[ShardPlan], repairs: Repairs) -> "Model | None":
        """Without documents to align or units to score, there is no model, and numba is never loaded."""
        size, known = pairs_to_learn_from(plans, self.recipe), 0 if self._news.anew else self.ledger.learnt_from
        if not (size or known):
            self.ledger = replace(self.ledger, learnt_from=0)
            return None

        from corpusprep.align.storage import load_model, save_model

        self.work.workers.progress("Learning", 0, 1)
        if size > _GROWTH * known:
            model, self.ledger = learn_model(plans, self.recipe, repairs), replace(self.ledger, learnt_from=size)
        else:
            model = load_model(self.output / MODEL)
        (self.folder / MODEL).parent.mkdir()
        save_model(model, self.folder / MODEL)
        return model

    def _make_rows(
        self, plans: Sequence[ShardPlan], repairs: Repairs, model: "Model | None"
    ) -> tuple[list[Shard], list[Tally]]:
        recipe = self.recipe
        # The rows of a shard depend on all the files, through the twins, the repairs and the model.
        key = short_hash(recipe.digest, recipe.options.profile, self._news.files, self._news.stamp)
        tasks = {
            f"{key}-{number}": RowsTask(plan, recipe.languages, recipe.profile, repairs.within(plan.files()), model)
            for number, plan in enumerate(plans)
        }
        done = self.work.run("Aligning and filtering", make_rows, tasks)
        return [rows_in(folder) for folder, _ in done], [tally for _, tally in done]

    def _merge(self, carried: Iterable[Part], made: Sequence[Shard]) -> Merged:
        self.work.workers.progress("Writing", 0, len(made))
        parts = chain(carried, self.work.workers.counted("Writing", map(Shard.read_part, made), len(made)))
        merged = merge(parts, self.folder, self.recipe, self.work.scratch("merged"))
        if not merged.pairs:
            raise CorpusprepError(why_nothing_is_left(self.folder, merged, self.recipe.languages))
        return merged

    def _remember(self, plans: Sequence[ShardPlan], outliving: set[str]) -> None:
        self.ledger = replace(
            self.ledger,
            options=self.recipe.options,
            digest=self.recipe.digest,
            inputs=updated_inputs(self.ledger.inputs, self._news, self._contents, outliving, self.output),
            builds=self.ledger.builds + 1,
        )
        write_ledger(self.ledger, plans, self.folder, self.output)

    def _describe(self, tallies: Sequence[Tally], merged: Merged, repairs: Repairs) -> None:
        manifest = manifest_of(self.recipe, self.ledger.inputs, tallies, merged, repairs, self._notices)
        if self.earlier:
            manifest = with_growth(manifest, self.earlier.manifest, len(self._news.files), anew=self._news.anew)
        CORPUS.describe(self.folder, manifest)
