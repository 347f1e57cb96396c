"""`corpusprep build-bitext`."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from corpusprep.cli.printing import progress, say, table
from corpusprep.errors import CorpusprepError

_SUMMARY = ["src", "tgt", "profile", "counts", "left_out", "notices", "appended"]
_MOST_NOTICES = 10


def build_bitext(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT...", help="Files, folders and archives; NAME=PATH names one.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS", help="The corpus folder to write.")],
    src: Annotated[str | None, Option(metavar="LANG", help="The source language; en by default.")] = None,
    tgt: Annotated[str | None, Option(metavar="LANG", help="The target language; fr by default.")] = None,
    append: Annotated[
        bool, Option("--append", help="Add new and changed files to the corpus, whose options are then the defaults.")
    ] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace the corpus even if that loses rows whose files are gone.")
    ] = False,
    profile: Annotated[
        str | None, Option(metavar="NAME|FILE", help="general, weather or a TOML file. By default, by the input.")
    ] = None,
    src_column: Annotated[str | None, Option(metavar="NAME", help="The source column of tables.")] = None,
    tgt_column: Annotated[str | None, Option(metavar="NAME", help="The target column of tables.")] = None,
    dates: Annotated[str | None, Option(metavar="day-first|month-first", help="How tables write 01/02/2024.")] = None,
    tags: Annotated[
        str | None,
        Option(metavar="strip|keep|drop", help="Inline tags: strip formatting, keep all, or drop placeholders too."),
    ] = None,
    lines: Annotated[
        str | None, Option(metavar="wrapped|paragraphs|sentences", help="What a line of a text file is.")
    ] = None,
    pair_by: Annotated[str | None, Option(metavar="name|content", help="How documents find their twins.")] = None,
    dictionary: Annotated[
        Path | None, Option(metavar="FILE", help="Words and their translations, to help the aligner.")
    ] = None,
    gazetteer: Annotated[Path | None, Option(metavar="FILE", help="Names, for the repair and the aligner.")] = None,
    no_filter: Annotated[
        list[str] | None, Option(metavar="REASON", help="Switch off a filter. Can be repeated.")
    ] = None,
    min_words: Annotated[int | None, Option(min=0, metavar="N", help="Leave out pairs with a shorter side.")] = None,
    max_words: Annotated[int | None, Option(min=1, metavar="N", help="Leave out pairs with a longer side.")] = None,
    max_ratio: Annotated[float | None, Option(metavar="X", help="The greatest ratio of lengths; 3 by default.")] = None,
    min_score: Annotated[
        float | None, Option(metavar="P", help="Leave out pairs with a lower alignment score.")
    ] = None,
    duplicates: Annotated[str | None, Option(metavar="exact|near", help="Leave out repeated pairs.")] = None,
    keep: Annotated[
        str | None, Option(metavar="first|newest|frequent", help="Which of the duplicates to keep.")
    ] = None,
    exclude: Annotated[
        list[str] | None, Option(metavar="PATH", help="Leave out what overlaps with this test set.")
    ] = None,
    function: Annotated[
        list[str] | None, Option("--filter", metavar="FILE.py:NAME", help="Your own keep(src, tgt).")
    ] = None,
    jobs: Annotated[
        int | None, Option("--jobs", "-j", min=1, metavar="N", help="Processes; by default one a core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster, over storage that all workers see.")
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 if a file, or a part of one, cannot be read.")
    ] = False,
    max_reject_rate: Annotated[
        float | None, Option(min=0, max=1, metavar="SHARE", help="Exit with 1 if more is left out.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the summary as JSON, on standard output.")] = False,
) -> None:
    """Build a corpus folder from files, folders and archives."""
    from corpusprep import build

    given: dict[str, dict[str, object]] = {
        "reading": {"src_column": src_column, "tgt_column": tgt_column, "dates": dates, "tags": tags, "lines": lines},
        "pairing": {"by": pair_by},
        "filters": {
            **{"off": no_filter, "min_words": min_words, "max_words": max_words, "max_ratio": max_ratio},
            **{
                "min_score": min_score,
                "duplicates": duplicates,
                "keep": keep,
                "exclude": exclude,
                "functions": function,
            },
        },
    }
    settings = {name: {key: value for key, value in keys.items() if value is not None} for name, keys in given.items()}
    with progress() as tell:
        corpus = build.build_bitext(
            inputs, output, src=src, tgt=tgt, profile=profile, dictionary=dictionary, gazetteer=gazetteer,
            append=append, overwrite=overwrite, jobs=jobs, scheduler=scheduler, progress=tell,
            settings={name: keys for name, keys in settings.items() if keys},
        )  # fmt: skip
    manifest = corpus.manifest
    if as_json:
        summary = {key: manifest[key] for key in _SUMMARY if key in manifest}
        print(json.dumps(summary | {"repairs": manifest["repairs"]["changes"]}, indent=1))
    else:
        say(_summary(manifest, output))
    _check_rejects(manifest.get("appended", manifest), output / "rejects.parquet", strict, max_reject_rate)


def _check_rejects(figures: dict[str, Any], rejects: Path, strict: bool, max_reject_rate: float | None) -> None:
    from corpusprep.build.manifest import broken_count, reject_rates

    if strict and (broken := broken_count(figures)):
        raise CorpusprepError(f"--strict: {broken:,} files or parts of files could not be read; see {rejects}")
    for name, rate in reject_rates(figures).items():
        if max_reject_rate is not None and rate > max_reject_rate:
            raise CorpusprepError(f"--max-reject-rate: {rate:.1%} of the {name} were left out; see {rejects}")


def _summary(manifest: dict[str, Any], output: Path) -> str:
    from corpusprep.formats.reasons import Reason

    counts = [[name, *row.values()] for name, row in manifest["counts"].items() if row["read"]]
    parts = [table(["", "read", "kept", "left out"], counts)]
    if left_out := [
        [row["reason"], row["count"], f"{row['level']}s", Reason(row["reason"]).meaning] for row in manifest["left_out"]
    ]:
        parts.append(table(["left out as", "", "", ""], left_out))
    lines = manifest["notices"][:_MOST_NOTICES]
    if changes := sum(change["count"] for change in manifest["repairs"]["changes"]):
        lines.append(f"Restored {changes:,} words in {len(manifest['repairs']['files']):,} damaged files.")
    if appended := manifest.get("appended"):
        if appended["made_anew"]:
            lines.append("The options or corpusprep itself have changed, so the earlier rows were made again.")
        growth = appended["counts"]["pairs"]["kept"]
        lines.append(f"Appended: {growth:+,} pairs. Inputs read: {appended['inputs_read']:,}.")
    lines.append(
        f"Wrote {output / 'bitext.parquet'} and {output / 'report.html'}, under the profile {manifest['profile']}."
    )
    return "\n\n".join([*parts, "\n".join(lines)])
