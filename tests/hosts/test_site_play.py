"""The site's front page."""

import json
import re
from contextlib import contextmanager
from time import monotonic

import pytest
from playwright.sync_api import expect

from minesweeper_widget import Game, best_times
from tests.browser.widgets import Board, Widget
from tests.games import cells_with
from tests.hosts.site import PATIENCE, wait_for_python

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 664}
STORED_FILES = """() => new Promise((resolve) => {
    indexedDB.open("minesweeper-widget").onsuccess = ({ target }) => {
        const request = target.result.transaction("data-folder").objectStore("data-folder").getAll();
        request.onsuccess = () => resolve(request.result);
    };
})"""


GONE = {"key": "gone", "view": ["1##"], "mines_left": 1, "elapsed": 5, "paused": False}


@contextmanager
def python_held_back(page):
    """The download of Python waits until the block ends."""
    page.route("**/*.wasm", lambda route: None)
    yield
    page.unroute("**/*.wasm")


def wait_for_bookmark(page, condition):
    page.wait_for_function(f"JSON.parse(localStorage['minesweeper-widget board']).{condition}")


def covered_safe_cells(game):
    return [(row, col) for row, col in game.covered() if game.mine_map().split()[row][col] != "*"]


def begin(page, host):
    """A game under way on a new page. On a Beginner board, one click wins now and then."""
    page.goto(host.address)
    board = Board(page)
    board.level.select_option("intermediate")
    board.cell(4, 4).click()
    wait_for_python(page)
    board.expect_cell(4, 4, "0")
    return board


def choose_size(board, *size):
    board.level.select_option("custom")
    for label, number in zip(["Rows", "Columns", "Mines"], size, strict=True):
        board.root.get_by_label(label, exact=True).fill(str(number))
    board.button("Start").click()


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


def test_a_reload_shows_the_game_before_python_starts_and_loses_no_click(page, host):
    board = begin(page, host)
    (game,) = stored_games(page)
    mine, safe = cells_with(game.mine_map().split(), "*")[0], covered_safe_cells(game)[0]
    with python_held_back(page):
        page.reload()
        Board(page).expect_view(game.view())
        expect(board.level).to_have_value("intermediate")
        page.wait_for_function("document.querySelector('[role=timer]').textContent >= 3")
        board.cell(*mine).click(button="right")
        board.cell(*safe).click()
        page.reload()
        Board(page).expect_cell(*mine, "flag")
        shown = int(board.clock.text_content())
        assert shown >= 3
        assert "*" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    game.flag(*mine)
    game.reveal(*safe)
    board.expect_view(game.view())
    assert stored_games(page)[0].elapsed >= shown

    board.button("Pause").click()
    expect(board.root.get_by_text("Paused", exact=True)).to_be_visible()
    wait_for_bookmark(page, "game.paused")
    page.reload()
    wait_for_python(page)
    board.button("Resume").click()
    board.expect_view(game.view())
    win(board)
    expect(board.root).to_contain_text("new best time")
    with python_held_back(page):
        page.reload()
        Board(page).expect_view(["#" * 16] * 16)


def test_every_gesture_made_while_python_loads_is_kept_and_the_choices_are_remembered(page, host):
    with python_held_back(page):
        page.goto(host.address)
        board = Board(page)
        board.cell(4, 4).click()
        board.face.click()
        board.switch_on("No guessing")
        choose_size(board, 20, 12, 30)
        board.cell(19, 11).click()
        board.level.select_option("intermediate")
        board.cell(15, 15).click()
    board.expect_cell(15, 15, "0")
    expect(board.error).to_be_empty()
    games = {(game.rows, game.cols, game.mines, game.rules.no_guess) for game in stored_games(page)}
    assert games == {(9, 9, 10, False), (20, 12, 30, True), (16, 16, 40, True)}

    board.face.click()
    wait_for_bookmark(page, "game === undefined")
    later = page.context.new_page()
    with python_held_back(later):
        later.goto(host.address)
        board = Board(later)
        expect(board.level).to_have_value("intermediate")
        board.open_menu()
        expect(board.switch("No guessing")).to_be_checked()
        board.choose("Best times")
        expect(board.button("Clear")).to_be_disabled()


