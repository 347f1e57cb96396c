from samples import SNOW, WIND, twins, warning


def test_a_twin_may_sit_in_the_next_file(build):
    built = build({"9.txt": warning(SNOW[0]) + warning(WIND[0], 12), "10.txt": warning(SNOW[1], 71)})
    assert built.pairs == [SNOW]
    assert [(row["reason"], row["src"], row["tgt"]) for row in built.rejects] == [("orphan", WIND[0], None)]


def test_of_a_reissued_identifier_the_first_or_the_last_is_kept(build):
    files = {"9.txt": twins(SNOW), "10.txt": twins(WIND)}
    first, last = build(files), build(files, settings={"pairing": {"reissued": "last"}})
    assert (first.pairs, last.pairs) == ([SNOW], [WIND])
    assert first.reasons == last.reasons == ["reissued"] * 2


def test_an_amendment_and_another_month_have_their_own_identifiers(build):
    text = twins(SNOW) + twins(WIND, time="221130 CCA") + twins(SNOW, date="22 DECEMBER 2011")
    assert build({"a": text}).pairs == [SNOW, WIND, SNOW]


def test_a_twin_without_a_date_takes_the_others(build):
    assert build({"a": warning(SNOW[0], date=""), "b": warning(SNOW[1], 71)}).dates == ["2011-11-22 11:30"]


def test_twins_come_from_the_profile(build):
    twin = {"product": "WWCN", "first": 40, "last": 40, "offset": 2}
    assert build({"a": warning(SNOW[0], 40) + warning(SNOW[1], 42)}, settings={"pairing": {"twins": [twin]}}).pairs == [
        SNOW
    ]
