"""The commands of the README and the tutorial, run as a reader would run them; and the manual's names and links."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def follow(page, folder):
    """What the page's commands print. The server gets a free port, and runs until the end."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    (folder / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options, printed, url = {"cwd": folder, "encoding": "utf-8", "env": os.environ | {"PATH": path}}, "", ""
    with ExitStack() as stack:
        for command in "".join(blocks).splitlines():
            if command.startswith("corpusprep serve"):
                words = [*shlex.split(command, comments=True), "--port", "0"]
                server = stack.enter_context(subprocess.Popen(words, stderr=subprocess.PIPE, **options))
                stack.callback(server.terminate)
                url = next(line for line in server.stderr if line.startswith("Serving")).split()[-1]
            elif not command.startswith("pip "):
                printed += subprocess.check_output(command.replace("http://127.0.0.1:8000", url), shell=True, **options)
    return printed


def test_the_readme_leads_to_a_translation(tmp_path):
    assert "45 cm de neige" in follow("README.md", tmp_path)


def test_the_tutorial_leads_to_a_correction_that_is_reused_and_trained_on(tmp_path, run):
    printed = follow("docs/tutorial.md", tmp_path)
    assert "Une tempête apportera 45 cm de neige au Labrador mardi." in printed
    assert "Prévoyez 2,5 cm.\n" in printed
    assert run("translate", "model", "--to", "en", stdin="Prévoyez 7 cm.").stdout == "Expect 7 cm.\n"


def test_each_name_of_the_python_page_can_be_imported():
    rows = re.findall(r"\| `(corpusprep[\w.]*)` \| (.*?) \|", (ROOT / "docs/api.md").read_text(encoding="utf-8"))
    assert len(rows) > 10
    for module, names in rows:
        assert all(callable(getattr(import_module(module), name)) for name in re.findall(r"\w+", names))


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
