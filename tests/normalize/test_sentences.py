import pytest

from corpusprep.normalize import split_sentences

# A bar stands between sentences, and is a space in the input.
BARRED = [
    ("en", "weather", "SNOW NEAR STE. AGATHE AND ST. JEROME WILL END.|WINDS WILL DIMINISH."),
    ("en", "weather", "TONIGHT..CLEAR.|LOW MINUS 24."),
    ("en", "weather", "AT 4.30 P.M. EST RADAR SHOWED A STORM NEAR MT. FOREST.|IT IS MOVING EAST."),
    ("en", "weather", "RAIN ENDS BY 6 P.M.|THE SKY WILL THEN CLEAR."),
    ("en", "weather", "RAIN ENDS BY 6 P.M. THIS EVENING."),
    ("en", "weather", "RAIN ENDS BY 6 P.M. SUNDAY."),
    ("en", "weather", "AT 4 P.M. THE STORM WAS NEAR FT. MCMURRAY.|TAKE COVER."),
    ("en", "weather", "RAIN OVER P.E.I. WILL END.|SNOW FOLLOWS OVER N.S.|IT WILL BE HEAVY."),
    ("en", "weather", "SNOW ABOVE 1500 M.|RAIN OF 20 MM.|HIGH 4 C.|FOG LATER."),
    ("en", "weather", "SNOW ABOVE 500 FT.|FOG BELOW."),
    ("en", "weather", "A MIX OF CLOUD AND SUN.|30 PERCENT CHANCE OF SHOWERS."),
    ("en", "weather", "WRITE TO STORM(AT)EXAMPLE.ORG.|SEE WWW.EXAMPLE.ORG.|STAY IN."),
    ("en", "weather", "HEAVY SNOW... POSSIBLY 30 CM.. IS EXPECTED."),
    ("en", "weather", "WINDS NEAR SAULT STE. MARIE AND ST. JOHN S EASE.|HIGH 7.|UV INDEX 3."),
    ("en", "weather", "THE STORM CROSSED HWY. 401 AND THE U.S. BORDER.|HAIL FELL."),
    ("fr", "weather", "PLUIE DE 30 MM.|VENTS FORTS A 16 H.|NEIGE A 1500 M.|MINIMUM 2."),
    ("fr", "weather", "NEIGE SUR L I.-P.-E. CE SOIR.|LA PLUIE SUIVRA AU N.-B.|ELLE SERA FORTE."),
    ("en", "general", "Dr. Roy met J. K. Smith Jr. in the U.S. Senate.|They left."),
    ("en", "general", "He lives on Main St.|It is quiet."),
    ("en", "general", "Bring pens, paper, etc.|Lunch is provided."),
    ("en", "general", "We met at 3 p.m.|Nobody came."),
    ("en", "general", "We met at 3 p.m. Monday in Rm. 4."),
    ("en", "general", "He said no.|She left."),
    ("en", "general", "See Smith et al. (2014), pp. 3-4.|Then read Ch. 5."),
    ("en", "general", "Take vitamin C.|It helps."),
    ("en", "general", 'Is it?|Yes!|(It is.)|"Good."|Fine.'),
    ("en", "general", "Wait... what?|Well...|Go on."),
    ("en", "general", "It costs $3.50.|Version 2.0.1 is out.|Open file.txt.|Done."),
    ("en", "general", "1. Open the file.|2. Save it."),
    ("en", "general", "Acme Inc. announced it on Jan. 5.|Shares rose."),
    ("en", "general", "the rain ended.|it was cold."),
    ("en", "general", "She has a Ph.D. in law, e.g. Tax law.|So do I.|We agree."),
    ("fr", "general", "M. Roy et MM. Côté et Roy sont là, p. ex. Jean.|Mme Roy aussi."),
    ("fr", "general", "« Viens-tu ? » demanda-t-il.|Elle rit."),
    ("fr", "general", "Il part.|« Adieu ! »|Elle reste."),
    ("fr", "general", "Voir l'art. 5, c.-à-d. Le Code.|J.-P. Sartre l'a lu."),
    ("fr", "general", "En 52 av. J.-C. César gagne.|Rome fête."),
    ("de", "general", "Dr. Meier kam am 3. Okt. 2020 bzw. Nr. 4.|Er blieb ca. 5 Tage.|Es war 1999.|Regen fiel."),
    ("de", "general", "Das gilt u. a. für Köln, d. h. Bonn nicht.|Im 19. Jahrhundert war es anders."),
    ("es", "general", "El Sr. García vive en EE. UU. desde 2001.|¿Y la Dra. Ruiz?|¡También!"),
    ("it", "general", "Il Sig. Rossi e il Dott. Bianchi, cfr. pag. 4.|Poi partono."),
    ("pt", "general", "O Sr. Silva mora na Av. Paulista.|A Dra. Costa não."),
    ("ru", "general", "Идёт дождь.|Завтра будет солнце."),
    ("hi", "general", "आज बारिश है।|कल धूप होगी।"),
    ("ar", "general", "هل تمطر؟|نعم."),
    ("xx", "general", "One thing.|Another."),
]


