"""Apply a profile's rewrite rules (Gotti et al. 2014, 7.1)."""

import re
from collections.abc import Iterator

from corpusprep.normalize.folding import plain, unaccented
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.profiles import Profile, Rewrite

_GROUP = re.compile(r"\\(\d)|\\g<(\w+)>")


class Rewriter:
    """The rules of one language. They match the `plain` text, and their groups give back the text as written."""

    def __init__(self, lang: str, profile: Profile) -> None:
        rules = {rule.name: rule for rule in language_data(lang, profile).rewrites}.values()
        self._rules = [
            (rule, plain(rule.needs).split("|"), re.compile(re.sub("['’]", " ", unaccented(rule.find)), re.IGNORECASE))
            for rule in rules
        ]
        needs = {need for _, needs, _ in self._rules for need in needs}
        self._needed = re.compile("|".join(map(re.escape, sorted(needs)))) if needs else None

    def __call__(self, text: str) -> str:
        if self._needed:
            for _, _, rewritten in self.steps(text):
                text = rewritten
        return text

    def steps(self, text: str) -> Iterator[tuple[str, list[tuple[str, str]], str]]:
        """For each rule that applies: its name, what it replaced with what, and the text after it."""
        flat = plain(text)
        if not (self._needed and self._needed.search(flat)):
            return
        for rule, needs, pattern in self._rules:
            if any(map(flat.__contains__, needs)) and (matches := list(pattern.finditer(flat))):
                changes = [(text[match.start() : match.end()], _expand(rule, match, text)) for match in matches]
                pieces, position = [], 0
                for match, (_, new) in zip(matches, changes, strict=True):
                    pieces += (text[position : match.start()], new)
                    position = match.end()
                text = "".join(pieces) + text[position:]
                flat = plain(text)
                yield rule.name, changes, text


def _expand(rule: Rewrite, match: re.Match[str], text: str) -> str:
    def group(reference: re.Match[str]) -> str:
        name = reference[1] or reference[2]
        start, end = match.span(int(name) if name.isdigit() else name)
        return text[start:end]

    return _GROUP.sub(group, rule.replace)


rewriter = per_language(Rewriter)
