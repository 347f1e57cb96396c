"""An invented bitext with a small grammar. French puts its adjectives after the noun, and rain before snow."""

import random

from corpusprep import build_bitext

NOUNS = {"wind": "vent", "fog": "brouillard", "frost": "gel", "front": "front", "storm": "orage", "sky": "ciel"}
ADJECTIVES = {"strong": "fort", "light": "léger", "cold": "froid", "dense": "épais", "brief": "bref", "dry": "sec"}
VERBS = {"will reach": "atteindra", "will cross": "traversera", "will leave": "quittera", "will hit": "frappera"}
PLACES = {"the coast": "la côte", "the valley": "la vallée", "the town": "la ville", "Gander": "Gander"}
DAYS = {"Monday": "lundi", "Tuesday": "mardi", "Friday": "vendredi", "Sunday": "dimanche"}


def pair(rng):
    noun, adjective, verb, place, day = (
        rng.choice(list(words.items())) for words in (NOUNS, ADJECTIVES, VERBS, PLACES, DAYS)
    )
    a, b = sorted(rng.sample(range(2, 90), 2))
    subject = rng.choice([(noun[0], noun[1]), (f"{adjective[0]} {noun[0]}", f"{noun[1]} {adjective[1]}")])
    opening = f"A {subject[0]} {verb[0]} {place[0]}", f"Un {subject[1]} {verb[1]} {place[1]}"
    ending = rng.choice(
        [
            ("", ""),
            (f" on {day[0]}", f" {day[1]}"),
            (f" with {a} cm of snow and {b} mm of rain", f" avec {b} mm de pluie et {a} cm de neige"),
            (f" with {a} to {b} cm of snow", f" avec {a} à {b} cm de neige"),
            (f" at {a % 11 + 1}:30 p.m.", f" à {a % 11 + 13} h 30"),
            (f" within {a} hours", f" d'ici {a} heures"),
        ]
    )
    return (opening[0] + ending[0]).rstrip(".") + ".", opening[1] + ending[1] + "."


def pairs(count, seed=0):
    rng = random.Random(seed)
    return [pair(rng) for _ in range(count)]


def corpus_of(rows, folder, header="en\tfr", **options):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rows.tsv").write_text("\n".join([header, *map("\t".join, rows)]), encoding="utf-8")
    return build_bitext(folder / "rows.tsv", folder / "corpus", jobs=1, **options)
