"""The site's notebooks, in JupyterLite."""

import json
import re
from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.widgets import Board
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.environments import ROOT
from tests.hosts.site import PATIENCE, Visit, serve_files
from tests.notebooks.files import NOTEBOOKS

ENDLESS_FILLS = {
    "a loop": "def fill(board, start):\n    while True:\n        pass",
    "plain recursion": "def fill(board, start):\n    fill(board, start)",
    # These two use the browser's own stack, and to overflow that would end the kernel.
    "recursion through a generator": "def fill(board, start):\n    sum(fill(board, cell) for cell in [start])",
    "recursion through a cache": "import functools\n@functools.cache\ndef fill(board, start):\n    fill(board, start)",
}


@pytest.fixture(scope="module")
def visit(browser, served_site):
    """One visit serves most of the tests, since Python takes a while to start."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield Visit(context.new_page(), f"{served_site.address}lab/index.html")


@pytest.fixture
def site(visit, host):
    visit.page.set_viewport_size({"width": 1400, "height": 2600})
    visit.command("docmanager:open", path="play.ipynb")
    visit.clear()
    return visit


def test_the_address_of_jupyterlab_opens_on_a_game_in_full_view(visit):
    board = Board(visit.page)
    expect(board.grid).to_be_in_viewport(ratio=0.99)
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")
    expect(visit.page.get_by_role("link", name="All lessons")).to_be_in_viewport()


def test_a_game_and_a_fill(site):
    for code in SHOW_BOTH:
        site.run(code)
    play_and_step(site.page)


@pytest.mark.parametrize("kind", ENDLESS_FILLS)
def test_the_checker_stops_an_endless_fill(kind, site):
    expect(site.run(f"{ENDLESS_FILLS[kind]}\nprint(check_fill(fill))")).to_contain_text("never finishes")


def test_solve_and_the_review(site):
    board = Board(site.run("Minesweeper(seed=1, no_guess=True, start=(4, 4))"))
    board.choose("Solve")
    expect(board.face).to_have_attribute("data-face", "won", timeout=90_000)
    board.button("Review").click()
    board.root.get_by_role("slider", name="Move").press("Home")
    board.expect_cell(4, 4, "covered")


@pytest.mark.parametrize("name", ["flood_fill.ipynb", "own_problem.ipynb"])
def test_a_lesson_runs_to_its_end_with_nothing_from_elsewhere(name, site):
    assert site.run_notebook(name) == []


def test_the_host_learns_of_a_request_that_the_kernel_makes_elsewhere(site, host, tmp_path):
    with serve_files(tmp_path) as elsewhere:
        cell = site.run(f"from pyodide.http import pyfetch\nawait pyfetch('{elsewhere.address}some.whl')")
        expect(cell).to_contain_text("Failed to fetch")
        deadline = monotonic() + 60
        while not host.refused and monotonic() < deadline:
            site.page.wait_for_timeout(100)
        assert (host.refused, elsewhere.requested) == ([f"{elsewhere.address}some.whl"], [])
    host.refused.clear()


def test_without_matplotlib_the_heat_map_is_the_boards_own_odds(site):
    cells = ["".join(cell["source"]) for cell in NOTEBOOKS["solver"]["cells"] if cell["cell_type"] == "code"]
    first = next(number for number, code in enumerate(cells) if "import matplotlib" in code)
    site.run(cells[first])
    board = Board(site.run(cells[first + 1]))
    expect(board.grid.get_by_role("gridcell", name=re.compile("%")).first).to_be_visible()


def test_in_jupyterlab_a_reload_stays_on_the_lesson_in_front(visit):
    visit.command("docmanager:open", path="solver.ipynb")
    expect(visit.page).to_have_url(re.compile(r"\?path=solver.ipynb$"))
    visit.page.reload()
    visit.wait_for_kernel()
    assert visit.page.evaluate(f"{PANEL}.context.path") == "solver.ipynb"
    expect(visit.page).to_have_url(re.compile(r"\?path=solver.ipynb$"))


def test_every_lesson_is_listed_and_offered_for_colab(host, page):
    page.goto(host.address)
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_title(re.compile("^Lessons"))
    offered = set()
    for lesson in page.get_by_role("listitem").all():
        with page.expect_download() as download:
            lesson.get_by_role("link", name="Download for Colab").click()
        name = download.value.suggested_filename
        offered.add(name)
        link = lesson.get_by_role("heading").get_by_role("link")
        expect(link).to_have_attribute("href", f"../notebooks/index.html?path={name}")
        install, *cells = json.loads(download.value.path().read_bytes())["cells"]
        assert "-py3-none-any.whl" in install["source"]
        assert not [cell for cell in cells if ".ipynb)" in cell["source"]]
    assert offered == {path.name for path in ROOT.glob("notebooks/*.ipynb")} - {"play.ipynb", "colab_demo.ipynb"}


def test_the_game_in_notebook_stays_in_its_tab_and_leads_back_to_the_site(host, page):
    page.goto(f"{host.address}notebooks/index.html?path=play.ipynb")
    expect(page.get_by_role("grid")).to_be_visible(timeout=PATIENCE)
    assert page.context.pages == [page]
    page.on("dialog", lambda dialog: dialog.accept())  # Jupyter asks before it leaves a notebook that has changed.
    page.get_by_role("link", name="All lessons").click()
    expect(page).to_have_url(f"{host.address}lessons/")


def test_a_lesson_by_its_link_through_a_reload_and_an_endless_loop(host, page):
    def expect_nothing_has_run():
        expect(page.get_by_role("heading", name="Flood fill").first).to_be_visible()
        expect(page.locator(".jp-OutputArea-child")).to_have_count(0)
        expect(page.locator(".jp-InputPrompt", has_text=re.compile(r"\d"))).to_have_count(0)

    lesson = Visit(page, f"{host.address}?path=flood_fill.ipynb")
    expect_nothing_has_run()
    page.locator(".jp-CodeCell .cm-content").first.click()
    lesson.command("notebook:run-cell")
    Board(page)
    lesson.reload()
    expect(page).to_have_url(f"{host.address}notebooks/index.html?path=flood_fill.ipynb")
    expect_nothing_has_run()

    lesson.start("while True:\n    pass")
    page.wait_for_function(f"{PANEL}.sessionContext.session.kernel.status === 'busy'")
    page.locator("[data-command='notebook:interrupt-kernel']").click()
    expect(page.get_by_text("In a browser that restarts Python")).to_be_visible(timeout=PATIENCE)
    lesson.wait_for_kernel()
