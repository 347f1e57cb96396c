"""The commands for the server and its edits: `serve` and `edits`."""

import json
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from corpusprep.cli.printing import say
from corpusprep.cli.translate import ForecastFloor, MemorySize, NearMatches, OverridesFile, Prefer, Token
from corpusprep.errors import CorpusprepError

if TYPE_CHECKING:
    from corpusprep.mt.edits import Edits

ModelFolder = Annotated[Path, Argument(metavar="MODEL", help="A folder that train wrote.")]
EditsFile = Annotated[Path | None, Option("--edits", metavar="FILE", help="By default, MODEL.edits.sqlite.")]

edits = Typer(help="List, withdraw and export revisers' edits.", no_args_is_help=True, rich_markup_mode=None)


def serve(
    model: ModelFolder,
    port: Annotated[int, Option(metavar="N", help="With 0, any free one.")] = 8000,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Token = None,
    file: EditsFile = None,
    ape: Annotated[list[Path] | None, Option(metavar="DIR", help="A post-editor; one for each direction.")] = None,
    size: MemorySize = "full",
    forecast_floor: ForecastFloor = 5,
    prefer: Prefer = "frequent",
    near_matches: NearMatches = True,
    overrides: OverridesFile = None,
) -> None:
    """Serve translations, and a post-editing page that learns from each correction."""
    from corpusprep.mt import MemorySettings, server

    sys.setswitchinterval(0.001)  # a thread that comes back from a kernel waits this long for the interpreter
    if ape and os.environ.get("CORPUSPREP_THREADS") == "0":  # learning leaves a core to the translations
        os.environ["CORPUSPREP_THREADS"] = str(max((os.cpu_count() or 1) - 1, 1))
    server.serve(
        model,
        host=host,
        port=port,
        token=token,
        edits=file,
        post_editors=ape or (),
        memory=MemorySettings(size, forecast_floor, prefer, near_matches),
        overrides=overrides,
        on_listening=lambda url: say(f"Serving {model} at {url}"),
    )


@edits.command("list", no_args_is_help=True)
def list_edits(model: ModelFolder, file: EditsFile = None) -> None:
    """Print each edit that stands as a line of JSON, oldest first."""
    with _opened(model, file) as stored:
        for edit in stored.standing():
            print(json.dumps(edit._asdict(), ensure_ascii=False))


@edits.command(no_args_is_help=True)
def withdraw(
    model: ModelFolder, numbers: Annotated[list[int], Argument(metavar="ID...")], file: EditsFile = None
) -> None:
    """Withdraw edits. A server that is running unlearns them."""
    with _opened(model, file) as stored:
        if unknown := set(numbers) - {edit.id for edit in stored.standing()}:
            raise CorpusprepError(f"no edit {min(unknown)} stands in {stored.path}, so none was withdrawn")
        say(f"Withdrew {sum(map(stored.withdraw, numbers))} of the edits.")


@edits.command(no_args_is_help=True)
def export(
    model: ModelFolder,
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS|FILE.tmx", help="What to write.")],
    file: EditsFile = None,
) -> None:
    """Write the last edit of each source as a corpus under the model's profile, or as TMX."""
    from corpusprep import build_bitext
    from corpusprep.mt.model import Model

    known = Model(model)
    with _opened(model, file) as stored, tempfile.TemporaryDirectory() as folder:
        tmx = output if output.suffix.lower() == ".tmx" else Path(folder, "edits.tmx")
        count = stored.export(tmx, known.languages)
        if tmx != output:
            count = len(
                build_bitext(tmx, output, src=known.languages[0], tgt=known.languages[1], profile=known.profile)
            )
    say(f"Wrote {count:,} sentence pairs to {output}.")


def _opened(model: Path, file: Path | None) -> "closing[Edits]":
    from corpusprep.mt.edits import Edits, edits_file

    if not (file := file or edits_file(model)).is_file():
        raise CorpusprepError(f"there are no edits: {file} does not exist")
    return closing(Edits(file))
