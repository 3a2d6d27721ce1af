"""No gesture loses a game."""

import base64
from types import SimpleNamespace

import pytest

from minesweeper_widget import Game, Minesweeper
from minesweeper_widget.widgets import minesweeper

IMPORTED = base64.b64encode(b"..*").decode()


def resume(page):
    return page.gesture("reopen", key=page.snapshot["games"][0]["key"])


@pytest.fixture
def page(open_page):
    page = open_page(Minesweeper(seed=7, start=(4, 4)))
    page.gesture("flag", cell=page.widget.game.covered()[0])
    return page


@pytest.mark.parametrize(
    "gestures",
    [
        [{"type": "new"}],
        [{"type": "new"}, {"type": "new", "level": "advanced"}],
        [{"type": "restart"}, {"type": "restart"}],
        [{"type": "import", "data": IMPORTED}, {"type": "confirm", "replace": True}],
    ],
)
def test_the_last_game_comes_back_whole(page, wait, gestures):
    game = page.widget.game
    before = game.view(), game.moves, game.assisted
    for gesture in gestures:
        page.gesture(**gesture)
    assert (page.snapshot["status"], page.snapshot["offer"]) == ("ready", True)
    wait(100)
    resume(page)
    game = page.widget.game
    assert (game.view(), game.moves, game.assisted) == before
    assert (page.snapshot["view"], page.snapshot["paused"], page.snapshot["offer"]) == (before[0], False, False)
    assert game.elapsed < 100


def test_going_back_keeps_the_game_that_it_leaves(page):
    page.gesture("new")
    second = page.gesture("reveal", cell=[4, 4])["view"]
    resume(page)
    assert resume(page)["view"] == second


@pytest.mark.parametrize(
    ("size", "error"),
    [
        (("9", "", "1"), "Columns must be a whole number from 1 to 1000."),
        (("2.5", "9", "1"), "Rows must be a whole number from 1 to 1000."),
        (("9", "1e4", "1"), "Columns must be from 1 to 1000, not 10000."),
        (("2", "3", "6"), "Mines on a 2x3 board must be from 0 to 5, not 6."),
        (("4", "4", "14"), "needs no guess: try fewer mines."),
    ],
)
def test_a_size_that_will_not_do_leaves_the_game_as_it_was(page, size, error):
    game = page.widget.game
    page.gesture("no-guess", on=True)
    rows, cols, mines = size
    assert page.gesture("new", rows=rows, cols=cols, mines=mines)["error"].endswith(error)
    assert (page.widget.game, game.paused) == (game, False)


def test_a_fresh_board_offers_the_game_that_was_kept(data_folder, open_page):
    first = open_page(Minesweeper("intermediate"))
    assert not first.snapshot["offer"]
    view = first.gesture("reveal", cell=[8, 8])["view"]
    first.widget.close()
    assert not open_page(Minesweeper()).snapshot["offer"]
    fresh = open_page(Minesweeper("intermediate"))
    assert fresh.snapshot["offer"]
    assert (resume(fresh)["view"], fresh.widget.status) == (view, "playing")


def test_a_win_by_hand_enters_the_best_times_until_they_are_cleared(data_folder, open_page):
    page = open_page(Minesweeper())
    page.gesture("reveal", cell=[4, 4])
    game = page.widget.game
    for cell in game.covered():
        if not game._state.board.layout[cell]:
            page.gesture("reveal", cell=cell)
    assert "best time" in page.snapshot["note"]["text"]
    for clear, count in (False, 1), (True, 0):
        page.gesture("times", clear=clear)
        beginner = page.received[-2]["content"]["times"][0]
        assert (beginner["played"], beginner["won"], len(beginner["wins"])) == (count, count, count)


def test_new_game_from_python_keeps_the_way_back_and_an_assignment_does_not(page, open_page):
    page.widget.new_game()
    assert page.snapshot["offer"]
    other = open_page(Minesweeper(seed=7, start=(4, 4)))
    game, other.widget.game = other.widget.game, Game()
    assert (other.snapshot["offer"], game.paused) == (False, False)


def test_a_click_on_a_fresh_board_does_not_lose_the_kept_game(data_folder, open_page):
    view = open_page(Minesweeper("advanced", seed=7)).gesture("reveal", cell=[4, 4])["view"]
    fresh = open_page(Minesweeper("intermediate", seed=1))
    fresh.gesture("reveal", cell=[4, 4])
    assert not fresh.gesture("hello")["offer"]
    assert resume(fresh)["view"] == view
    assert [game["name"].split(",")[0] for game in fresh.snapshot["games"]] == ["Intermediate"]


@pytest.mark.parametrize("metadata", [lambda cell: {"cellId": cell}, lambda cell: {"colab": {"cell_id": cell}}])
def test_equal_boards_in_two_cells_are_each_offered_their_own_game(data_folder, open_page, monkeypatch, metadata):
    def run(cell):
        shell = SimpleNamespace(parent_header={"metadata": metadata(cell)})
        monkeypatch.setattr(minesweeper, "get_ipython", lambda: shell)
        return open_page(Minesweeper("advanced"))

    views = [run(cell).gesture("reveal", cell=[4, 4])["view"] for cell in "ab"]
    assert [resume(run(cell))["view"] for cell in "ab"] == views


def test_new_game_from_python_follows_from_a_loaded_save(open_page):
    game = Game.load(Game(seed=1).export())
    (board := open_page(Minesweeper(game)).widget).new_game()
    assert board.game.seed == game.new_game().seed


def test_a_restart_leaves_the_game_to_resume(data_folder, open_page):
    page = open_page(Minesweeper("advanced", seed=7))
    view = page.gesture("reveal", cell=[4, 4])["view"]
    page.gesture("restart")
    assert resume(open_page(Minesweeper()))["view"] == view


def test_the_best_times_say_what_keeps_every_game_out(data_folder, open_page):
    def why_not(board):
        (page := open_page(board)).gesture("times", clear=False)
        return page.received[0]["content"]["why_not_counted"]

    assert why_not(Minesweeper()) == ""
    assert "given seed" in why_not(Minesweeper(seed=1))
    (data_folder / "best-times.txt").write_text("minesweeper-widget best times, version 9")
    assert "newer release" in why_not(Minesweeper())
