"""The command that translates."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from corpusprep.cli.printing import say
from corpusprep.cli.stages import InputFile
from corpusprep.errors import CorpusprepError

if TYPE_CHECKING:
    from corpusprep.mt import Translator

Answers = Callable[[list[str]], list[dict[str, Any]]]
MemorySize = Annotated[Literal["full", "small", "off"], Option("--memory", help="small: without pairs seen only once.")]
ForecastFloor = Annotated[int, Option(metavar="N", help="The memory has a forecast's pair if it is seen more often.")]
Prefer = Annotated[Literal["frequent", "recent"], Option(help="Which of the memory's wordings answers.")]
NearMatches = Annotated[bool, Option(help="Look for near matches, which also guide the phrase-based engine.")]
OverridesFile = Annotated[Path | None, Option(metavar="FILE", help="A table of pairs that win over the memory.")]
Token = Annotated[str | None, Option(envvar="CORPUSPREP_TOKEN", metavar="TEXT", help="The server's secret.")]

_BATCH = 2000


def translate(
    model: Annotated[
        Path | None, Argument(metavar="MODEL", help="A folder that train wrote; none with --server.")
    ] = None,
    file: InputFile = None,
    to: Annotated[str | None, Option(metavar="LANG", help="The target language.")] = None,
    form: Annotated[Literal["text", "mtcn", "json"], Option("--format", help="json tells of each sentence.")] = "text",
    size: MemorySize = "full",
    forecast_floor: ForecastFloor = 5,
    prefer: Prefer = "frequent",
    near_matches: NearMatches = True,
    overrides: OverridesFile = None,
    server: Annotated[str | None, Option(metavar="URL", help="Have a running server translate.")] = None,
    token: Token = None,
) -> None:
    """Translate text line for line, or a whole MTCN bulletin."""
    from corpusprep.formats.text_lines import text_lines

    answers: Answers
    if server:
        from corpusprep.mt.client import Client

        if file or overrides or (size, forecast_floor, prefer, near_matches) != ("full", 5, "frequent", True):
            raise CorpusprepError("a server has its own model and memory: with --server, name at most a file of text")
        client, file = Client(server, token), model
        answers, languages = partial(client.translations, to=to, mtcn=form == "mtcn"), client.languages()
    elif model:
        from corpusprep.mt import MemorySettings, Translator

        translator = Translator(
            model, memory=MemorySettings(size, forecast_floor, prefer, near_matches), overrides=overrides
        )
        answers, languages = partial(_answers, translator, to, form), (translator.model.direction(to).src,) * 2
    else:
        raise CorpusprepError("name a model, or a server with --server")
    _print(_batches(text_lines(file, languages), file is None and sys.stdin.isatty()), answers, form)


def _answers(translator: "Translator", to: str | None, form: str, texts: list[str]) -> list[dict[str, Any]]:
    from corpusprep.mt.layout import Layout

    return [found.as_json(form == "mtcn") for found in translator.translations(map(Layout.of, texts), to)]


def _batches(lines: Iterator[str], is_typed: bool) -> Iterator[list[str]]:
    """Lists of lines, or else all the text as one, if it is a bulletin."""
    from corpusprep.formats.mtcn import is_mtcn

    batch = list(islice(lines, 1 if is_typed else _BATCH))
    if is_mtcn("\n".join(batch[:20])):
        batch = ["\n".join(chain(batch, lines))]
    while batch:
        yield batch
        batch = list(islice(lines, 1 if is_typed else _BATCH))


def _print(batches: Iterator[list[str]], answers: Answers, form: str) -> None:
    """The translations, and a warning for each value that could not be placed."""
    for number, answer in enumerate(chain.from_iterable(map(answers, batches)), 1):
        print(json.dumps(answer, ensure_ascii=False) if form == "json" else answer[form])
        for sentence in answer["sentences"] if form != "json" else ():
            if values := [flag["text"] for flag in sentence["warnings"] if flag["kind"] == "value"]:
                say(f"line {number}: check the value {', '.join(values)} in: {sentence['text'][:200]}")
