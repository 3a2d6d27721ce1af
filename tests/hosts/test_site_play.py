"""The site's front page."""

import json
import re
from time import monotonic

import pytest
from playwright.sync_api import expect

from minesweeper_widget import Game, best_times
from tests.browser.widgets import Board, Widget
from tests.games import cells_with
from tests.hosts.site import wait_for_python

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 664}
STORED_FILES = """() => new Promise((resolve) => {
    indexedDB.open("minesweeper-widget").onsuccess = ({ target }) => {
        const request = target.result.transaction("data-folder").objectStore("data-folder").getAll();
        request.onsuccess = () => resolve(request.result);
    };
})"""


def begin(page, host):
    """A game under way on a new page."""
    page.goto(host.address)
    board = Board(page)
    board.cell(4, 4).click()
    wait_for_python(page)
    board.expect_cell(4, 4, "0")
    return board


def stored_games(page):
    files = [file for file in page.evaluate(STORED_FILES) if file["path"].startswith("games/")]
    return [Game.load(json.loads(file["text"])["save"]) for file in files]


def win(board):
    """By hand, with a look at the stored save that the page cannot notice."""
    (game,) = (game for game in stored_games(board.page) if game.view() == board.view())
    board.click_at_once([cell for cell in cells_with(game.mine_map().split(), ".12345678") if game.reveal(*cell)])
    board.expect_face("won")


@pytest.mark.parametrize(("window", "scheme", "side"), [(LAPTOP, "light", 48), (PHONE, "dark", 39)])
def test_the_board_fills_the_middle_of_the_window(window, scheme, side, browser, host):
    with browser.new_context(viewport=window, color_scheme=scheme, has_touch=window is PHONE) as context:
        page = context.new_page()
        page.goto(host.address)
        board = Board(page)
        wait_for_python(page)
        board.cell(4, 4).tap() if window is PHONE else board.cell(4, 4).click()
        board.expect_cell(4, 4, "0")
        expect(board.root).to_be_in_viewport(ratio=1)
        expect(board.root).to_have_css("color-scheme", scheme)
        frame = board.root.bounding_box()
        assert frame["x"] + frame["width"] / 2 == pytest.approx(window["width"] / 2, abs=2)
        assert board.cell(0, 0).bounding_box()["width"] >= side
        assert Widget(page.locator("body")).accessibility_faults() == []
    assert not [path for path in host.requested if re.search("jupyter|ipy|anywidget|/build/|.whl", path)]


def test_two_tabs_keep_their_games_and_times_as_the_data_folder_does(page, host, data_folder):
    first, second = begin(page, host), begin(page.context.new_page(), host)
    left = second.view()
    second.page.close()
    third = begin(page.context.new_page(), host)
    win(first)
    win(third)

    page.reload()
    wait_for_python(page)
    first.button("Resume last game").click()
    first.expect_view(left)
    for file in page.evaluate(STORED_FILES):
        (data_folder / file["path"]).parent.mkdir(parents=True, exist_ok=True)
        (data_folder / file["path"]).write_text(file["text"])
    assert len(best_times("beginner")) == 2


def test_the_clock_is_kept_between_moves(page, host):
    begin(page, host)
    deadline = monotonic() + 60
    while stored_games(page)[0].elapsed < 2:
        assert monotonic() < deadline
        page.wait_for_timeout(200)


def test_a_browser_that_keeps_nothing_says_so_and_still_plays(page, host):
    def without_storage(route):
        worker = route.fetch()
        route.fulfill(response=worker, body=f"indexedDB.open = () => {{ throw new DOMException() }};{worker.text()}")

    page.route("**/worker.js", without_storage)
    begin(page, host)
    expect(page.get_by_text("This browser keeps nothing")).to_be_visible()
