"""The README, the docs and the notebooks say only what is so."""

import doctest
import json
import re
from pathlib import Path

import pytest

from minesweeper_widget import check_fill

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("notebooks/*.ipynb")}


def blocks(markdown, language):
    return re.findall(f"```{language}\n(.*?)```", markdown, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for code in blocks(text, "python"):
        exec(code, names)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(text, "pycon")), names, page.name, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0
    assert [link for link in re.findall(r"\]\((?!https:)([^)#]+)", text) if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", sorted(NOTEBOOKS))
def test_a_notebook_has_pictures_and_no_widget_state(name):
    assert "image/svg+xml" in json.dumps(NOTEBOOKS[name])
    assert "vnd.jupyter.widget" not in json.dumps(NOTEBOOKS[name])


def test_the_lessons_solutions_pass():
    prose = "".join("".join(cell["source"]) for cell in NOTEBOOKS["flood_fill"]["cells"])
    solutions = {}
    for code in blocks(prose, "python"):
        exec(code, solutions)
    assert all(check_fill(solutions[name]) for name in ("my_fill", "fill_a", "fill_b", "fill_c"))


@pytest.mark.parametrize(
    ("typed", "uploaded", "installs"),
    [
        ("", False, None),
        ("minesweeper-widget", False, None),
        ("", True, "minesweeper_widget-1-py3-none-any.whl"),
        (" https://example.org/mines.git ", False, "git+https://example.org/mines.git"),
        ("git+file:///mines", True, "git+file:///mines"),
    ],
)
def test_the_colab_demo_installs_from_a_url_or_a_wheel_and_never_by_name(
    typed, uploaded, installs, tmp_path, monkeypatch
):
    def pip(command, **options):
        raise RuntimeError(f"installs {command[-1]}")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr("subprocess.run", pip)
    if uploaded:
        Path("minesweeper_widget-1-py3-none-any.whl").touch()
    cell = "".join(NOTEBOOKS["colab_demo"]["cells"][1]["source"]).replace('source = ""', f"source = {typed!r}", 1)
    with pytest.raises(RuntimeError, match=re.escape(f"installs {installs}" if installs else "Paste a git URL")):
        exec(cell, {})
