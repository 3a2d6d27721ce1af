import base64
import gc
import inspect
import json
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
import traitlets
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minesweeper_widget import FloodFill, Game, Minesweeper, MinesweeperError
from tests.games import SMALL, play


@pytest.fixture
def page(open_page):
    return open_page(Minesweeper(Game.from_map(SMALL)))


def test_it_takes_the_arguments_of_game_or_a_game():
    assert repr(Minesweeper("advanced", mines=5, seed=1)) == "<Minesweeper 16x30, mines=5, flags=0, ready>"
    game = Game(seed=1, start=(4, 4))
    for board in Minesweeper(game), Minesweeper(game=game):
        assert (board.game, board.status, board.mines_left) == (game, "playing", 10)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"colums": 5}, TypeError, "did you mean 'cols'"),
        ({"level": Game(), "seed": 1}, TypeError, "seed cannot be given"),
        ({"game": "beginner"}, TypeError, "must be a Game"),
        ({"devel": "yes"}, TypeError, "True or False"),
        ({"rows": 0}, MinesweeperError, "from 1 to 1000"),
        ({"cell_size": 0}, MinesweeperError, "from 8 to 96"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        Minesweeper(**options)


@pytest.mark.parametrize(
    ("trait", "value", "error"),
    [("game", None, TypeError), ("cell_size", 500, MinesweeperError), ("status", "won", traitlets.TraitError)],
)
def test_a_bad_assignment_changes_nothing(page, trait, value, error):
    before = getattr(page.widget, trait)
    with pytest.raises(error):
        setattr(page.widget, trait, value)
    assert getattr(page.widget, trait) == before


def test_a_gesture_gets_exactly_one_update(page):
    statuses = []
    page.widget.observe(lambda change: statuses.append(change.new), "status")
    assert page.gesture("reveal", cell=[2, 1])["view"] == page.widget.game.view() == ["####", "112#", "..11", "...."]
    assert (statuses, len(page.received)) == (["playing"], 1)


def test_an_assigned_game_shows_and_the_old_one_is_let_go(page):
    old, new = page.widget.game, Game(rows=1, cols=2, mines=1)
    page.widget.game = new
    new.flag(0, 0)
    sent = len(page.received)
    old.flag(1, 1)
    assert (page.snapshot["view"], page.widget.mines_left, len(page.received)) == (["F#"], 0, sent)


def test_an_observer_may_start_the_next_game(page):
    board = page.widget
    board.observe(lambda change: change.new == "lost" and board.new_game(), "status")
    assert page.gesture("reveal", cell=[0, 1])["view"] == ["####"] * 4
    assert (board.status, page.snapshot["error"]) == ("ready", "")


def test_nothing_that_is_sent_depends_on_a_covered_mine_or_the_seed(open_page):
    def all_that_is_sent(rows):
        page = open_page(Minesweeper(Game.from_map(rows)))
        for kind in "reveal", "hint", "odds", "mines", "replay", "hello":
            page.gesture(kind, cell=[0, 0], on=True)
        for message in page.received:
            message["state"]["_snapshot"].pop("elapsed")
        assert page.state["_replay"]
        return page.received, page.widget._repr_mimebundle_()[0]["image/svg+xml"]

    assert all_that_is_sent("..*..*") == all_that_is_sent("..**..")
    assert "987654321" not in json.dumps(Minesweeper(seed=987654321, start=(0, 0)).get_state())


def test_show_mines_under_devel(open_page):
    page = open_page(Minesweeper(Game.from_map("..*"), devel=True))
    assert page.snapshot["mine_map"] is None
    assert page.gesture("mines", on=True)["mine_map"] == [".1*"]


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3), st.lists
)
KINDS = ["reveal", "flag", "chord", "new", "odds", "no-guess", "import", "confirm", "export", "replay", "solve"]
FIELDS = st.dictionaries(st.sampled_from(["cell", "level", "rows", "on", "data", "format", "replace"]), JUNK)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(JUNK | st.builds(lambda kind, rest: {"type": kind, "game": 0, **rest}, st.sampled_from(KINDS) | JUNK, FIELDS))
def test_a_malformed_message_never_breaks_the_board(open_page, message):
    page = open_page(Minesweeper(Game.from_map(SMALL)))
    assert page.post(message)["answers"] == 1
    page.gesture("restart")
    assert page.gesture("flag", cell=[0, 0])["view"][0][0] == "F"
    assert not page.snapshot["error"]


def test_a_burst_of_moves_sends_few_messages_and_ends_right(open_page):
    page, started = open_page(Minesweeper("advanced")), time.monotonic()
    play(page.widget.game, [("flag", n % 16, n % 29) for n in range(5000)])
    assert page.widget.mines_left == page.widget.game.mines_left
    while page.snapshot["view"] != page.widget.game.view():  # The last snapshot comes from a timer.
        assert time.monotonic() - started < 60
        time.sleep(0.01)
    assert len(page.received) < 30 + 60 * (time.monotonic() - started)


