import pytest

from corpusprep.normalize import compare_values, deserialize, serialize


def reading(text, lang, profile):
    return "; ".join(f"{v.kind} {v.meaning} {v.unit or ''}".strip() for v in serialize(text, lang, profile).values)


@pytest.mark.parametrize(
    ("lang", "profile", "text", "values"),
    [
        ("en", "weather", "GUSTS TO 90 MAY OCCUR. AMOUNTS NEAR 10 MAY FALL.", "NUM 90; NUM 10"),
        ("en", "weather", "ISSUED MONDAY 5 MAY 2014.", "DAY 1; NUM 5; MONTH 5; NUM 2014"),
        ("en", "weather", "SNOW IN MAY IS RARE BUT MAY OCCUR IN MID-MARCH.", "MONTH 5; MONTH 3"),
        ("en", "weather", "FROM APRIL TO MAY.", "MONTH 4; MONTH 5"),
        (
            "en",
            "weather",
            "A MIX OF SUN AND CLOUD AT 0300 UTC SUN 05 JAN 2020",
            "TIME 03:00; DAY 7; NUM 5; MONTH 1; NUM 2020",
        ),
        ("en", "weather", "LOWS OF -5 TO -10 C OR MINUS ONE.", "NUM -5 °C; NUM -10 °C; NUM -1"),
        ("en", "weather", "ONE TO TWO CM, ONE OF MANY.", "NUM 1 cm; NUM 2 cm"),
        ("en", "weather", "FROM 11 TO 2 PM AND 5-7 A.M.", "TIME 11:00; TIME 14:00; TIME 05:00; TIME 07:00"),
        ("en", "weather", "AT 12 AM, 12 NOON OR 12:15 AM.", "TIME 00:00; TIME 12:00; TIME 00:15"),
        ("en", "weather", "A 24-HOUR TOTAL NEAR THREE HILLS AND 100 MILE HOUSE.", "NUM 24 hour"),
        ("en", "weather", "TONIGHT..MINUS 5. HIGH PLUS 2.", "NUM -5; NUM 2"),
        ("en", "weather", "DIME TO GOLF BALL SIZE HAIL.", "NUM 18 mm; NUM 45 mm"),
        ("en", "weather", "HAIL THE SIZE OF PENNIES.", "NUM 19 mm"),
        ("en", "weather", "SEE HTTP://X.ORG/2020/MAY/5 OR STORM5(AT)EC.GC.CA", ""),
        ("fr", "weather", "AU MOINS 15 CM, PLUS DE 20 MM, PRES DE MOINS 3.", "NUM 15 cm; NUM 20 mm; NUM -3"),
        (
            "fr",
            "weather",
            "DE 12 H A 18 H, PENDANT 6 H, VERS 3 HEURES.",
            "TIME 12:00; TIME 18:00; NUM 6 hour; TIME 03:00",
        ),
        ("fr", "weather", "A 8 HEURES DU SOIR LE 7 SEPT. POUR SEPT JOURS.", "TIME 20:00; NUM 7; MONTH 9; NUM 7 day"),
        ("fr", "weather", "CENT KM/H, VINGT ET UN MM, SOIXANTE POUR CENT.", "NUM 100 km/h; NUM 21 mm; NUM 60 %"),
        ("fr", "weather", "GRELE DE LA GROSSEUR D UNE PIECE DE 25 CENTS EN MARS.", "NUM 24 mm; MONTH 3"),
        ("fr", "weather", "NEIGE A TROIS RIVIERES ET DEUX-MONTAGNES.", ""),
        ("fr", "general", "Un pont neuf, neuf ponts et la planète Mars le premier mars.", "NUM 9; NUM 1; MONTH 3"),
        ("fr", "general", "Il y a 5 heures, 1 250,50 € à 2 m d'ici.", "NUM 5 hour; NUM 1250.5 €; NUM 2 m"),
        ("en", "general", "You may march in May. Theresa May said so.", "MONTH 5"),
        ("en", "general", "May I? COVID-19, H2O, 3D, the 1990s, {0} and %1.", ""),
        ("en", "general", "10 minus 5, 3-1 and 2 + 2", "NUM 10; NUM 5; NUM 3; NUM 1; NUM 2; NUM 2"),
        ("en", "general", "Two hundred and five of 2.5 million on the 3rd", "NUM 205; NUM 2.5 ×million; NUM 3"),
        ("en", "general", "Call (613) 555-0100 about 7.4.1", "NUM 6135550100; NUM 7.4.1"),
        (
            "de",
            "general",
            "Am Montag, 3. März, 1.250,5 km um 14:30",
            "DAY 1; NUM 3; MONTH 3; NUM 1250.5 km; TIME 14:30",
        ),
        ("ru", "general", "5 мая, в понедельник", "NUM 5; MONTH 5; DAY 1"),
        ("zh", "general", "星期一有２０毫米", "DAY 1; NUM 20"),
        ("ar", "general", "٢٥ مم", "NUM 25"),
    ],
)
def test_context_decides(lang, profile, text, values):
    assert reading(text, lang, profile) == values


