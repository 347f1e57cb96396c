import json
from xml.sax.saxutils import escape

import pytest
from samples import EN, FR, PAIRS

SENT = "2015-01-30T14:51:00-05:00"


def info(lang, text, area="1 2", instruction=""):
    return (
        f"<info><language>{lang}</language><headline>warning</headline><description>{text}</description>"
        f"<instruction>{instruction}</instruction><area><areaDesc>Here</areaDesc><polygon>{area}</polygon></area></info>"
    )


def cap(*infos, status="Actual", identifier="1", sent=SENT):
    header = f"<identifier>{identifier}</identifier><sent>{sent}</sent><status>{status}</status>"
    return (
        f'<?xml version="1.0"?>\n<alert xmlns="urn:oasis:names:tc:emergency:cap:1.2">{header}{"".join(infos)}</alert>'
    )


def both(number, **options):
    return cap(info("en-CA", EN[number]), info("fr-CA", FR[number]), **options)


def naad_entry(lang, text, status="Actual", identifier="1"):
    summary = escape(f"Description: {text}<br>Expires: 2015<br>Area: Here")
    return (
        f"<entry><id>tag:x,2015:feed.atom/{identifier}</id><updated>{SENT}</updated><georss:polygon>1 2</georss:polygon>"
        f'<summary type="html">{summary}</summary><category term="status={status}"/><category term="language={lang}"/></entry>'
    )


def feed(*entries, lang=""):
    return f'<feed xmlns="http://www.w3.org/2005/Atom" xmlns:georss="urn:g" {lang}>{"".join(entries)}</feed>'


def test_cap_infos_pair_by_their_areas(build):
    infos = [
        info("fr-CA", FR[1], "3 4"),
        info("en-CA", EN[0] + "\n\n###\n", instruction=EN[2]),
        info("en-CA", EN[1], "3 4"),
    ]
    built = build({"a.cap": cap(*infos, info("fr-CA", FR[0], instruction=FR[2]))})
    assert (built.pairs, set(built.dates)) == ([PAIRS[0], PAIRS[2], PAIRS[1]], {"2015-01-30 19:51"})


def test_a_fault_among_the_areas_or_a_one_sided_instruction_costs_no_prose(build):
    built = build({"a": cap(info("en", EN[0], "1<2 &", f"{EN[1]} {EN[2]}"), info("fr", FR[0], "1<2 &"))})
    assert (built.pairs, built.reasons) == (PAIRS[:1], ["orphan"])


@pytest.mark.parametrize("status", ["Test", "Exercise", "Draft", "System"])
def test_tests_and_exercises_are_left_out(build, status):
    entries = [naad_entry(lang, text, status, "2") for lang, text in zip(("en", "fr"), PAIRS[2], strict=True)]
    built = build({"a": both(0), "b": both(1, status=status, identifier="3"), "c": feed(*entries)})
    assert (built.pairs, built.reasons) == (PAIRS[:1], ["test-alert"] * 4)


def test_the_same_texts_are_one_document_only_at_the_same_time(build):
    twice_encoded = FR[0].encode().decode("latin-1")
    built = build(
        {
            "a": both(0),
            "b": feed(naad_entry("fr-CA", twice_encoded, identifier="2"), naad_entry("en-CA", EN[0], identifier="2")),
            "c": both(0, identifier="3", sent="2015-01-31T00:00:00Z"),
        }
    )
    assert (built.pairs, built.reasons) == (PAIRS[:1] * 2, ["copy"] * 2)
    assert len({row["doc_id"] for row in built.rows}) == 2


def test_a_naad_summary_is_text_not_html(build):
    pair = "Visibility is <1 km & gusts are >90 km/h.", "La visibilité est <1 km & les rafales >90 km/h."
    assert build({"a": feed(naad_entry("en-CA", pair[0]), naad_entry("fr-CA", pair[1]))}).pairs == [pair]


def test_city_feeds_pair_by_entry_and_survive_being_cut_short(build):
    def entry(name, text):
        return f"<entry><updated>2016-04-21T11:00:00Z</updated><summary>{text}</summary><id>tag:x:ab-1_{name}:2016</id></entry>"

    english = [
        entry("cc", "Temperature: 3"),
        *(entry(f"fc{n}", f"{EN[n]} Forecast issued 05:00 AM MDT") for n in (0, 1)),
    ]
    french = [entry(f"fc{n}", f"{FR[n]} Prévisions émises 05h00 HAR") for n in (0, 1)]
    built = build(
        {
            "1_e.xml": feed(*english, lang='xml:lang="en-ca"') + "\0" * 99,
            "2_f.xml": feed(*french, lang='xml:lang="fr-ca"')[:-70],
        }
    )
    assert (built.pairs, built.reasons, built.rows[0]["kind"]) == (PAIRS[:1], ["orphan", "malformed"], "forecast")


def test_geomet_has_one_copy_for_each_area(build):
    properties = {"publication_datetime": "2026-03-05T21:26:06.795Z", "alert_text_en": EN[0], "alert_text_fr": FR[0]}
    features = [{"type": "Feature", "properties": {"id": area, **properties}} for area in "ab"]
    built = build({"a.json": json.dumps({"payload": {"type": "FeatureCollection", "features": features}}, indent=1)})
    assert (built.pairs, built.dates, built.reasons) == (PAIRS[:1], ["2026-03-05 21:26"], ["copy"] * 2)


def test_city_pages_tell_their_language_by_content(build):
    def page(day, texts):
        issue = f'<dateTime name="forecastIssue" zone="UTC"><day name="{day}"/><timeStamp>20180120100000</timeStamp></dateTime>'
        forecasts = "".join(
            f"<forecast><textSummary>{text}</textSummary><winds><textSummary>x</textSummary></winds></forecast>"
            for text in texts
        )
        return f'<siteData><location><name code="s1"/></location><forecastGroup>{issue}{forecasts}</forecastGroup></siteData>'

    built = build({"a.xml": page("samedi", FR).encode("latin-1"), "b.xml": page("Saturday", EN)})
    assert (built.pairs, set(built.dates)) == (PAIRS, {"2018-01-20 10:00"})


def test_the_warnings_xml_of_2006(build):
    records = [("a_f", FR[0].replace(" ", "\n", 1)), ("a_e", EN[0]), ("b_f", "")]
    body = "".join(
        f"<record><id>{name}</id><issuetime>200601061904</issuetime><discussion>{text}</discussion></record>"
        for name, text in records
    )
    built = build(
        {
            "a.xml": f"\nSACN31 CWAO 051100\n<?xml version='1.0' encoding='ISO-8859-1'?>\n<REC>{body}</REC>".encode(
                "latin-1"
            )
        }
    )
    assert (built.pairs, built.dates, built.reasons) == (PAIRS[:1], ["2006-01-06 19:04"], ["no-discussion"])


def test_entities_are_never_fetched_or_expanded(build, tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    doctype = f'<!DOCTYPE alert [<!ENTITY a "EXPANDED"><!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    built = build(
        {
            "a": both(0),
            "b": cap(info("en", "It is &a;."), info("fr", "Il est &b;."), identifier="2").replace("\n", doctype),
        }
    )
    assert (built.pairs, built.reasons) == (PAIRS[:1], ["malformed"] * 2)
    assert not any(word in str(built.rejects) for word in ("SECRET", "EXPANDED"))
