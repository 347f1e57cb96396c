"""How close translations are to their references."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER
from sacrebleu.significance import PairedTest

from corpusprep.errors import CorpusprepError


class Scores(NamedTuple):
    """All in percent. WER and SER count the words of BLEU's tokenizer."""

    bleu: float
    chrf: float
    ter: float
    wer: float
    ser: float
    #: sacrebleu's signature of `bleu`, `chrf` and `ter`.
    signature: dict[str, str]


def score(translations: Sequence[str], references: Sequence[str], lowercase: bool = False) -> Scores:
    """
    >>> scores = score(["Il neige ce soir.", "Il pleut."], ["Il neige ce soir.", "Il vente."])
    >>> scores.wer, scores.ser
    (12.5, 50.0)
    """
    _check(references, translations)
    metrics = _metrics(lowercase)
    bleu, chrf, ter = (metric.corpus_score(translations, [references]).score for metric in metrics.values())
    tokenize = BLEU().tokenizer
    ours, theirs = (
        [tokenize(text.lower() if lowercase else text).split() for text in texts]
        for texts in (translations, references)
    )
    edits = list(map(Levenshtein.distance, ours, theirs))
    wer, ser = 100 * sum(edits) / max(sum(map(len, theirs)), 1), 100 * sum(map(bool, edits)) / len(edits)
    return Scores(bleu, chrf, ter, wer, ser, {name: str(metric.get_signature()) for name, metric in metrics.items()})


def bleu(translations: Sequence[str], references: Sequence[str], lowercase: bool = False) -> float:
    """BLEU alone, which takes a small part of the time of `score`."""
    _check(references, translations)
    return float(_metrics(lowercase)["bleu"].corpus_score(translations, [references]).score)


def paired_bootstrap(
    baseline: Sequence[str],
    system: Sequence[str],
    references: Sequence[str],
    lowercase: bool = False,
    metrics: Sequence[str] = ("bleu", "chrf", "ter"),
) -> dict[str, float]:
    """For each metric, the p-value of the difference between two systems (Koehn 2004), from 1,000 seeded samples."""
    _check(references, baseline, system)
    chosen = {name: _metrics(lowercase)[name] for name in metrics}
    _, results = PairedTest([("baseline", baseline), ("system", system)], chosen, [references], "bs")()
    del results["System"]
    # sacrebleu takes no difference at all for a significant one.
    return {
        name: 1.0 if first.score == second.score else second.p_value  # type: ignore[union-attr, misc]
        for name, (first, second) in zip(chosen, results.values(), strict=True)
    }


def _metrics(lowercase: bool) -> dict[str, Metric]:
    return {"bleu": BLEU(lowercase=lowercase, force=True), "chrf": CHRF(lowercase=lowercase), "ter": TER()}


def _check(references: Sequence[str], *systems: Sequence[str]) -> None:
    if not references:
        raise CorpusprepError("there is nothing to score")
    for translations in systems:
        if len(translations) != len(references):
            raise CorpusprepError(f"there are {len(translations):,} translations of {len(references):,} segments")
