"""One stage alone: `align`, `normalize` and `repair`."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpusprep.errors import CorpusprepError
from corpusprep.formats.alignments import AlignmentFormat, write_alignment

InputFile = Annotated[Path | None, Argument(metavar="[FILE]", help="By default, standard input.", show_default=False)]
Lang = Annotated[str, Option("--lang", "-l", metavar="LANG", help="The text's language.")]
ProfileName = Annotated[str, Option(metavar="NAME|FILE", help="general, weather or a TOML file.")]


class Step(StrEnum):
    """How far `normalize` goes."""

    CLEAN = "clean"
    SENTENCES = "sentences"
    TOKENIZE = "tokenize"
    SERIALIZE = "serialize"


def normalize(
    lang: Lang,
    file: InputFile = None,
    profile: ProfileName = "general",
    step: Annotated[Step, Option(help="What to print. Sentences come with tabs between them.")] = Step.SERIALIZE,
    explain: Annotated[bool, Option("--explain", help="Under each line, say which rule changed what.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the serialized text and its values as JSON Lines.")] = False,
) -> None:
    """Clean, tokenize and serialize text, line for line."""
    from corpusprep import normalize as library
    from corpusprep.formats.text_lines import text_lines
    from corpusprep.normalize.cleaning import clean_line
    from corpusprep.profiles import load_profile

    rules = load_profile(profile)
    steps: dict[Step, Callable[[str], str]] = {
        Step.CLEAN: str,
        Step.SENTENCES: lambda text: "\t".join(library.split_sentences(text, lang, rules)),
        Step.TOKENIZE: lambda text: " ".join(library.tokenize(text, lang, rules)),
        Step.SERIALIZE: lambda text: library.serialize(text, lang, rules).text,
    }
    for line in text_lines(file, (lang, lang)):
        if as_json:
            result = library.serialize(clean_line(line), lang, rules)
            values = [
                {key: getattr(value, key) for key in ("kind", "meaning", "unit", "written")} for value in result.values
            ]
            print(json.dumps({"text": result.text, "values": values}, ensure_ascii=False))
        else:
            print(steps[step](clean_line(line)))
        for change in library.explain(line, lang, rules) if explain else ():
            print(f"  {change.rule}: {change.before!r} -> {change.after!r}")


def repair(
    lang: Lang,
    file: InputFile = None,
    profile: ProfileName = "weather",
    word: Annotated[
        list[str] | None, Option(metavar="WORD", help="A name that the lexicon lacks. Can be repeated.")
    ] = None,
) -> None:
    """Undo FIN→END, or another profile's damage, in text that is known to have it."""
    from corpusprep.formats.text_lines import text_lines
    from corpusprep.normalize.repairing import repairer
    from corpusprep.profiles import load_profile, with_settings

    restore = repairer(lang, with_settings(load_profile(profile), {"repair": {"words": word or []}}))
    for line in text_lines(file, (lang, lang)):
        print(restore(line))


def align(
    src_file: Annotated[Path, Argument(metavar="SRC", help="A sentence a line. A blank line is a paragraph break.")],
    tgt_file: Annotated[Path, Argument(metavar="TGT", help="Its translation.")],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
    format: Annotated[
        AlignmentFormat | None, Option("--format", "-f", help="By default, by the output's suffix, or beads.")
    ] = None,
    src: Annotated[str | None, Option(metavar="LANG", help="With --tgt, lets values count by their meaning.")] = None,
    tgt: Annotated[str | None, Option(metavar="LANG", help="The target language.")] = None,
    dictionary: Annotated[Path | None, Option(metavar="FILE", help="A table of words and their translations.")] = None,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="P", help="Write only beads with at least this score.")
    ] = 0,
) -> None:
    """Align the sentences of two files. Beads are line numbers from 0: source, a tab, target."""
    from corpusprep.align.lines import align_lines
    from corpusprep.formats.scratch import new_file
    from corpusprep.formats.text_lines import text_lines

    if bool(src) != bool(tgt):
        raise CorpusprepError("give both --src and --tgt, or neither")
    format = format or next(
        (name for name in AlignmentFormat if output and output.suffix == f".{name}"), AlignmentFormat.BEADS
    )
    if format is AlignmentFormat.PARQUET and not output:
        raise CorpusprepError("Parquet needs a file: give --output")
    if output and output.resolve() in (src_file.resolve(), tgt_file.resolve()):
        raise CorpusprepError(f"{output} is an input: name a new file")
    languages, entries = (src or "en", tgt or "fr"), []
    if dictionary:
        from corpusprep.build.user_files import read_dictionary
        from corpusprep.profiles import load_profile

        entries = read_dictionary(dictionary, languages, load_profile())
    lines = list(text_lines(src_file, languages)), list(text_lines(tgt_file, languages))
    beads = align_lines(*lines, languages=languages if src else None, dictionary=entries)
    with new_file(output) if output else nullcontext() as file:
        write_alignment([bead for bead in beads if bead.score >= min_score], lines, format, file)
