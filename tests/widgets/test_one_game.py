"""What the board says and shows around one game."""

import json
import re
import threading

import pytest

from minesweeper_widget import Game, Minesweeper, solver
from minesweeper_widget.session.protocol import LOCK
from tests.games import SMALL, cells_with


@pytest.fixture
def page(open_page):
    return open_page(Minesweeper(Game.from_map(SMALL), devel=True))


def test_every_cell_that_a_hint_names_is_marked(open_page):
    page = open_page(Minesweeper("intermediate", seed=7, no_guess=True, start=(8, 8)))
    while page.widget.status == "playing":
        note = page.gesture("hint")["note"]
        assert {f"({row}, {col})" for row, col in note["named"]} == set(re.findall(r"\(\d+, \d+\)", note["text"]))
        page.gesture("reveal", cell=note["cell"])


def test_flagging_a_mine_that_a_hint_names_keeps_the_hint(open_page):
    page = open_page(Minesweeper("advanced", seed=7, start=(8, 8)))
    note = page.gesture("hint")["note"]
    assert page.gesture("flag", cell=note["mines"][0])["note"] == note
    assert page.gesture("flag", cell=note["cell"])["note"]["text"] == ""


def test_a_restarted_board_marks_its_start_until_a_cell_is_open(open_page):
    page = open_page(Minesweeper(seed=3, no_guess=True, start=(4, 4)))
    assert page.gesture("restart")["start"] == [4, 4]
    assert page.gesture("reveal", cell=[4, 4])["start"] is None


@pytest.mark.parametrize("switch", ["odds", "mines"])
def test_a_switch_that_helps_marks_the_game_as_assisted(page, switch):
    page.gesture(switch, on=True)
    assert page.widget.game.assisted


def test_taking_a_snapshot_changes_nothing(page):
    page.gesture("reveal", cell=[2, 1])
    page.gesture("reveal", cell=[0, 1])
    save, snapshot = page.widget.game.export(), page.widget._snapshot_now()
    assert (page.widget._snapshot_now(), page.widget.game.export()) == (snapshot, save)
    assert not page.widget.game.assisted


def test_the_replay_stays_until_its_move_is_gone(page):
    page.gesture("reveal", cell=[2, 1])
    page.gesture("replay", on=True)
    page.gesture("flag", cell=[0, 1])
    page.gesture("undo")
    assert page.state["_replay"]
    page.widget.game.undo()
    assert not page.state["_replay"]


def test_a_flood_that_is_too_large_cannot_be_replayed(open_page):
    assert not open_page(Minesweeper(rows=200, cols=200, mines=0, start=(0, 0))).snapshot["can_replay"]


def test_the_review_is_of_a_finished_game_and_goes_when_that_goes_on(page):
    page.gesture("reveal", cell=[2, 1])
    assert "once the game is over" in page.gesture("review", on=True)["error"]
    page.gesture("reveal", cell=[0, 1])
    page.gesture("review", on=True)
    assert page.state["_review"]
    page.gesture("undo")
    assert not page.state["_review"]


def test_solve_makes_one_move_at_a_time(open_page):
    page = open_page(Minesweeper(seed=1, no_guess=True))
    for asked in range(1, 200):
        status = page.gesture("solve")["status"]
        assert len(page.widget.game.moves) == asked
        if status != "playing":
            break
    assert (status, page.widget.game.assisted) == ("won", True)


def test_a_loss_says_who_made_the_move(open_page):
    solved, coded, clicked = (open_page(Minesweeper(Game.from_map("**."))) for _ in range(3))
    solved.gesture("solve")
    coded.widget.game.reveal(0, 0)
    clicked.gesture("reveal", cell=[0, 0])
    said = [page.snapshot["note"]["text"].split(" revealed")[0] for page in (solved, coded, clicked)]
    assert said == ["You lost. Solve", "You lost. Your code", "You lost. You"]


def test_a_loss_and_its_review_name_the_same_safe_cell(open_page):
    cells = []
    for seed in range(8):
        page = open_page(Minesweeper("intermediate", seed=seed, no_guess=True, start=(8, 8)))
        note = page.gesture("reveal", cell=cells_with(page.widget.game.mine_map().split(), "*")[-1])["note"]
        page.gesture("review", on=True)
        *_, before, last = json.loads(page.state["_review"])["moments"]
        assert (note["kind"], before["better"], last["better"]) == ("safe", note["cell"], note["cell"])
        cells.append((tuple(note["cell"]), solver.review(page.widget.game)[-1].better))
    assert any(named != nearest for named, nearest in cells)


def test_a_move_from_python_ends_a_pause(page):
    page.gesture("reveal", cell=[2, 1])
    assert page.gesture("pause")["paused"]
    page.widget.game.flag(0, 1)
    assert not page.snapshot["paused"]


def lock_is_free():
    taken = []
    thread = threading.Thread(target=lambda: LOCK.acquire(timeout=10) and (taken.append(True), LOCK.release()))
    thread.start()
    thread.join()
    return bool(taken)


@pytest.mark.parametrize("way", ["observe", "watch", "watch before the board"])
def test_a_bot_that_answers_a_click_shows_move_by_move(open_page, way):
    game, shown = Game(seed=1, no_guess=True), []

    def bot(*_):
        if shown:
            return
        for _ in range(3):
            shown.append(page.snapshot["view"] == game.view() and lock_is_free())
            game.reveal(*solver.best_move(game.view(), game.mines))

    if way == "watch before the board":
        game.watch(bot)
    page = open_page(Minesweeper(game))
    if way == "watch":
        game.watch(bot)
    if way == "observe":
        page.widget.observe(bot, "status")
    assert page.gesture("reveal", cell=[4, 4])["error"] == ""
    assert shown == [True] * 3
