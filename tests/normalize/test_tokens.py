import pytest

from corpusprep.normalize import detokenize, tokenize


@pytest.mark.parametrize(
    ("lang", "text", "tokens"),
    [
        ("en", "Visibility <1 km, gusts >90 km/h.", "Visibility < 1 km , gusts > 90 km/h ."),
        ("en", "TONIGHT..CLEAR IN P.E.I. AT 4:30 P.M.", "TONIGHT .. CLEAR IN P.E.I. AT 4:30 P.M."),
        (
            "en",
            "Mail A.B(AT)EC.GC.CA or #BCStorm (http://x.org/a?b=1).",
            "Mail A.B(AT)EC.GC.CA or #BCStorm ( http://x.org/a?b=1 ) .",
        ),
        ("en", "Don't pay AT&T $1,250.50 for {0} or %s.", "Don 't pay AT&T $ 1,250.50 for {0} or %s ."),
        ("fr", "Aujourd'hui, jusqu’à -7 °C à Val-d'Or.", "Aujourd'hui , jusqu’ à -7 °C à Val-d'Or ."),
        ("zh", "今天有20毫米雨。", "今 天 有 20 毫 米 雨 。"),
        ("hi", "बारिश होगी।", "बारिश होगी ।"),
        ("fa", "می‌خواهم", "می‌خواهم"),
    ],
)
def test_tokens(lang, text, tokens):
    assert tokenize(text, lang) == tokens.split(" ")


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "He said, \"It's the dogs' bowl (I think).\""),
        ("en", "She called it 'odd' and left; we didn't."),
        ("en", "It’s “fine” – really… or is it?"),
        ("en", "Pay $5.50, £3 or 20% more, e.g. by 3 p.m."),
        ("en", "Wait... the file(s) [draft] are at https://example.org/a."),
        ("en", "A well-known and/or obvious fact—or not."),
        ("en", "TONIGHT..CLEAR. LOW -7 °C."),
        ("en", "Visibility <1 km, and 2 + 2 = 4."),
        ("en", 'A 12" pizza, please.'),
        ("en", "The '90s were the kids' years, and James' too."),
        ("en", "Press Ctrl+C, then choose File > Save."),
        ("fr", "Il a dit : « Partez ! » Puis M. Roy est sorti."),
        ("fr", "Qu'est-ce que c'est ? L'été, jusqu'à 1 250,50 $ ; soit 20 %."),
        ("fr", "Y a-t-il d’autres cas (l’« autre »), etc."),
        ("fr", 'Cliquez sur l\'onglet "Général", c.-à-d. le premier...'),
        ("de", "Er sagte: „Nein, z. B. nicht.“"),
        ("es", "¿Llueve? ¡Sí!"),
        ("zh", "今天有20毫米雨。"),
    ],
)
def test_round_trip(lang, text):
    assert detokenize(tokenize(text, lang), lang) == text
