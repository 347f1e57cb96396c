"""Keep the held-out sets of an earlier split, and train on all else that a corpus has by now."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.keys import hashes
from corpusprep.corpus.opening import Corpus, Mask, Numbers, open_corpus
from corpusprep.corpus.periods import period
from corpusprep.corpus.split_index import SplitIndex, seen
from corpusprep.corpus.split_plans import Plan, Request, held_out_pool
from corpusprep.errors import CorpusprepError

_DEFAULTS: dict[str, object] = {
    "--hard-test": False,
    "--holdout": [],
    "--tune-docs": None,
    "--test-docs": None,
    "--seed": 0,
}


class EarlierSplit:
    """A split folder whose held-out rows are to stay as they are, whatever has become of them in the corpus."""

    def __init__(self, path: Path, corpus: Corpus) -> None:
        self._summary: dict[str, Any] = SPLIT.opened(path)
        self.sets = {name: open_corpus(path / f"{name}.parquet") for name in self._summary["sets"]}
        self._train = self.sets.pop("train")
        own, other = (f"{'-'.join(each.languages)} under {each.profile.name}" for each in (self._train, corpus))
        if own != other:
            raise CorpusprepError(f"{path} cannot be reused: it is {own}, and the corpus is {other}")

    def request(self, given: Request) -> Request:
        """What the earlier split was asked for. The `given` options may only repeat that."""
        summary = self._summary
        earlier = Request(
            summary["hard_test"], list(map(period, summary["periods"])), tuple(summary["asked"]), summary["seed"]
        )
        for name, own, other in zip(_DEFAULTS, _options(earlier), _options(given), strict=True):
            if other not in (_DEFAULTS[name], own):
                raise CorpusprepError(f"{name} differs from that of {self._train.path}, whose sets are to be kept")
        return earlier

    def plan(self, index: SplitIndex, request: Request) -> Plan:
        """`index` is of the corpus, and then of the `sets`. Training gains no sentence that they had to themselves."""
        sizes = list(map(len, self.sets.values()))
        part = np.repeat(np.arange(len(sizes) + 1), [len(index.document) - sum(sizes), *sizes])
        is_old, is_shared = index.documents_with(part > 0), seen(index.src_keys + index.tgt_keys, part > 0)
        # An id that is a line's number may have passed to another text.
        is_tested = np.isin(index.ids, index.ids[is_old]) & index.documents_with(is_shared)
        is_held = np.isin(index.whole_texts[0], index.whole_texts[0][is_tested])
        if request.periods:
            is_held |= held_out_pool(index, request)
        train = ~is_held[index.document] & ~(self._hard_leaks(index, part) if request.hard_test else is_shared)
        in_sets = (part == 0) & is_tested[index.document] & seen(index.src_exact, part > 0)
        rows = {"train": train} | {name: part == number for number, name in enumerate(self.sets, 1)}
        set_aside = int(np.count_nonzero((part == 0) & ~train & ~in_sets))
        return Plan(rows, set_aside, request.periods, ["The held-out sets are those of an earlier split."])

    def _hard_leaks(self, index: SplitIndex, part: Numbers) -> Mask:
        """(rows,) those with a held-out source that training lacked."""
        flags = [pq.read_table(each.file, columns=["seen_in_train"])[0].to_numpy() for each in self.sets.values()]
        unseen = part > 0
        unseen[part > 0] = ~np.concatenate(flags)
        ids = np.concatenate([hashes(batch[0].unique()) for batch in self._train.batches(["doc_id"])])
        is_new = ~np.isin(index.ids, ids)[index.document]
        return seen(index.src_exact, unseen) | (seen(index.src_keys, unseen) & is_new)


def _options(request: Request) -> tuple[object, ...]:
    return request.hard_test, request.periods, *request.sizes, request.seed
