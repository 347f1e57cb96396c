"""Bulletins in e-mail: an mbox, or one message as in a Maildir or an .eml file (Gotti et al. 2014, 4.3.3)."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial

from corpusprep.formats.bulletin import bulletin_records
from corpusprep.formats.dates import utc
from corpusprep.formats.encodings import encoding_of
from corpusprep.formats.framing import has_heading
from corpusprep.formats.limits import LONGEST_TEXT, cause_of, check_length
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Notice, Record, Skipped
from corpusprep.formats.source import Source

_SEPARATOR = re.compile(rb"From \S+ +\w{3},? .*\d\d:\d\d")
_HEADERS = re.compile(r"(?:From \S.*\n)?(?:[!-9;-~]{1,76}:.*\n(?:[ \t].*\n)*+)++")
_MAIL_HEADER = re.compile(r"^(?:From|To|Subject|Date|Received|Message-ID|MIME-Version|Return-Path):", re.I | re.M)
_HEADERS_READ = 10_000  # characters


def is_mail(head: str) -> bool:
    """Whether the text starts with the headers of a message."""
    headers = _HEADERS.match(re.sub("\r\n?", "\n", head.lstrip()[:_HEADERS_READ]))
    return bool(headers and len(_MAIL_HEADER.findall(headers[0])) >= (1 if head.startswith("From ") else 2))


def read_mail(source: Source) -> Iterator[Record]:
    """The bulletins in the body and the attachments of each message."""
    for number, data in enumerate(_messages(source), 1):
        place = f"message {number}"
        try:
            records = list(_records(source, message_from_bytes(data)))
        except RecursionError as error:
            records = [Skipped("", Level.DOCUMENT, Reason.MALFORMED, cause_of(error))]
        yield from (record if isinstance(record, Notice) else record._replace(place=place) for record in records)


def _records(source: Source, message: Message) -> Iterator[Record]:
    sent = None
    with suppress(ValueError, OverflowError):
        sent = utc(parsedate_to_datetime(str(message["Date"])))
    payloads = [part.get_payload(decode=True) for part in message.walk() if part.get_content_type() != "text/html"]
    texts = [
        payload.decode("ascii" if payload.isascii() else encoding_of(payload, source.languages), "replace")
        for payload in payloads
        if isinstance(payload, bytes)
    ]
    found = list(filter(has_heading, texts))
    if not found:
        detail = f"no bulletin in the message {str(message['Subject'])!r}"
        yield Skipped("", Level.DOCUMENT, Reason.NO_TEXT, detail, next(iter(texts), None))
    for text in found:
        for record in bulletin_records(source, [text.replace("\n>From ", "\nFrom ")], sent):
            if isinstance(record, Skipped) and record.reason is Reason.MALFORMED:  # a greeting or a signature
                record = record._replace(reason=Reason.NO_TEXT)
            yield record


def _messages(source: Source) -> Iterator[bytes]:
    message = bytearray()
    for line in _lines(source):
        if line.startswith(b"From ") and _SEPARATOR.match(line) and message:
            yield bytes(message)
            message.clear()
        message += line if message else line.removeprefix(b"\xef\xbb\xbf").lstrip()
        if len(message) > LONGEST_TEXT:
            check_length(len(message), "a message", unit="bytes")
    yield bytes(message)


def _lines(source: Source) -> Iterator[bytes]:
    is_old_mac = "\n" not in source.head
    source.file.seek(0)
    pieces = iter(partial(source.file.readline, LONGEST_TEXT + 1), b"")
    return (line for piece in pieces for line in piece.splitlines(keepends=True)) if is_old_mac else pieces
