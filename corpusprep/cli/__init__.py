"""The commands. Each parses, calls the library and prints; it imports the library late, so that `--help` is quick."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from corpusprep.cli import ape, build, corpus, evaluate, restore, serve, stages, train, translate
from corpusprep.errors import CorpusprepError
from corpusprep.garbage import seldom_collecting
from corpusprep.version import __version__

app = typer.Typer(
    help="Turn messy bilingual archives into clean Parquet bitexts and honest train/tune/test splits.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _command in (
    build.build_bitext,
    *(corpus.split, corpus.stats, corpus.report, corpus.export),
    *(stages.align, stages.normalize, stages.repair),
    *(restore.train_restorer, restore.restore, restore.spell),
    *(train.train, translate.translate, evaluate.evaluate, serve.serve),
):
    app.command(no_args_is_help=True)(_command)
app.add_typer(restore.gazetteer, name="gazetteer")
app.add_typer(serve.edits, name="edits")
app.add_typer(ape.commands, name="ape")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"corpusprep {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """The options that come before a command."""


def main() -> None:
    """Run a command. A user's mistake gets one message and exit status 1."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads spin, and nothing here uses them
    os.environ.setdefault("CORPUSPREP_THREADS", os.environ.get("OMP_NUM_THREADS", "0"))  # a network's cores; 0 is all
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # on a busy machine, threads that spin double the time
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # Arrow's threads would only compete with the worker processes
    try:
        with seldom_collecting():
            app(prog_name="corpusprep")
    except (CorpusprepError, OSError) as error:
        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        sys.exit(f"corpusprep: {cause}")
    finally:
        gc.freeze()  # or Python searches them all once more before it exits
