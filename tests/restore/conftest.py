import pytest

from corpusprep.gazetteer import harvest

NAMES = "High Level\nFort McMurray\nVal-d'Or\nSt. John's\nBasse-Côte-Nord\nMatapédia\nrivière Rouge\nKuujjuaq\nNain\n"


@pytest.fixture(scope="session")
def gazetteer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    (folder / "names.txt").write_text(NAMES, encoding="utf-8")
    return harvest(folder / "names.txt", folder / "names.parquet")
