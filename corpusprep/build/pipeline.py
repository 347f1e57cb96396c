"""From files to a corpus folder: the options of a build, and what it starts from."""

import os
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from corpusprep.build.cluster import dask_executor
from corpusprep.build.inventory import with_hashes
from corpusprep.build.ledger import Ledger, has_ledger, read_ledger
from corpusprep.build.news import check_nothing_is_lost, is_inside
from corpusprep.build.recipe import Options, Recipe, language_pair
from corpusprep.build.resuming import Work
from corpusprep.build.stages import Build
from corpusprep.build.workers import Workers
from corpusprep.corpus import Corpus, open_corpus, write_report
from corpusprep.corpus.folders import CORPUS, new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.filter.custom import KeepFunction
from corpusprep.garbage import seldom_collecting
from corpusprep.profiles import ProfileLike
from corpusprep.progress import Progress, unheard
from corpusprep.read import Inputs, find_files


def build_bitext(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    src: str | None = None,
    tgt: str | None = None,
    profile: ProfileLike | None = None,
    settings: Mapping[str, Any] | None = None,
    keep: KeepFunction | Iterable[KeepFunction] = (),
    dictionary: str | os.PathLike[str] | None = None,
    gazetteer: str | os.PathLike[str] | None = None,
    append: bool = False,
    overwrite: bool = False,
    jobs: int | None = None,
    scheduler: str | Executor | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Build a corpus folder from files, folders and archives, and open it. The languages default to `en` and `fr`.

    Each input is a collection, named after its path or by a mapping from names to paths. With no `profile`, ECCC's
    formats get `weather` and others `general`. `settings` extends the profile as a TOML file would, such as
    `{"filters": {"max_words": 80}}`. A `keep` function takes a source and a target, and says whether to keep them.
    A `dictionary` of translations helps the aligner; a `gazetteer` helps it and the repair of damaged names.

    `append` adds new and changed files to the corpus at `output`, whose options are then the defaults. Without it,
    a corpus with rows whose files are gone is replaced only with `overwrite`.

    Tasks run in `jobs` local processes, or on a `scheduler`: the address of a Dask cluster, or any `Executor`.
    A build that was interrupted resumes.
    """
    if jobs is not None and (jobs < 1 or scheduler):
        raise CorpusprepError("give either jobs or a scheduler" if scheduler else "jobs must be at least 1")
    if append and overwrite:
        raise CorpusprepError("give either append or overwrite")
    target, tell = Path(output).resolve(), progress or unheard
    options = Options.of(profile, settings, dictionary, gazetteer)
    files = [file for file in find_files(inputs, target) if not (append and is_inside(file, target))]
    with (
        new_folder(target, CORPUS, resumable=True) as (folder, scratch),
        dask_executor(scheduler, tell) if isinstance(scheduler, str) else nullcontext(scheduler) as executor,
        seldom_collecting(),
    ):
        earlier = open_corpus(target) if append and CORPUS.description(target) else None
        ledger = read_ledger(target) if earlier else Ledger()
        functions = [keep] if callable(keep) else list(keep)
        recipe = Recipe.of(_languages(src, tgt, earlier), options.over(ledger.options), functions, ledger.kinds)
        work = Work(scratch, Workers(jobs, executor, tell))
        files = with_hashes(files, work.workers)
        if has_ledger(target) and not (append or overwrite):
            check_nothing_is_lost(files, read_ledger(target).inputs, target)
        Build(files, recipe, work, folder, target, earlier, ledger).run()
        tell("Reporting", 0, 1)
        write_report(folder)
    return open_corpus(output)


def _languages(src: str | None, tgt: str | None, earlier: Corpus | None) -> tuple[str, str]:
    defaults = earlier.languages if earlier else ("en", "fr")
    languages = language_pair(defaults[0] if src is None else src, defaults[1] if tgt is None else tgt)
    if earlier and languages != defaults:
        raise CorpusprepError(f"{earlier.path} is {'-'.join(defaults)}, so {'-'.join(languages)} cannot be appended")
    return languages
