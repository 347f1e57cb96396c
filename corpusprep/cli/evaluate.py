"""The command that scores translations."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from corpusprep.cli.printing import say, table
from corpusprep.cli.train import Directions, spread
from corpusprep.cli.translate import ForecastFloor, MemorySize, NearMatches, Prefer

if TYPE_CHECKING:
    from corpusprep.mt.effort import Effort
    from corpusprep.mt.evaluation import Evaluation

_METRICS = {"bleu": "BLEU", "chrf": "chrF", "ter": "TER", "wer": "WER", "ser": "SER"}


def evaluate(
    system: Annotated[Path, Argument(metavar="MODEL|TRANSLATIONS", help="A model, or a translation on each line.")],
    test: Annotated[Path, Argument(metavar="SPLIT|FILE", help="A split, a corpus, or a reference on each line.")],
    directions: Directions = None,
    against: Annotated[Path | None, Option(metavar="MODEL|FILE", help="A second system to compare with.")] = None,
    lowercase: Annotated[bool, Option("--lowercase", help="Ignore case.")] = False,
    serialized: Annotated[
        bool, Option("--serialized", help="Compare serialized tokens, as the WATT paper does.")
    ] = False,
    size: MemorySize = "full",
    forecast_floor: ForecastFloor = 5,
    prefer: Prefer = "frequent",
    near_matches: NearMatches = True,
    effort: Annotated[
        bool, Option("--effort", help="FILE is a revision: count its changes for each bulletin.")
    ] = False,
    second_reviser: Annotated[
        Path | None, Option(metavar="FILE", help="Also the agreement with this revision.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score a model or a file of translations: BLEU, chrF, TER, WER, SER, memory hits and significance."""
    from corpusprep import mt

    if effort or second_reviser:
        found = mt.effort_in_files(system, [test, *filter(None, [second_reviser])])
        print(json.dumps(asdict(found), ensure_ascii=False, indent=1) if as_json else _effort_report(found))
        return
    results = mt.evaluate(
        system,
        test,
        directions=directions or (),
        against=against,
        compared="serialized" if serialized else "lowercase" if lowercase else "text",
        memory=mt.MemorySettings(size, forecast_floor, prefer, near_matches),
    )
    if as_json:
        print(json.dumps(list(map(asdict, results)), ensure_ascii=False, indent=1))
    else:
        print(*map(_report, results), sep="\n\n")
        print("", *(f"{_METRICS[name]}|{text}" for name, text in results[0].scores.signature.items()), sep="\n")
    if trained_on := max(result.trained_on or 0 for result in results):
        say(f"The model was trained on {trained_on:,} of the test's documents, so these scores flatter it.")


def _report(result: "Evaluation") -> str:
    def row(name: str, count: int | str, scores: Any) -> list[object]:
        return [name, count, *(f"{getattr(scores, metric):5.1f}" for metric in _METRICS)]

    rows = [row("all", result.segments, result.scores), *(row(name, *part) for name, part in result.parts.items())]
    if result.against:
        rows.append(row("other system", result.segments, result.against))
        rows.append(["p-value", "", *(f"{result.p_values[m]:.3f}" if m in result.p_values else "" for m in _METRICS)])
    lines = [table([result.direction, "segments", *(name.rjust(5) for name in _METRICS.values())], rows)]
    if result.memory_hits is not None:
        lines.append(
            f"Memory hits: {result.memory_hits:.1f}%. Sentences flagged for a value: {result.doubtful_values}."
        )
    if result.runs:
        lines.append(f"BLEU: {spread(result.runs)}.")
    return "\n".join(lines)


def _effort_report(effort: "Effort") -> str:
    rows = [[own.reviser, own.bulletins, own.changes, f"{own.changes_per_bulletin:17.1f}"] for own in effort.revisers]
    lines = [table(["revision", "bulletins", "changes", "for each bulletin"], rows)]
    for both in effort.agreements:
        if both.percent is not None:
            lines.append(f"Both revisers made {both.agreed:,} of these changes: {both.percent:.0f}% agreement.")
    return "\n".join(lines)
