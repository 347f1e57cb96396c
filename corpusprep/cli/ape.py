"""The commands for automatic post-editing: `ape train` and `ape simulate`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from corpusprep.cli.printing import progress, say, table
from corpusprep.cli.restore import Src, Tgt

Engine = Annotated[Path | None, Option(metavar="MODEL", help="A model from `train`, to make the column mt.")]

commands = Typer(help="Train a post-editor, and replay a stream of edits.", no_args_is_help=True, rich_markup_mode=None)


@commands.command(no_args_is_help=True)
def train(
    file: Annotated[Path, Argument(metavar="FILE", help="A table with src, mt and pe; or a bitext, corpus or split.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    src: Src = "en",
    tgt: Tgt = "fr",
    base: Annotated[
        str | None, Option(metavar="NAME|FOLDER", help="The Hugging Face model to start from. By default, OPUS-MT.")
    ] = None,
    engine: Engine = None,
    sample: Annotated[int, Option(metavar="N", min=1, help="Train on at most so many rows.")] = 5000,
    epochs: Annotated[int, Option(metavar="N", min=0, help="At most so many passes over them.")] = 1,
    minutes: Annotated[float | None, Option(metavar="N", help="At most so many minutes of training.")] = None,
    remember: Annotated[bool, Option("--remember", help="Start the knowledge base from the triplets.")] = False,
    seed: Annotated[int, Option(metavar="N", min=0, max=2**32)] = 0,
) -> None:
    """Train the generic post-editor. Without a column mt or an engine, the base translates the sources."""
    from corpusprep.mt.ape import train_post_editor

    with progress() as tell:
        facts = train_post_editor(
            file,
            output,
            src=src,
            tgt=tgt,
            base=base,
            engine=engine,
            sample=sample,
            epochs=epochs,
            minutes=minutes,
            remember=remember,
            seed=seed,
            progress=tell,
        )
    origin = f"synthetic triplets, translated by {engine or facts['base']}" if facts["synthetic"] else "triplets"
    say(f"Wrote a post-editor to {output}, from {facts['triplets']:,} {origin}.")
    if facts.get("too_long"):
        say(f"{facts['too_long']:,} of them were too long to train on.")


@commands.command(no_args_is_help=True)
def simulate(
    stream: Annotated[Path, Argument(metavar="STREAM", help="A table with src, mt and pe, in the order of the work.")],
    editor: Annotated[Path, Option(metavar="DIR", help="A folder that `ape train` or --save wrote.")],
    output: Annotated[Path, Option("--output", "-o", metavar="OUT", help="The folder to write.")],
    engine: Engine = None,
    learn: Annotated[bool, Option(help="Learn from each post-edit, or stay the generic post-editor.")] = True,
    save: Annotated[Path | None, Option(metavar="DIR", help="Keep the editor as it is at the end.")] = None,
    paper: Annotated[bool, Option("--paper", help="Learn as the paper does: Adagrad at 0.01, three epochs.")] = False,
    rate: Annotated[float | None, Option(metavar="N", help="The learning rate of an update.")] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="The steps of an update.")] = None,
    threshold: Annotated[float | None, Option(metavar="N", help="The cosine above which an entry is studied.")] = None,
) -> None:
    """Suggest an edit for each segment before seeing its post-edit, and score the suggestions."""
    from corpusprep.mt import ape

    asked: dict[str, Any] = {"rate": rate, "epochs": epochs, "threshold": threshold}
    changes = {name: value for name, value in asked.items() if value is not None}
    adaptation = replace(ape.PAPER if paper else ape.Adaptation(), **changes) if paper or changes else None
    with progress() as tell:
        post_editor = ape.OnlinePostEditor(editor, adaptation)
        scores = ape.simulate(stream, post_editor, output, engine=engine, learn=learn, save=save, progress=tell)
    rows = [
        [name.upper(), f"{mt:6.2f}", f"{edited:6.2f}", f"{edited - mt:+6.2f}", f"{scores['p'][name]:.3f}"]
        for name in scores["mt"]
        for mt, edited in [(scores["mt"][name], scores["ape"][name])]
    ]
    print(table(["", "    mt", "   ape", "change", "p"], rows))
    verdicts = ", ".join(f"{count:,} {verdict}" for verdict, count in scores["verdicts"].items())
    say(f"\nScored {scores['segments']:,} segments ({verdicts}). Wrote {output}.")
