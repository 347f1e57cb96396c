import pytest

from corpusprep.normalize import repair
from corpusprep.profiles import load_profile, with_settings


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "THE RAIN WILL FINALLY END OVER BAFFIN BAY AND TOFINO THIS WEEKEND."),
        ("en", "FIND SHELTER. FINE SNOW IS DEFINITELY CONFINED TO FINCH AVENUE AND THE FINGER LAKES."),
        ("en", "THE WARNING ENDS, ENDED OR IS ENDING NEAR ENDERBY, GLENDALE, ENDAKO AND THE PENDER ISLANDS."),
        ("en", "A REFINED FINAL FORECAST DEPENDS ON THE TREND. FINISH INDEFINITELY."),
        ("fr", "LA NEIGE PRENDRA FIN VENDREDI EN FIN D APRES-MIDI, ENFIN, AFIN DE FINIR."),
        ("fr", "CEPENDANT LA FINE COUCHE S ETEND AUX CONFINS DU WEST END PENDANT LE WEEK-END ET LES FINS DE SEMAINE."),
        ("fr", "LE FRONT SE RENDRA FINALEMENT A L ILE DE BAFFIN, A EASTEND ET A LA VERENDRYE."),
        ("en", "The end of the ENDXYZ."),
    ],
)
def test_undoes_fin_to_end(lang, text):
    assert repair(text.replace("FIN", "END"), lang) == text


def test_any_replacement_can_be_undone():
    profile = with_settings(load_profile(), {"repair": {"original": "ass", "damaged": "butt"}})
    assert repair("A clbuttic button for each pbuttenger.", "en", profile) == "A classic button for each passenger."
