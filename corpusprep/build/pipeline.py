"""From files to a corpus folder: read, repair, pair, segment, align, serialize, filter, write."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from corpusprep.build.damage import plan_repairs
from corpusprep.build.learning import learn_model
from corpusprep.build.manifest import manifest_of, why_nothing_is_left
from corpusprep.build.merging import LateFilters, merge
from corpusprep.build.pairing import kinds_of_units, plan_pairs
from corpusprep.build.reading import ReadTask, file_groups, read_files
from corpusprep.build.rows import RowsTask, make_rows
from corpusprep.build.user_files import read_dictionary
from corpusprep.build.workers import Workers, seldom_collecting
from corpusprep.corpus import Corpus, open_corpus, write_report
from corpusprep.corpus.folders import CORPUS, new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.filter import check_filters
from corpusprep.filter.custom import KeepFunction
from corpusprep.formats.language_tags import language_of_tag, named_language
from corpusprep.formats.records import Genre
from corpusprep.gazetteer import Gazetteer
from corpusprep.profiles import ProfileLike, load_profile, with_settings
from corpusprep.progress import Progress
from corpusprep.read import Inputs, find_files


def build_bitext(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    src: str = "en",
    tgt: str = "fr",
    profile: ProfileLike | None = None,
    settings: Mapping[str, Any] | None = None,
    keep: KeepFunction | Iterable[KeepFunction] = (),
    dictionary: str | os.PathLike[str] | None = None,
    gazetteer: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Corpus:
    """Build a corpus folder from files, folders and archives, and open it.

    Each input is a collection, named after its path or by a mapping from names to paths. With no `profile`, ECCC's
    formats get `weather` and others `general`. `settings` extends the profile as a TOML file would, such as
    `{"filters": {"max_words": 80}}`. A `keep` function takes a source and a target, and says whether to keep them.
    A `dictionary` of translations helps the aligner; a `gazetteer` helps it and the repair of damaged names.
    """
    languages = _language(src), _language(tgt)
    if languages[0] == languages[1]:
        raise CorpusprepError(f"the source and the target are both {languages[0]}")
    if jobs is not None and jobs < 1:
        raise CorpusprepError("jobs must be at least 1")
    functions = [keep] if callable(keep) else list(keep)
    # Until the pairs are known, files are read as weather; that differs only in what damage is looked for.
    chosen = with_settings(load_profile(profile or "weather"), dict(settings or {}))
    for filters in (chosen.filters, *chosen.collections.values()):
        check_filters(filters)
    late = LateFilters(languages, chosen, functions)
    entries = read_dictionary(dictionary, languages, chosen) if dictionary else []
    names = Gazetteer(gazetteer) if gazetteer else None
    entries += names.twins(*languages) if names else []
    files, workers = find_files(inputs, Path(output)), Workers(jobs, progress)
    with new_folder(Path(output), CORPUS) as (folder, work), seldom_collecting():
        tasks = [
            ReadTask(work / str(n), group, languages, chosen, not profile) for n, group in enumerate(file_groups(files))
        ]
        read = workers.map("Reading", read_files, tasks)
        shards = [shard for result in read for shard in result.shards]
        workers.tell("Pairing")
        plans = plan_pairs(shards, languages, chosen)
        if not profile and _is_general([*(plan.kinds for plan in plans), *map(kinds_of_units, shards)]):
            chosen = with_settings(load_profile("general"), dict(settings or {}))
            late = LateFilters(languages, chosen, functions)
        evidence = {file: found for result in read for file, found in result.evidence.items()}
        repairs = plan_repairs(
            evidence if chosen.repair.damaged else {}, chosen, names.words() if names and evidence else []
        )
        workers.tell("Learning")
        model = learn_model(shards, plans, languages, chosen, repairs, entries)
        work_left = [RowsTask(shards, n, plan, languages, chosen, repairs, model) for n, plan in enumerate(plans)]
        made = workers.map("Aligning and filtering", make_rows, work_left)
        merged = merge(shards, folder, languages, chosen, late, workers)
        if not merged.pairs:
            raise CorpusprepError(why_nothing_is_left(folder, merged, languages))
        CORPUS.describe(folder, manifest_of(languages, chosen, read, made, merged, repairs))
        workers.tell("Reporting")
        write_report(folder)
    return open_corpus(output)


def _language(tag: str) -> str:
    lang = named_language(tag) or language_of_tag(tag)
    if not re.fullmatch("[a-z]{2,3}", lang):
        raise CorpusprepError(f"{tag!r} is not a language code, such as en or fr")
    return lang


def _is_general(kinds: Sequence[Mapping[str, str]]) -> bool:
    origins = {kind == Genre.TEXT: origin for found in reversed(kinds) for kind, origin in found.items()}
    if len(origins) > 1:
        raise CorpusprepError(
            f"the input mixes ECCC's formats ({origins[False]}) with others ({origins[True]}):"
            " choose --profile weather or --profile general"
        )
    return False not in origins
