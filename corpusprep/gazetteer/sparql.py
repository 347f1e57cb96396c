"""Names from DBpedia, Wikidata or any other SPARQL endpoint, or from a saved result."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import XML_LANG, local_name, pieces
from corpusprep.gazetteer.names import Name
from corpusprep.version import __version__

PAGE = 10_000

_PREFIXES = """PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX dbo: <http://dbpedia.org/ontology/> PREFIX dbr: <http://dbpedia.org/resource/>
PREFIX wd: <http://www.wikidata.org/entity/> PREFIX wdt: <http://www.wikidata.org/prop/direct/>
"""
_CANADIAN_PLACES = {
    "dbpedia": "?place a dbo:PopulatedPlace ; dbo:country dbr:Canada",
    "wikidata": "?place wdt:P17 wd:Q16 ; wdt:P31/wdt:P279* wd:Q486972",  # country Canada; a human settlement
}
_QUALIFIER = re.compile(r", .*| \(.*\)$")
_TSV_TERM = re.compile(r'<([^<>\s]*)>|"((?:[^"\\]|\\.)*+)"(?:@([\w-]+))?')


def without_qualifier(label: str) -> str:
    """
    >>> without_qualifier("Hope, British Columbia"), without_qualifier("Laval (Québec)")
    ('Hope', 'Laval')
    """
    return _QUALIFIER.sub("", label)


def query_endpoint(url: str, query: str | None, languages: tuple[str, str]) -> Iterator[Name]:
    """Ask page by page until one is empty, since an endpoint may cap a page unasked. Busy answers are retried.

    `query` is `dbpedia`, `wikidata`, or a file with a sorted SELECT that has no LIMIT; by default the URL tells.
    """
    import urllib3

    query = query or ("wikidata" if "wikidata" in url else "dbpedia")
    if query in _CANADIAN_PLACES:
        tags = ", ".join(map(json.dumps, languages))
        labelled = f"{_CANADIAN_PLACES[query]} ; rdfs:label ?label FILTER (lang(?label) IN ({tags}))"
        # Sorting in a subquery lets DBpedia's Virtuoso page past its limit on sorted results.
        ordered = f"SELECT DISTINCT ?place ?label {{ {labelled} }} ORDER BY ?place lang(?label) ?label"
        text = f"{_PREFIXES}SELECT * {{ {ordered} }}"
    elif re.search(r"\b(?:LIMIT|OFFSET)\s+\d+\s*$", text := Path(query).read_text(encoding="utf-8-sig"), re.IGNORECASE):
        raise CorpusprepError(f"{query}: leave out LIMIT and OFFSET, which paging adds")
    retries = urllib3.Retry(5, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
    headers = {"Accept": "application/sparql-results+json", "User-Agent": f"corpusprep/{__version__}"}
    offset, previous = 0, None
    with urllib3.PoolManager(headers=headers, retries=retries, timeout=120) as pool:
        while True:
            try:
                answer = pool.request("GET", url, fields={"query": f"{text}\nLIMIT {PAGE} OFFSET {offset}"})
                if answer.status != 200:
                    raise ValueError(f"status {answer.status}: {answer.data[:300].decode(errors='replace')}")
                rows = answer.json()["results"]["bindings"]
                if rows == previous:
                    raise ValueError("it ignores OFFSET")
            except (urllib3.exceptions.HTTPError, ValueError, KeyError, TypeError) as error:
                raise CorpusprepError(f"{url} gave no SPARQL results: {error}") from None
            if not rows:
                return
            yield from _names((row.values() for row in rows), languages)
            offset, previous = offset + len(rows), rows


def read_results(source: Source) -> Iterator[Name]:
    """A result in SPARQL's JSON, XML or TSV format. Its CSV is read like any table."""
    rows: Iterable[Iterable[dict[str, Any]]]
    with source.text(newline=None) as text:
        if source.head.startswith("?"):
            rows = ([_tsv_term(*term) for term in _TSV_TERM.findall(line)] for line in text)
        elif source.head.lstrip().startswith("<"):
            results = (piece.parse().iterfind("{*}binding/*") for piece in pieces([text.read()], ("result",)))
            rows = (
                [{"type": local_name(term), "value": term.text or "", "xml:lang": term.get(XML_LANG)} for term in terms]
                for terms in results
            )
        else:
            rows = (row.values() for row in json.load(text)["results"]["bindings"])
        yield from _names(rows, source.languages)


def _tsv_term(uri: str, literal: str, lang: str) -> dict[str, Any]:
    return (
        {"type": "uri", "value": uri}
        if uri
        else {"type": "literal", "value": literal.replace('\\"', '"'), "xml:lang": lang}
    )


def _names(rows: Iterable[Iterable[dict[str, Any]]], languages: tuple[str, str]) -> Iterator[Name]:
    """The labels of a row belong to its first resource, or else to each other."""
    for terms in map(list, rows):
        place = next((term["value"] for term in terms if term["type"] == "uri"), None) or str(terms)
        for term in terms:
            lang = language_of_tag(term.get("xml:lang") or "") or None
            # Wikidata's label service answers with the item's number where it has no label.
            if term["type"] == "literal" and lang in (*languages, None) and not re.fullmatch(r"Q\d+", term["value"]):
                yield Name(without_qualifier(term["value"]), lang, place)
