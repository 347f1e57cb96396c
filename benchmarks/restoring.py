"""Word errors of the restorer beside the most frequent form and sacremoses' truecaser; the speller; and speed."""

import argparse
import json
import random
import re
import string
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from filters import columns
from sacremoses import MosesTruecaser
from timing import CORPUSPREP, cost_of, cpu_seconds

from corpusprep.gazetteer import Gazetteer, harvest
from corpusprep.normalize import clean, split_sentences
from corpusprep.normalize.folding import unaccented
from corpusprep.restore import Restorer, Speller, train_restorer

WORD = re.compile(r"[^\W\d_]+")
ADDRESS = re.compile(r"[@#]|http|www\.")


def teletype(text: str) -> str:
    return unaccented(re.sub("['’]", " ", text.upper()))


def sentences_of(texts: list[str], lang: str) -> list[str]:
    found = (sentence for text in texts for sentence in split_sentences(clean(text), lang, "weather"))
    return [sentence for sentence in dict.fromkeys(found) if not ADDRESS.search(sentence) and "ß" not in sentence]


def most_frequent_form(train: list[str]) -> Callable[[str], str]:
    forms = defaultdict(Counter)
    for word in (word for sentence in train for word in WORD.findall(sentence)[1:]):
        forms[teletype(word)][word] += 1
    return lambda text: opened(
        WORD.sub(lambda word: max(forms[word[0]], key=forms[word[0]].get, default=word[0].lower()), text)
    )


def truecaser(train: list[str]) -> Callable[[str], str]:
    moses = MosesTruecaser()
    moses.train([WORD.findall(sentence) for sentence in train])
    return lambda text: opened(moses.truecase(" ".join(WORD.findall(text.lower())), return_str=True))


def opened(text: str) -> str:
    return re.sub(r"^\W*\w", lambda start: start[0].upper(), text)


def word_errors(outputs: list[str], references: list[str]) -> float:
    pairs = [
        pair
        for a, b in zip(outputs, references, strict=True)
        for pair in zip(WORD.findall(a), WORD.findall(b), strict=False)
    ]
    return sum(a != b for a, b in pairs) / len(pairs)


def compare(name: str, lang: str, train: list[str], test: list[str], gazetteer: Gazetteer, scratch: Path) -> None:
    bare, figures = list(map(teletype, test)), {}
    for label, lines in (("trained on capitals", map(teletype, train)), ("corpusprep", train)):
        (scratch / f"train.{lang}").write_text("\n".join(lines), encoding="utf-8")
        restorer = train_restorer(scratch / f"train.{lang}", scratch / "restorer", gazetteer=gazetteer)
        figures[label] = word_errors(restorer.restore_many(bare, lang), test)
    restorer, every = Restorer(restorer.path), bare + list(map(teletype, train))
    restorer.restore("WARM UP", lang)
    seconds = cpu_seconds(partial(restorer.restore_many, every, lang))
    for label, peer in (("most frequent form", most_frequent_form), ("sacremoses", truecaser)):
        figures[label] = word_errors(list(map(peer(train), bare)), test)
    print(
        f"{name} {lang}, {len(test):,} sentences:",
        *(f"{label} {rate:.2%};" for label, rate in figures.items()),
        end=" ",
    )
    print(f"{len(every):,} restored at {len(every) / seconds:,.0f} a CPU second")


def slip(word: str, rng: random.Random) -> str:
    at, letter = rng.randrange(len(word) - 1), rng.choice(string.ascii_uppercase)
    head, tail = word[:at], word[at:]
    return head + rng.choice([tail[1:], letter + tail, letter + tail[1:], tail[1] + tail[0] + tail[2:]])


def spelling(lang: str, test: list[str], gazetteer: Gazetteer, scratch: Path) -> None:
    """One slip in a word of four letters or more. A slip that goes unnoticed counts as a wrong suggestion."""
    speller, rng, right = Speller(lang, scratch / f"train.{lang}", gazetteer), random.Random(0), []
    test = list(map(teletype, test))
    flagged = sum(len(speller.check(text)) for text in test) / sum(len(WORD.findall(text)) for text in test)
    for text in test * 5:
        if words := [word for word in WORD.finditer(text) if len(word[0]) > 3]:
            word = rng.choice(words)
            if (typed := slip(word[0], rng)) != word[0]:
                suspects = speller.check(text[: word.start()] + typed + text[word.end() :])
                right.append(any(found.start == word.start() and found.suggestions[0] == word[0] for found in suspects))
    print(f"spell {lang}: first suggestion right {sum(right) / len(right):.1%} of {len(right)}; flagged {flagged:.2%}")


def million_names(scratch: Path) -> None:
    rng = random.Random(0)
    syllables = [consonant + vowel for consonant in "bcdfglmnprstv" for vowel in "aeéiou"]
    with (scratch / "dump.txt").open("w", encoding="utf-8") as file:
        for number in range(1_000_000):
            name = "".join(rng.choices(syllables, k=4)).title() + rng.choice(["", " Lake", " Creek", "-sur-Mer"])
            file.write(f"{number}\t{name}\t{name}\t\t45.1\t-73.2" + "\t" * 13 + "\n")
    print("a million names:", cost_of(*CORPUSPREP, "gazetteer", "harvest", scratch / "dump.txt", "-o", scratch / "big"))
    print(
        f"opened, with a first search: {cpu_seconds(lambda: Gazetteer(scratch / 'big').find('near Babe Lake')):.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds gazetteer/, reference/ and mt/libreoffice-help/")
    parser.add_argument("--quick", action="store_true", help="leave out LibreOffice and the million names")
    args = parser.parse_args()
    files = (args.folder / "reference" / f"{name}.jsonl" for name in ("warnings", "forecasts"))
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    with tempfile.TemporaryDirectory() as name:
        gazetteer = harvest(args.folder / "gazetteer", (scratch := Path(name)) / "names")
        for lang in ("en", "fr"):
            train, test = (
                sentences_of([row[lang] for row in rows if (row["issued"] > "2017") == later], lang)
                for later in (False, True)
            )
            compare("warnings", lang, train, test, gazetteer, scratch)
            spelling(lang, test, gazetteer, scratch)
            if not args.quick:
                tables = (args.folder / "mt/libreoffice-help" / name for name in ("train.tsv.xz", "stream.tsv"))
                train, test = (sentences_of([row[0] for row in columns(table, lang)], lang) for table in tables)
                compare("LibreOffice", lang, train, sorted(set(test) - set(train)), gazetteer, scratch)
        if not args.quick:
            million_names(scratch)


if __name__ == "__main__":
    main()
