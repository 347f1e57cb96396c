"""Apply a profile's rewrite rules (Gotti et al. 2014, 7.1)."""

import re
from collections.abc import Iterator

from corpusprep.errors import CorpusprepError
from corpusprep.normalize.folding import plain, unaccented
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.normalize.splicing import spliced
from corpusprep.profiles import Profile, Rewrite

_GROUP = re.compile(r"\\(\d)|\\g<(\w+)>")


class Rewriter:
    """The rules of one language. They match the `plain` text, and their groups give back the text as written."""

    def __init__(self, lang: str, profile: Profile) -> None:
        rules = {rule.name: rule for rule in language_data(lang, profile).rewrites}.values()
        self._rules = [(rule, plain(rule.needs).split("|"), _pattern(rule)) for rule in rules]
        needs = {need for _, needs, _ in self._rules for need in needs}
        self._needed = re.compile("|".join(map(re.escape, sorted(needs))))
        self.has_rules = bool(rules)
        for rule, own_needs, pattern in self._rules:
            before, after = rule.example
            result = (
                _apply(rule, pattern, before, plain(before))[0]
                if any(map(plain(before).__contains__, own_needs))
                else before
            )
            if result != after:
                raise CorpusprepError(
                    f"{profile.name}: the rule {rule.name!r} gives {result!r} for its example, not {after!r}"
                )

    def __call__(self, text: str) -> str:
        if self.has_rules:
            for _, _, rewritten in self.steps(text):
                text = rewritten
        return text

    def steps(self, text: str) -> Iterator[tuple[str, list[tuple[str, str]], str]]:
        """For each rule that applies: its name, what it replaced with what, and the text after it."""
        flat = plain(text)
        if not self._needed.search(flat):
            return
        for rule, needs, pattern in self._rules:
            if any(map(flat.__contains__, needs)) and pattern.search(flat):
                text, changes = _apply(rule, pattern, text, flat)
                flat = plain(text)
                yield rule.name, changes, text


def _pattern(rule: Rewrite) -> re.Pattern[str]:
    return re.compile(re.sub("['’]", " ", unaccented(rule.find)), re.IGNORECASE)


def _apply(rule: Rewrite, pattern: re.Pattern[str], text: str, flat: str) -> tuple[str, list[tuple[str, str]]]:
    def expanded(match: re.Match[str]) -> str:
        def group(reference: re.Match[str]) -> str:
            name = reference[1] or reference[2]
            return text[slice(*match.span(int(name) if name.isdigit() else name))]

        return _GROUP.sub(group, rule.replace)

    edits = [(*match.span(), expanded(match)) for match in pattern.finditer(flat)]
    return spliced(text, edits), [(text[start:end], new) for start, end, new in edits]


rewriter = per_language(Rewriter)
