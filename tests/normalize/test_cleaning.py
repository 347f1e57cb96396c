import pytest

from corpusprep.normalize import clean


@pytest.mark.parametrize(
    "text",
    [
        "Visibility <1 km and gusts >90 km/h.",
        "Type &amp; or <b> for AT&T.",
        "Il a dit\u202f: «\u00a0Oui\u00a0».",
        "Âge, SÃO PAULO, IRMÃ E MÃE, «\u00a0ÉTÉ\u00a0»",
        "10 m² at 5 °C, ½ cm, ﬁne, １２",
        "می‌خواهم 👩‍🔬",
        "It’s “fine” – really…",
        "Two\nlines.\n\nAnd more.",
        "café\u00a0», ÉTÉ\u00a0!, NESTLÉ®, Straße“",
    ],
)
def test_leaves_meaning_alone(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("lâ€™arrivÃ©e Ã  MontrÃ©al", "l’arrivée à Montréal"),
        ("Ã\x89mis Ã\xa0 midi", "Émis à midi"),
        ("PrÃƒÂ©visions", "Prévisions"),
        ("DÃ©jÃ\xa0", "Déjà"),
        ("5 Â°C et déjà fini", "5 °C et déjà fini"),
        ("Ð´Ð¾Ð¶Ð´ÑŒ", "дождь"),
        ("l\x92été", "l’été"),
        ("\x1b[32mSnow\x1b[0m", "Snow"),
        ("Montre\u0301al", "Montréal"),
        ("\ufeffSnow\0 to\xadday.\x03\u200b", "Snow today."),
        ("  Snow \t\u2003today.  \r\n\r\n\r\n Rain. ", "Snow today.\n\nRain."),
    ],
)
def test_undoes_damage(text, cleaned):
    assert clean(text) == cleaned
