"""The command that trains a model."""

from pathlib import Path
from statistics import mean, stdev
from typing import Annotated, Literal

from typer import Argument, Option

from corpusprep.cli.printing import progress, say, table
from corpusprep.cli.restore import GazetteerFile

Directions = Annotated[list[str] | None, Option("--direction", metavar="SRC-TGT", help="By default, both.")]


def train(
    data: Annotated[Path, Argument(metavar="SPLIT|FILE", help="A split, a corpus, or one of their Parquet files.")],
    output: Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The folder to write.")],
    tune: Annotated[Path | None, Option(metavar="FILE", help="The tune set; by default the split's.")] = None,
    directions: Directions = None,
    names: GazetteerFile = None,
    engine: Annotated[Literal["phrase", "neural"], Option(help="What translates new sentences.")] = "phrase",
    reordering: Annotated[Literal["none", "distance", "msd"], Option(help="Phrase: how words may move.")] = "msd",
    maxdelta: Annotated[int, Option(metavar="N", help="Phrase: how many words a pair's sides may differ by.")] = 5,
    runs: Annotated[int, Option(metavar="N", help="Phrase: tune so many times, and keep the best.")] = 1,
    all_data: Annotated[bool, Option("--all", help="Phrase: once tuned, train on the held-out sets too.")] = False,
    base: Annotated[
        str | None, Option(metavar="NAME|FOLDER", help="Neural: where to start; by default OPUS-MT.")
    ] = None,
    epochs: Annotated[
        int | None, Option(metavar="N", help="Neural: at most so many; 0 takes the base as it is.")
    ] = None,
    minutes: Annotated[float | None, Option(metavar="N", help="Neural: stop each direction after so long.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same model.")] = 0,
) -> None:
    """Train a translator: a memory, an engine, and for teletype text a restorer."""
    from corpusprep.mt import train_model

    with progress() as tell:
        translator = train_model(
            data,
            output,
            tune=tune,
            directions=directions or (),
            gazetteer=names,
            engine=engine,
            reordering=reordering,
            maxdelta=maxdelta,
            runs=runs,
            all_data=all_data,
            base=base,
            epochs=epochs,
            minutes=minutes,
            seed=seed,
            progress=tell,
        )
    description = translator.model.description
    if engine == "phrase":
        rows = [
            [
                name,
                facts["phrase_pairs"],
                facts["tune_pairs"],
                spread([run["bleu"] for run in facts["runs"] if run["bleu"] is not None]),
            ]
            for name, facts in description["directions"].items()
        ]
        say(table(["direction", "phrase pairs", "tuned on", "tune BLEU, in tokens"], rows) + "\n")
    say(" ".join([*description["notes"], f"Wrote {output}, from {description['pairs']:,} distinct sentence pairs."]))


def spread(scores: list[float]) -> str:
    """
    >>> spread([]), spread([57.0]), spread([57.0, 58.0])
    ('', '57.0', '57.5 ± 0.7 over 2 runs')
    """
    if len(scores) < 2:
        return "".join(f"{score:.1f}" for score in scores)
    return f"{mean(scores):.1f} ± {stdev(scores):.1f} over {len(scores)} runs"