@pytest.mark.parametrize(("lang", "profile", "barred"), BARRED)
def test_sentence_boundaries(lang, profile, barred):
    assert split_sentences(barred.replace("|", " "), lang, profile) == barred.split("|")


@pytest.mark.parametrize(
    ("lang", "text", "sentences"),
    [
        ("fr", "LA NEIGE CESSERA CET APRES-\nMIDI.", ["LA NEIGE CESSERA CET APRES-MIDI."]),
        ("en", "SALTERY BAY -\nPOWELL RIVER.", ["SALTERY BAY - POWELL RIVER."]),
        ("fr", "PAIX C.-B..\nLUNDI..NEIGE. MAXIMUM\n MOINS 17.", ["PAIX C.-B..", "LUNDI..NEIGE.", "MAXIMUM MOINS 17."]),
        ("en", "WINDS EASE\n=========\nSNOW FOLLOWS.\n###\nStay in.", ["WINDS EASE", "SNOW FOLLOWS.", "Stay in."]),
        ("en", "THEY WILL EASE BY THE\r\r\nEND\r\r\nOF THE DAY.", ["THEY WILL EASE BY THE END OF THE DAY."]),
        ("en", "What:\nHeavy rain.\n\nWhen:\nTonight.", ["What:", "Heavy rain.", "When:", "Tonight."]),
        ("en", "At risk:\n- seniors\n- young\n  children", ["At risk:", "- seniors", "- young children"]),
        ("en", "Steps:\n1. Open it\n2) Save it\n• Quit", ["Steps:", "1. Open it", "2) Save it", "• Quit"]),
        (
            "en",
            "THE HIGH TODAY WILL BE NEAR\n20. WINDS WILL EASE.",
            ["THE HIGH TODAY WILL BE NEAR 20.", "WINDS WILL EASE."],
        ),
        ("en", "We met John\nSmith yesterday.", ["We met John Smith yesterday."]),
        ("en", "Toronto\nBurlington - Oakville and the lake.", ["Toronto", "Burlington - Oakville and the lake."]),
        ("en", "INUVIK     CLOUDY     0\nBANFF      SNOW       1", ["INUVIK CLOUDY 0", "BANFF SNOW 1"]),
        ("zh", "今天下\n雨。他说：“走吧！”我们走了。", ["今天下雨。", "他说：“走吧！”", "我们走了。"]),
        ("ja", "「行こう。」と彼は言った。雨です。", ["「行こう。」と彼は言った。", "雨です。"]),
        ("fr", "M.\xa0Roy part.\xa0Il pleut.", ["M.\xa0Roy part.", "Il pleut."]),
        ("en", " \n\n", []),
    ],
)
def test_layout(lang, text, sentences):
    assert split_sentences(text, lang, "weather") == sentences
