"""The commands that take a corpus: `split`, `stats`, `report` and `export`."""

import json
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpusprep.cli.printing import say, table

CorpusPath = Annotated[
    Path, Argument(metavar="CORPUS", help="A corpus folder, or one Parquet file of a corpus or a split.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON, on standard output.")]


def split(
    corpus: CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="SPLIT", help="The split folder to write.")],
    hard_test: Annotated[
        bool, Option("--hard-test", help="Test on later warnings with text unknown to training.")
    ] = False,
    holdout: Annotated[
        list[str] | None, Option(metavar="FROM..TO", help="A period to hold out. Can be repeated.")
    ] = None,
    tune_docs: Annotated[int | None, Option(min=0, metavar="N", help="Documents to tune on; 400 by default.")] = None,
    test_docs: Annotated[int | None, Option(min=0, metavar="N", help="Documents to test on; 400 by default.")] = None,
    seed: Annotated[int, Option(min=0, metavar="N", help="Another seed draws other documents.")] = 0,
    reuse: Annotated[
        Path | None, Option(metavar="OLD", help="Keep the tune and test sets of this split, so that scores compare.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Split a corpus into train, tune and test sets."""
    from corpusprep.corpus import split_corpus

    summary = split_corpus(
        corpus, output, hard_test=hard_test, holdout=holdout or (), tune_docs=tune_docs, test_docs=test_docs, seed=seed,
        reuse=reuse,
    ).summary  # fmt: skip
    if as_json:
        print(json.dumps(summary, indent=1))
        return
    languages = summary["src"], summary["tgt"]
    rows = [
        [name, row["documents"], row["rows"], row.get("seen_in_train", "")]
        + [f"{row['unknown_word_rate'][lang]:.2%}" if name != "train" else "" for lang in languages]
        for name, row in summary["sets"].items()
    ]
    say(
        table(["", "documents", "rows", "seen in train", *(f"unknown words, {lang}" for lang in languages)], rows)
        + "\n"
    )
    for line in [*(f"Held out {period}." for period in summary["periods"]), *summary["notes"]]:
        say(line)
    say(f"Set aside {summary['rows_set_aside']:,} rows. Wrote {output}.")


def stats(
    corpus: Annotated[
        Path, Argument(metavar="CORPUS|SPLIT", help="A corpus folder, a split folder or a Parquet file.")
    ],
    as_json: AsJson = False,
) -> None:
    """Count documents, pairs, tokens and types: by collection for a corpus, by set for a split."""
    from corpusprep.corpus import corpus_stats

    rows = corpus_stats(corpus)
    if as_json:
        print(json.dumps(list(map(asdict, rows)), indent=1))
        return
    sides = [f"{lang} {figure}" for lang in rows[0].sides for figure in ("distinct", "tokens", "types")]
    cells = [[*astuple(row)[:4], *(figure for side in row.sides.values() for figure in astuple(side))] for row in rows]
    print(table(["", "doc. pairs", "sent. pairs", "distinct pairs", *sides], cells))


def report(
    corpus: Annotated[Path, Argument(metavar="CORPUS", help="A corpus folder.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="By default, CORPUS/report.html.")
    ] = None,
) -> None:
    """Write the HTML report of a corpus."""
    from corpusprep.corpus import write_report

    say(f"Wrote {write_report(corpus, output)}.")


def export(
    corpus: CorpusPath,
    output: Annotated[
        Path, Option("--output", "-o", metavar="OUT", help="The file; for moses, the two files' prefix.")
    ],
    format: Annotated[str, Option("--format", "-f", metavar="moses|tsv|jsonl|tmx|xlsx", help="The format to write.")],
    collection: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this collection. Can be repeated.")
    ] = None,
    dates: Annotated[str | None, Option(metavar="FROM..TO", help="Only rows issued in this period.")] = None,
    min_score: Annotated[float | None, Option(min=0, max=1, metavar="P", help="No rows with a lower score.")] = None,
    serialized: Annotated[bool, Option("--serialized", help="Write the tokenized text with placeholders.")] = False,
) -> None:
    """Write a bitext in another tool's format."""
    from corpusprep.corpus import export_corpus

    count = export_corpus(
        corpus, output, format, collections=collection or (), dates=dates, min_score=min_score, serialized=serialized
    )
    say(f"Wrote {count:,} pairs to {output}{'.*' if format == 'moses' else ''}.")
