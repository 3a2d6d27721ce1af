"""The site that `make site` builds, served under a sub-path, with no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board
from tests.hosts.checks import SHOW_BOTH, play_and_step
from tests.hosts.site import Visit, build, serve_files

ENDLESS_FILLS = {
    "a loop": "def fill(board, start):\n    while True:\n        pass",
    "plain recursion": "def fill(board, start):\n    fill(board, start)",
    # These two use the browser's own stack, and to overflow that would end the kernel.
    "recursion through a generator": "def fill(board, start):\n    sum(fill(board, cell) for cell in [start])",
    "recursion through a cache": "import functools\n@functools.cache\ndef fill(board, start):\n    fill(board, start)",
}


@pytest.fixture(scope="module")
def visit(browser, tmp_path_factory):
    """One visit serves all the tests, since Python takes a while to start."""
    host = tmp_path_factory.mktemp("host")
    build(host / "class/games")
    with serve_files(host) as address, browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield Visit(context.new_page(), f"{address}/class/games/")


@pytest.fixture
def site(visit):
    visit.page.set_viewport_size({"width": 1400, "height": 2600})
    visit.page.evaluate("async () => { await jupyterapp.commands.execute('docmanager:open', { path: 'play.ipynb' }) }")
    visit.clear()
    return visit


def test_its_address_opens_on_a_game_in_full_view(visit):
    board = Board(visit.page)
    expect(board.root).to_be_in_viewport(ratio=0.99)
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
    board.button("Solve").click()
    expect(board.face).to_have_attribute("data-face", "won", timeout=90_000)
    board.button("Review").click()
    board.root.get_by_role("slider", name="Move").press("Home")
    board.expect_cell(4, 4, "covered")


def test_a_lesson_runs_to_its_end(site):
    assert site.run_notebook("flood_fill.ipynb") == []
