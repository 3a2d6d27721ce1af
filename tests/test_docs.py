"""The README, the docs and the notebooks say only what is so."""

import doctest
import json
import re

import pytest

from tests.notebooks.files import NOTEBOOKS, ROOT, blocks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for code in blocks(text, "python"):
        exec(code, names)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(text, "pycon")), names, page.name, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("name", sorted(NOTEBOOKS))
def test_a_notebook_has_pictures_and_no_widget_state(name):
    assert "image/svg+xml" in json.dumps(NOTEBOOKS[name])
    assert "vnd.jupyter.widget" not in json.dumps(NOTEBOOKS[name])