@pytest.mark.parametrize(
    ("lang", "profile", "spellings"),
    [
        ("en", "weather", ["AT 5 AM.", "At 5:00 a.m.", "AT 5AM.", "AT 500 AM.", "At 05:00.", "At five a.m."]),
        ("en", "weather", ["WIND 90 KM/H.", "Wind ninety kilometres per hour.", "WIND 90KMH.", "Wind 90 km / h."]),
        ("en", "weather", ["60 PERCENT RISK", "60% risk", "Sixty per cent risk"]),
        ("en", "weather", ["10 TO 15 CM", "10–15 cm", "10 - 15 CM", "10-15cm"]),
        ("en", "weather", ["1500 M", "1,500 metres", "1 500 m", "Fifteen hundred meters"]),
        ("en", "weather", ["ON 3 MAY 2020", "On May 3rd, 2020", "On the 3rd of May 2020"]),
        ("en", "weather", ["SNOW IN BRITISH COLUMBIA.", "Snow in B.C.", "Snow in BC."]),
        ("en", "weather", ["ST. JOHN S: X(AT)Y.CA (HASH)NL", "St. John’s: x@y.ca #NL"]),
        ("en", "weather", ["GOLF BALL SIZED HAIL", "golfball-size hail", "45 mm hail"]),
        ("fr", "weather", ["A 05H00", "À 5 h", "à 5 heures", "A 5H", "à 5 h 00", "à cinq heures"]),
        ("fr", "weather", ["DE 10 A 15 CM", "de 10-15 cm", "de dix à quinze centimètres"]),
        ("fr", "weather", ["LE 1 JANVIER 2020", "le 1er janv. 2020", "le premier janvier 2020"]),
        ("fr", "weather", ["MOINS 7 °C", "−7°C", "moins sept degrés Celsius"]),
        (
            "fr",
            "weather",
            ["GRELE DE 45 MM", "grêle de la taille d’une balle de golf", "grêle grosse comme des balles de golf"],
        ),
        ("en", "general", ["about 25 mm", "about 25mm", "about twenty-five millimetres"]),
        ("fr", "general", ["l'été à 20 %", "l’été à vingt pour cent", "l'été à 20%"]),
    ],
)
def test_spellings_meet(lang, profile, spellings):
    assert {serialize(text, lang, profile) for text in spellings} == {serialize(spellings[0], lang, profile)}


