import pytest

from corpusprep.normalize import protect

TEXT = "On  Monday, send %s and 2.5 kg of AB-12 to x@y.ca by 4:30 p.m."


def test_only_values_and_patterns_are_touched():
    assert protect(TEXT, "en", patterns=[r"[A-Z]+-\d+"]).text == (
        "On  __DAY0__, send __TERM1__ and __NUM2__ kg of __TERM3__ to __TERM4__ by __TIME5__."
    )


def test_placeholders_come_back_in_any_order_and_case():
    translation = "Avant __time5__ __DAY0__ : __ TERM4 __, __TERM3__, __NUM2__ kg, __TERM1__."
    restored = protect(TEXT, "en", patterns=[r"[A-Z]+-\d+"]).restore(translation, "fr")
    assert restored == "Avant 16\xa0h\xa030 lundi : x@y.ca, AB-12, 2,5 kg, %s."


@pytest.mark.parametrize("translation", ["rien", "__NUM0__ __NUM0__", "__NUM0__ __NUM1__"])
def test_a_lost_or_invented_placeholder_raises(translation):
    with pytest.raises(ValueError, match="placeholders lost"):
        protect("5 cm", "en").restore(translation)
