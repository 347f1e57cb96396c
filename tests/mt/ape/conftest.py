import pytest
from tiny_models import tiny_editor


@pytest.fixture(scope="session")
def editor_folder(tmp_path_factory):
    return tiny_editor(tmp_path_factory.mktemp("editor"))