@pytest.mark.parametrize(
    ("en", "lang", "other", "verdict"),
    [
        ("70 km/h to 80 km/h", "fr", "de 70 à 80 km/h", "match"),
        ("gusts to 50", "fr", "rafales à 50 km/h", "match"),
        ("Monday night", "fr", "dans la nuit de lundi à mardi", "match"),
        ("plus 4 C", "fr", "plus 4 degrés", "match"),
        ("from 5 to 10 p.m.", "fr", "de 17 h à 22 h", "match"),
        ("for the next 24 hours", "fr", "pour les 24 prochaines heures", "match"),
        ("1.5 billion", "fr", "1,5 milliard", "match"),
        ("Call 1-877-555-0100", "fr", "Composez le 1 877 555-0100", "match"),
        ("at 2:30 p.m. on Monday 5 May", "de", "am Montag, 5. Mai um 14:30", "match"),
        ("gusts to 50.", "fr", "rafales à 60 km/h.", "conflict"),
        ("2.5 cm", "fr", "25 cm", "conflict"),
        ("5 million", "fr", "6 millions", "conflict"),
        ("$20", "fr", "20 €", "conflict"),
        ("at 4:30", "fr", "à 5 h 30", "conflict"),
        ("10 km", "de", "100 km", "conflict"),
        ("at 4:30", "fr", "à 16 h 30", "unmatched"),
        ("at 8 p.m.", "fr", "ce soir à 8 h", "unmatched"),
        ("1,500 m", "fr", "1,500 m", "unmatched"),
        ("two and a half hours", "fr", "2,5 heures", "unmatched"),
        ("two dozen", "fr", "vingt-quatre", "unmatched"),
        ("two weeks", "fr", "quinze jours", "unmatched"),
        ("72 °F", "fr", "22 degrés", "unmatched"),
        ("1, 2 or 4", "fr", "1,2 ou 4", "unmatched"),
        ("on 04/03/2024", "fr", "le 03/04/2024", "unmatched"),
        ("at 2:30 p.m. in room 5", "de", "um 14.30 Uhr in Raum 5", "unmatched"),
        ("on 3 April 2024", "de", "am 03.04.2024", "unmatched"),
        ("1,500,000 people", "de", "1,5 Mio. Menschen", "unmatched"),
        ("10,000 people", "zh", "1万人", "unmatched"),
        ("30 acres", "de", "12 Hektar", "unmatched"),
    ],
)
def test_agreement(en, lang, other, verdict):
    sides = serialize(en, "en", "weather"), serialize(other, lang, "weather")
    assert compare_values(*sides) == compare_values(*reversed(sides)) == verdict


@pytest.mark.parametrize(
    ("profile", "text", "langs", "template", "written"),
    [
        ("general", "Two dogs, 71 cats", "en fr", "__NUM__ chiens, __NUM__ chats", "Deux chiens, 71 chats"),
        ("general", "quatre-vingt-douze", "fr en", "just __NUM__", "just ninety-two"),
        (
            "general",
            "Version 7.4 costs $1,250.50",
            "en fr",
            "__NUM__ $ la version __NUM__",
            "1\xa0250,50 $ la version 7.4",
        ),
        ("general", "1 234 567,5", "fr en", "__NUM__", "1,234,567.5"),
        (
            "general",
            "May 1st, the 22nd, May 3rd",
            "en fr",
            "__NUM__ __MONTH__ , __NUM__ , __NUM__ __MONTH__",
            "1er mai , 22e , 3 mai",
        ),
        ("general", "le 2e, lundi à 0 h 05", "fr en", "__NUM__ on __DAY__ at __TIME__", "2nd on Monday at 12:05 a.m."),
        ("general", "-7 or minus 2.5", "en fr", "__NUM__ ou __NUM__", "-7 ou moins 2,5"),
        (
            "general",
            "Monday 5 March, 2.5 km, 4 pm",
            "en de",
            "__DAY__ __NUM__ __MONTH__ __NUM__ km __TIME__",
            "Montag 5 März 2,5 km 16:00",
        ),
        ("weather", "à 16 h 30", "fr en", "AT __TIME__", "AT 4:30 PM"),
        ("weather", "High plus four", "en fr", "MAXIMUM __NUM__", "MAXIMUM PLUS 4"),
        (
            "weather",
            "5-10 cm and 20 to 30 mm",
            "en fr",
            "__NUM__ A __NUM__ MM , __NUM__ A __NUM__ CM",
            "20 A 30 MM , 5 A 10 CM",
        ),
        ("weather", "Highway 40: 15 cm", "en fr", "__NUM__ CM SUR LA ROUTE __NUM__", "15 CM SUR LA ROUTE 40"),
        ("weather", "From 30 rising to 50 km/h", "en fr", "__NUM__ KM/H PUIS __NUM__ KM/H", "30 KM/H PUIS 50 KM/H"),
    ],
)
def test_deserialize(profile, text, langs, template, written):
    src, tgt = langs.split()
    assert deserialize(template, serialize(text, src, profile).values, tgt, profile) == written


@pytest.mark.parametrize("template", ["neige", "__NUM__ __NUM__ cm", "__TIME__", "__NUM__ mm"])
def test_values_that_do_not_fit_raise(template):
    with pytest.raises(ValueError, match="placeholder"):
        deserialize(template, serialize("5 cm", "en").values, "fr")
