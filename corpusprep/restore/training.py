"""Learn a restorer from whatever cased text a corpus has."""

import itertools
import json
import os
import shutil
from collections import Counter
from pathlib import Path

from corpusprep.corpus.folders import new_folder
from corpusprep.gazetteer import Gazetteer
from corpusprep.gazetteer.lookup import opened
from corpusprep.ngram import train_ngrams
from corpusprep.profiles import ProfileLike, load_profile
from corpusprep.restore.restorer import RESTORER, Restorer
from corpusprep.restore.texts import Texts, distinct_sentences
from corpusprep.restore.true_casing import TrueCasing
from corpusprep.restore.words import CLASSES, NAME, NUMBER, bare, class_of, names_among, split_tokens

_FEWEST = 3  # a token that is rarer stands in the language model as its class


def train_restorer(
    texts: Texts,
    output: str | os.PathLike[str],
    *,
    gazetteer: str | os.PathLike[str] | Gazetteer | None = None,
    languages: tuple[str, str] = ("en", "fr"),
    profile: ProfileLike = "weather",
) -> Restorer:
    """Write a restorer folder from corpora or text files, and open it. `languages` are those of the text files.

    Text in capitals teaches only hyphens; the word list and the gazetteer do the rest.
    """
    profile = load_profile(profile)
    names = opened(gazetteer)
    with new_folder(Path(output), RESTORER) as (folder, _):
        by_language = distinct_sentences(texts, languages, profile)
        for lang, sentences in by_language.items():
            _train(sentences, lang, names, folder / "languages" / lang)
        if names:
            shutil.copyfile(names.path, folder / "gazetteer.parquet")
        RESTORER.describe(
            folder, {"languages": list(by_language), "gazetteer": bool(names), "settings": profile.settings()}
        )
    return Restorer(output)


def _train(sentences: list[str], lang: str, gazetteer: Gazetteer | None, folder: Path) -> None:
    samples = Path(__file__).parent / "samples" / f"{lang}.txt"  # a few sentences, so that there is always some context
    sentences = sentences + (samples.read_text(encoding="utf-8").splitlines() if samples.exists() else [])
    tokenized = [split_tokens(text)[0] for text in sentences if not text.isupper()]
    casing = TrueCasing(tokenized, lang, gazetteer)
    for tokens in tokenized:
        _with_names_whole(tokens, lang, gazetteer)
        casing.lower_needless_capitals(tokens)
    counts = Counter(token for tokens in tokenized for token in tokens)
    stand_ins = {token: _stand_in(token, count) for token, count in counts.items()}
    train_ngrams(([stand_ins[token] for token in tokens] for tokens in tokenized), 5, CLASSES).save(folder / "ngrams")
    spellings = {token: count for token, count in counts.items() if stand_ins[token] != NUMBER}
    learnt = {"counts": spellings, "joints": _joints(sentences), "openers": casing.openers}
    (folder / "spellings.json").write_text(json.dumps(learnt), encoding="ascii")


def _stand_in(token: str, count: int) -> str:
    if " " in token:
        return NAME
    return token if count >= _FEWEST and class_of(token) != NUMBER else class_of(token)


def _with_names_whole(tokens: list[str], lang: str, gazetteer: Gazetteer | None) -> None:
    """Make one token of each name of several words that is spelt as the gazetteer has it."""
    found = names_among(tokens, gazetteer, lang) if gazetteer else []
    floor, whole = 0, []
    for start, end, entry in sorted(found, key=lambda name: (name[0], -name[1])):
        if start >= floor and "".join(tokens[start:end]) == "".join(split_tokens(entry.name)[0]):
            whole.append((start, floor := end, entry.name))
    for start, end, name in reversed(whole):
        tokens[start:end] = [name if " " in name else name + " "]


def _joints(sentences: list[str]) -> dict[str, str]:
    """The pairs of words that nearly always have a hyphen or an apostrophe between them."""
    counts: Counter[tuple[str, str]] = Counter()
    for tokens, gaps in map(split_tokens, sentences):
        for index, (left, right) in enumerate(itertools.pairwise(tokens), 1):
            joint = gaps[index].replace("’", "'")
            if right == "-" and not joint and index + 1 < len(tokens) and not gaps[index + 1]:
                joint, right = "-", tokens[index + 1]
            if left.isalpha() and right.isalpha():
                counts[bare(f"{left} {right}"), joint] += 1
    return {
        pair: joint
        for (pair, joint), count in counts.items()
        if joint in ("-", "'") and count >= 2 + 9 * counts[pair, " "]
    }
