"""The site's notebooks, in JupyterLite."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.widgets import Board
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.environments import ROOT
from tests.hosts.site import PATIENCE, Visit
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
    served_site.broken = ""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield Visit(context.new_page(), f"{served_site.address}lab/index.html")


@pytest.fixture
def site(visit):
    visit.page.set_viewport_size({"width": 1400, "height": 2600})
    visit.command("docmanager:open", path="play.ipynb")
    visit.clear()
    return visit


def test_the_address_of_jupyterlab_opens_on_a_game_in_full_view(visit):
    board = Board(visit.page)
    expect(board.grid).to_be_in_viewport(ratio=0.99)
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")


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
def test_a_lesson_runs_to_its_end(name, site):
    assert site.run_notebook(name) == []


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


def test_every_lesson_is_listed(host, page):
    page.goto(host.address)
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_title(re.compile("^Lessons"))
    links = page.get_by_role("listitem").get_by_role("link").evaluate_all("all => all.map(link => link.href)")
    lessons = {path.name for path in ROOT.glob("notebooks/*.ipynb")} - {"play.ipynb", "colab_demo.ipynb"}
    assert set(links) == {f"{host.address}notebooks/index.html?path={name}" for name in lessons}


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
