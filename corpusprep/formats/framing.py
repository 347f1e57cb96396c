"""Find each bulletin of a concatenated archive, whatever its framing (Gotti et al. 2014, 4.3.2).

The one sure mark of a bulletin is its WMO abbreviated heading, `TTAAii CCCC YYGGgg [BBB]`, alone on a line.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corpusprep.formats.limits import check_length

_HEADING = re.compile(
    r"\n[ \t]{0,9}+(?:ZCZC[ \d]{0,7}|\d{3,5} )?"
    r"([A-Z]{4})(\d\d) {1,3}([A-Z]{4}) {1,3}([0-3]\d[0-2]\d[0-5]\d)Z?(?: {1,3}([A-Z]{3}))?[ \t]*+(?=\n)",
    re.IGNORECASE,
)
_LINE_END = re.compile("\r{1,3}\n?")
_END_OF_TEXT = "\x1e"  # stands for the line break that ETX implies, so that line numbers stay true
_ENDING = re.compile(
    r"\n[ \t]*+(?:(?P<word>END|FIN)(?P<initials> ?/[^\n]{0,40}| OF (?:MESSAGE|BULLETIN)\.?)?=?"
    r"|\${3,}\^*|NNNN)[ \t]*+(?=\n)",
    re.IGNORECASE,
)
_FRAME_LINE = re.compile(r"[ \t]*+(?:ZCZC[ \d]*|\d{3,5}|\$\$++\^*|NNNN|=|(?i:END|FIN)(?: ?/.*)?)?[ \t]*+")
_FULL_LINE = 55


class Heading(NamedTuple):
    """`WWCN11 CWVR 221255 AAA`, in parts."""

    product: str
    number: str
    office: str
    time: str
    amendment: str

    def __str__(self) -> str:
        return f"{self.product}{self.number} {self.office} {self.time} {self.amendment}".rstrip()


class Bulletin(NamedTuple):
    """A bulletin's text without its framing. With no heading, it is text that belongs to no bulletin."""

    line: int
    heading: Heading | None
    body: str
    sign_off: str = ""


def has_heading(text: str) -> bool:
    """Whether a bulletin starts anywhere in the text."""
    return bool(_HEADING.search(_unframed(f"\n{text}\n")))


def bulletins(blocks: Iterable[str]) -> Iterator[Bulletin]:
    """
    >>> archive = "001\\r\\r\\nFPCN11 CWUL 011000\\r\\r\\nSNOW.\\r\\r\\nEND\\x03FPCN71 CWUL 011000\\nNEIGE."
    >>> [bulletin.body for bulletin in bulletins([archive])]
    ['SNOW.', 'NEIGE.']
    """
    heading, line, parts, rest = None, 0, list[str](), "\n"
    for block in _ending_with_newline(blocks):
        text = rest + block
        end = max(text.rfind("\n"), text.rfind("\r", 0, len(text.rstrip("\r"))))  # CR CR LF must not be cut in two
        text, rest = _unframed(text[:end] + "\n"), "\n" + text[end + 1 :]
        position = 0
        for match in _HEADING.finditer(text):
            body = "".join([*parts, text[position : match.start()]])
            yield from _parts(line, heading, body)
            line += body.count("\n") - body.count(_END_OF_TEXT) + 1
            heading, parts, position = Heading(*map(str.upper, match.groups(""))), [], match.end()
        parts.append(text[position:-1])
        check_length(sum(map(len, parts)) + len(rest), f"the text from line {max(line, 1)} to the next bulletin")
    yield from _parts(line, heading, "".join(parts))


def _ending_with_newline(blocks: Iterable[str]) -> Iterator[str]:
    yield from blocks
    yield "\n"


def _unframed(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n") if "\r\r\r" not in text else text  # the usual ending, more quickly
    if "\r" in text:
        text = _LINE_END.sub("\n", text)
    for control in "\x01\x02\0\x1a\x1e":
        text = text.replace(control, "\x03" if control == "\x01" else "")
    return text.replace("\x03", f"{_END_OF_TEXT}\n")


def _parts(line: int, heading: Heading | None, text: str) -> Iterator[Bulletin]:
    """The bulletin that the text starts with, and anything after its end that is not framing."""
    rest = text
    if heading:
        body, _, rest = text.partition(_END_OF_TEXT)
        body, sign_off, after = _until_sign_off(body + "\n")
        rest = after + rest
        yield Bulletin(line, heading, body, sign_off)
    lines = rest.replace(_END_OF_TEXT, "").split("\n")
    if stray := "\n".join(line for line in lines if line and not _FRAME_LINE.fullmatch(line)):
        yield Bulletin(max(line, 1), None, stray)


def _until_sign_off(text: str) -> tuple[str, str, str]:
    for ending in _ENDING.finditer(text):
        previous = text[text.rfind("\n", 0, ending.start()) + 1 : ending.start()].strip()
        following = text[ending.end() + 1 : text.find("\n", ending.end() + 1)]
        closed = not previous or previous[-1] in ".!?"
        if ending["word"]:  # it may be only a word that a wrap left alone on its line
            framed = _FRAME_LINE.fullmatch(following)
            wrapped = not closed and (len(previous) >= _FULL_LINE or _ENDING.search(text, ending.end()))
            is_signed = ending["initials"] and (closed or (framed and " " not in ending["initials"].strip()))
            if not (is_signed or (framed and not wrapped and not ending["initials"])):
                continue
        return text[: ending.start()].strip(), (ending["word"] or "").upper(), text[ending.end() :]
    # With no sign-off, the next bulletin's sequence number may follow the text.
    body, _, last = text.rstrip().rpartition("\n")
    is_framing = _FRAME_LINE.fullmatch(last) and not last.strip().isalpha() and body.rstrip(" ")[-1:] in "\n.!?"
    return (body if is_framing else text).strip(), "", ""
