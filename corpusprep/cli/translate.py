"""The command that translates."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from corpusprep.cli.printing import say
from corpusprep.cli.stages import InputFile

MemorySize = Annotated[Literal["full", "small", "off"], Option("--memory", help="small: without pairs seen only once.")]
ForecastFloor = Annotated[int, Option(metavar="N", help="The memory has a forecast's pair if it is seen more often.")]
Prefer = Annotated[Literal["frequent", "recent"], Option(help="Which of the memory's wordings answers.")]
NearMatches = Annotated[bool, Option(help="Look for near matches, which also guide the phrase-based engine.")]
OverridesFile = Annotated[Path | None, Option(metavar="FILE", help="A table of pairs that win over the memory.")]

_BATCH = 2000


def translate(
    model: Annotated[Path, Argument(metavar="MODEL", help="A folder that train wrote.")],
    file: InputFile = None,
    to: Annotated[str | None, Option(metavar="LANG", help="The target language.")] = None,
    form: Annotated[Literal["text", "mtcn", "json"], Option("--format", help="json tells of each sentence.")] = "text",
    size: MemorySize = "full",
    forecast_floor: ForecastFloor = 5,
    prefer: Prefer = "frequent",
    near_matches: NearMatches = True,
    overrides: OverridesFile = None,
) -> None:
    """Translate text line for line, or a whole MTCN bulletin."""
    from corpusprep.formats.text_lines import text_lines
    from corpusprep.mt import MemorySettings, Translator
    from corpusprep.mt.layout import Layout

    settings = MemorySettings(size, forecast_floor, prefer, near_matches)
    translator = Translator(model, memory=settings, overrides=overrides)
    source = translator.model.direction(to).src

    def answers(texts: list[str]) -> list[dict[str, Any]]:
        return [found.as_json(form == "mtcn") for found in translator.translations(map(Layout.of, texts), to)]

    _print(_batches(text_lines(file, (source, source)), file is None and sys.stdin.isatty()), answers, form)


def _batches(lines: Iterator[str], is_typed: bool) -> Iterator[list[str]]:
    """Lists of lines, or else all the text as one, if it is a bulletin."""
    from corpusprep.formats.mtcn import is_mtcn

    batch = list(islice(lines, 1 if is_typed else _BATCH))
    if is_mtcn("\n".join(batch[:20])):
        batch = ["\n".join(chain(batch, lines))]
    while batch:
        yield batch
        batch = list(islice(lines, 1 if is_typed else _BATCH))


def _print(batches: Iterator[list[str]], answers: Callable[[list[str]], list[dict[str, Any]]], form: str) -> None:
    """The translations, and a warning for each value that could not be placed."""
    for number, answer in enumerate(chain.from_iterable(map(answers, batches)), 1):
        print(json.dumps(answer, ensure_ascii=False) if form == "json" else answer[form])
        for sentence in answer["sentences"] if form != "json" else ():
            if values := [flag["text"] for flag in sentence["warnings"] if flag["kind"] == "value"]:
                say(f"line {number}: check the value {', '.join(values)} in: {sentence['text'][:200]}")