def test_without_threads_every_move_is_sent(open_page, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    page = open_page(Minesweeper())
    play(page.widget.game, [("flag", 0, 0)] * 101)
    assert page.snapshot["mines_left"] == 9


def test_clicks_and_python_moves_from_two_threads(open_page):
    page = open_page(Minesweeper("advanced"))
    with ThreadPoolExecutor(2) as pool:
        clicks = pool.submit(lambda: [page.gesture("flag", cell=divmod(n, 30)) for n in range(240)])
        pool.submit(play, page.widget.game, [("flag", *divmod(n, 30)) for n in range(240, 480)]).result()
        clicks.result()
    assert (page.gesture("hello")["view"], page.widget.mines_left) == (["F" * 30] * 16, 99 - 480)


@pytest.mark.parametrize(
    ("rows", "moves", "note"),
    [
        ("*.*", [("reveal", 0, 0)], "There was no safe move: you had to guess."),
        (".*..", [("reveal", 0, 0), ("reveal", 0, 1)], "There was a safe move. (0, 2) is safe"),
        ("..*", [("reveal", 0, 0)], "\n3BV 1 (the fewest reveals that clear this board), 1 click."),
        (".*.", [("reveal", 0, 0), ("reveal", 0, 2)], " 3BV/s, 2 clicks."),
    ],
)
def test_the_note_at_the_end(open_page, rows, moves, note):
    page = open_page(Minesweeper(Game.from_map(rows)))
    play(page.widget.game, moves)
    assert note in page.snapshot["note"]["text"]
    assert not page.widget.game.assisted


def test_the_odds_follow_the_game_and_mark_it(page):
    page.gesture("odds", on=True)
    odds = base64.b64decode(page.gesture("reveal", cell=[2, 1])["odds"])
    assert (list(odds[:8]), page.widget.game.assisted) == ([0, 100, 0, 0, 0, 0, 0, 100], True)


def test_no_guessing_holds_for_a_board_that_is_not_laid_yet(open_page):
    page = open_page(Minesweeper("advanced", seed=3))
    page.gesture("no-guess", on=True)
    page.gesture("reveal", cell=[5, 5])
    assert page.widget.game.mine_map() == Game("advanced", seed=3, no_guess=True, start=(5, 5)).mine_map()


def test_the_save_goes_out_once_and_is_kept_in_no_trait(page):
    page.gesture("export", format="save")
    save = page.widget.game.export()
    assert page.received[0] == {"method": "custom", "content": {"export": save, "warning": ""}}
    assert save not in json.dumps(page.widget.get_state())


def test_a_small_flood_on_a_large_board_replays_and_a_large_one_is_refused():
    board = Minesweeper(rows=200, cols=200, mines=8000, seed=1, start=(100, 100))
    replay = board.replay_flood()
    replay.step = replay.steps
    assert sorted("".join(replay.view()).replace("#", "")) == sorted(str(board.game).replace("#", "").replace("\n", ""))
    with pytest.raises(MinesweeperError, match="2,500 cells"):
        Minesweeper(rows=200, cols=200, mines=0, start=(0, 0)).replay_flood()
    with pytest.raises(MinesweeperError, match="no flood"):
        Minesweeper().replay_flood()


@pytest.mark.parametrize("make", [Minesweeper, FloodFill])
def test_a_closed_widget_is_freed(make):
    widget = make()
    widget.close()
    left = weakref.ref(widget)
    del widget
    gc.collect()
    assert left() is None


def test_each_view_is_told_how_far_its_gestures_are_answered(page):
    page.gesture("flag", cell=[0, 0], sender="one", serial=7)
    assert page.gesture("nonsense", sender="other", serial=2)["answered"] == {"one": 7, "other": 2}


def test_a_click_on_a_replaced_game_is_said_to_be_dropped(page):
    page.gesture("new")
    assert "dropped" in page.gesture("reveal", cell=[0, 0], game=0)["error"]
    assert not page.widget.game.mines_laid


@pytest.mark.parametrize("make", [Minesweeper, FloodFill])
def test_the_page_sizes_the_cells_until_a_size_is_given(make):
    fitted, given = make(), make(cell_size=28)
    assert [(each.cell_size, each.get_state()["_fit"]) for each in (fitted, given)] == [(28, True), (28, False)]
    fitted.cell_size = 28
    assert not fitted.get_state()["_fit"]


def test_a_board_can_start_with_its_odds_showing(open_page):
    page = open_page(Minesweeper(seed=1, start=(4, 4), odds=True))
    assert (len(base64.b64decode(page.snapshot["odds"])), page.widget.game.assisted) == (81, True)


def test_shift_tab_shows_and_explains_every_argument():
    names = list(inspect.signature(Minesweeper).parameters)
    assert set(inspect.signature(Game).parameters) < set(names)
    assert [name for name in names if f"  {name}: " not in Minesweeper.__doc__] == []
