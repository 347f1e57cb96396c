"""The commands for names and proper text: `gazetteer`, `train-restorer`, `restore` and `spell`."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from corpusprep.cli.printing import say, table
from corpusprep.cli.stages import InputFile, Lang, ProfileName
from corpusprep.errors import CorpusprepError

GazetteerFile = Annotated[Path | None, Option("--gazetteer", metavar="FILE", help="Names, from `gazetteer harvest`.")]
Src = Annotated[str, Option(metavar="LANG", help="The first language.")]
Tgt = Annotated[str, Option(metavar="LANG", help="The second language.")]

gazetteer = Typer(help="Harvest names, and look them up.", no_args_is_help=True, rich_markup_mode=None)


@gazetteer.command(no_args_is_help=True)
def harvest(
    sources: Annotated[list[str], Argument(metavar="SOURCE...", help="Files, folders, corpora and SPARQL endpoints.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The Parquet file to write.")],
    src: Src = "en",
    tgt: Tgt = "fr",
    add: Annotated[list[Path] | None, Option(metavar="FILE", help="A list of names to add. Can be repeated.")] = None,
    remove: Annotated[list[Path] | None, Option(metavar="FILE", help="A list of names to remove.")] = None,
    query: Annotated[str | None, Option(metavar="dbpedia|wikidata|FILE", help="What to ask an endpoint.")] = None,
) -> None:
    """Merge lists of names and cased text into a gazetteer."""
    from corpusprep import gazetteer as library

    names = library.harvest(sources, output, src=src, tgt=tgt, add=add or (), remove=remove or (), query=query)
    counts = names.table["sources"].combine_chunks().flatten().value_counts().to_pylist()
    say(table(["source", "names"], [[row["values"], row["counts"]] for row in counts]))
    say(f"\nWrote {len(names):,} names to {output}.")


@gazetteer.command(no_args_is_help=True)
def lookup(
    file: Annotated[Path, Argument(metavar="FILE", help="A gazetteer.")],
    names: Annotated[list[str], Argument(metavar="NAME...", help="Names in any case, with or without accents.")],
) -> None:
    """Find each name, or else the nearest ones."""
    from corpusprep.gazetteer import Gazetteer

    known, rows = Gazetteer(file), []
    for name in names:
        exact = known.lookup(name)
        rows += [
            [
                name,
                "exact" if exact else "near",
                entry.name,
                entry.lang or "",
                entry.twin or "",
                ", ".join(entry.sources),
            ]
            for entry in exact or known.near(name)
        ] or [[name, "none", "", "", "", ""]]
    print(table(["asked", "match", "name", "lang", "twin", "sources"], rows))


def train_restorer(
    texts: Annotated[list[Path], Argument(metavar="CORPUS...", help="Corpora, splits, or files of cased text.")],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    names: GazetteerFile = None,
    src: Src = "en",
    tgt: Tgt = "fr",
    profile: ProfileName = "weather",
) -> None:
    """Learn to restore accents, case and typography."""
    from corpusprep import restore as library

    restorer = library.train_restorer(texts, output, gazetteer=names, languages=(src, tgt), profile=profile)
    say(f"Wrote a restorer for {' and '.join(restorer.languages)} to {output}.")


def restore(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder that train-restorer wrote.")],
    lang: Lang,
    file: InputFile = None,
) -> None:
    """Turn teletype text into proper text, line for line."""
    from corpusprep.formats.text_lines import text_lines
    from corpusprep.restore import Restorer

    restorer, lines = Restorer(folder), text_lines(file, (lang, lang))
    while batch := list(islice(lines, 1 if file is None and sys.stdin.isatty() else 2000)):
        print(restorer.restore("\n".join(batch), lang))


def spell(
    lang: Lang,
    file: Annotated[Path | None, Argument(metavar="[FILE|CORPUS]", help="By default, standard input.")] = None,
    corpus: Annotated[
        list[Path] | None, Option("--corpus", metavar="CORPUS", help="Text whose words are right.")
    ] = None,
    names: GazetteerFile = None,
    fix: Annotated[
        bool, Option("--fix", help="Print the text with the first suggestions, and list each change.")
    ] = False,
) -> None:
    """Report suspect words with suggestions: where each stands, or for a corpus how often."""
    from corpusprep.formats.text_lines import text_lines
    from corpusprep.restore.spelling import Speller, tally
    from corpusprep.restore.texts import distinct_sentences, is_corpus

    if file and is_corpus(file):
        if fix:
            raise CorpusprepError("--fix takes text: a corpus keeps what its authors wrote")
        speller = Speller(lang, [file, *(corpus or ())], names)
        if not (sentences := distinct_sentences(file, (lang, lang), "weather").get(speller.lang)):
            raise CorpusprepError(f"{file} has no text in {lang}")
        for suspect, count, sentence in tally(speller, sentences):
            print(count, suspect.word, ", ".join(suspect.suggestions), sentence, sep="\t")
        return
    speller = Speller(lang, corpus or (), names)
    for number, line in enumerate(text_lines(file, (lang, lang)), 1):
        fixed, suspects = speller.fix(line)
        for start, _, word, suggestions in suspects:
            if fix:
                say(f"{number}:{start + 1}\t{word} -> {suggestions[0]}")
            else:
                print(f"{number}:{start + 1}", word, ", ".join(suggestions), sep="\t")
        if fix:
            print(fixed)