@pytest.mark.parametrize("clicks", [[], [(1, 1)]])
def test_a_size_that_python_refuses_once_it_has_loaded_says_why_and_takes_no_click(clicks, page, host):
    with python_held_back(page):
        page.goto(host.address)
        board = Board(page)
        board.switch_on("No guessing")
        choose_size(board, 3, 3, 8)
        board.expect_view(["###"] * 3)
        board.click_at_once(clicks)
    expect(board.error).to_contain_text("try fewer mines", timeout=PATIENCE)
    expect(board.error).to_be_visible()
    board.expect_view(["#" * 9] * 9)


def test_two_tabs_play_one_game_in_turn_or_a_game_each(page, host, data_folder):
    first, tab = begin(page, host), page.context.new_page()
    tab.goto(host.address)
    second = Board(tab)
    wait_for_python(tab)
    (game,) = stored_games(page)
    for board, mine in zip([second, first, second], cells_with(game.mine_map().split(), "*"), strict=False):
        board.cell(*mine).click(button="right")
        game.flag(*mine)
        for each in first, second:
            each.expect_view(game.view())

    first.face.click()
    first.expect_cell(4, 4, "covered")
    first.cell(4, 4).click()
    first.expect_cell(4, 4, "0")
    tab.reload()
    wait_for_python(tab)
    second.expect_view(game.view())
    win(first)
    win(second)
    for file in page.evaluate(STORED_FILES):
        (data_folder / file["path"]).parent.mkdir(parents=True, exist_ok=True)
        (data_folder / file["path"]).write_text(file["text"])
    assert len(best_times("intermediate")) == 2


@pytest.mark.parametrize(
    "kept",
    [
        '{"size": {"rows": 2',
        '{"size": "large", "snapshot": {}}',
        json.dumps({"size": {"rows": 9, "cols": 9, "mines": 10}, "game": GONE | {"view": ["*" * 9] * 9}}),
    ],
)
def test_a_bookmark_of_another_shape_gives_a_new_board(kept, page, host):
    page.add_init_script(f"localStorage['minesweeper-widget board'] = {json.dumps(kept)}")
    with python_held_back(page):
        page.goto(host.address)
        Board(page).expect_view(["#" * 9] * 9)


def test_a_click_in_a_game_that_is_gone_lands_on_no_other(page, host):
    kept = json.dumps({"size": {"rows": 1, "cols": 3, "mines": 1}, "game": GONE})
    page.add_init_script(f"localStorage['minesweeper-widget board'] = {json.dumps(kept)}")
    with python_held_back(page):
        page.goto(host.address)
        board = Board(page)
        board.expect_view(["1##"])
        board.cell(0, 2).click()
    expect(board.error).to_contain_text("no longer kept here", timeout=PATIENCE)
    assert board.view() == ["###"]


def test_a_database_that_the_browser_closes_is_opened_again(page, host):
    board = begin(page, host)
    (game,) = stored_games(page)
    # As iOS does to a page in the background: the connection that is in use stops working.
    page.workers[0].evaluate("""() => {
        const { transaction } = IDBDatabase.prototype;
        IDBDatabase.prototype.transaction = function (...options) {
            IDBDatabase.prototype.transaction = transaction;
            this.close();
            return this.transaction(...options);
        };
    }""")
    board.cell(*(safe := covered_safe_cells(game)[0])).click()
    game.reveal(*safe)
    board.expect_view(game.view())
    assert stored_games(page)[0].view() == game.view()
    expect(page.get_by_text("This browser keeps nothing")).to_be_hidden()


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
