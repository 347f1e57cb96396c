"""Say which rule changed what."""

from dataclasses import dataclass

from corpusprep.normalize.cleaning import clean
from corpusprep.normalize.rewriting import rewriter
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.serialization import serialize
from corpusprep.normalize.values import PLACEHOLDERS
from corpusprep.profiles import ProfileLike


@dataclass(frozen=True)
class Change:
    """One thing that a rule did."""

    rule: str
    before: str
    after: str


def explain(text: str, lang: str, profile: ProfileLike = "general") -> list[Change]:
    """The steps from a text to its cleaned and serialized form.

    >>> for change in explain("Minus 7 in P.E.I. today", "en", "weather"):
    ...     print(f"{change.rule}: {change.before} -> {change.after}")
    rewrite prince-edward-island: P.E.I. -> Prince Edward Island
    value: Minus 7 -> __NUM__ = -7
    standardize: Minus 7 in Prince Edward Island today -> __NUM__ IN PRINCE EDWARD ISLAND TODAY
    """
    cleaned = clean(text)
    changes = [Change("clean", text, cleaned)]
    rewritten = cleaned
    for name, replacements, rewritten in rewriter(lang, profile).steps(cleaned):  # noqa: B007
        changes += [Change(f"rewrite {name}", *replacement) for replacement in replacements]
    rewritten = " ".join(rewritten.split())
    for _, end, value, stop, symbol in scanner(lang, profile).find(rewritten):
        reading = f"{PLACEHOLDERS[value.kind]} = {value.meaning} {value.unit or ''}".rstrip()
        changes.append(Change("value" if value.certain else "uncertain value", value.written, reading))
        if symbol:
            changes.append(Change("unit", rewritten[end:stop].strip(), symbol))
    changes.append(Change("standardize", rewritten, serialize(cleaned, lang, profile).text))
    return [change for change in changes if change.before != change.after]
