"""The clock counts only time in which a player could play."""

import asyncio
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, Minesweeper
from minesweeper_widget.session import Session
from minesweeper_widget.widgets import minesweeper
from minesweeper_widget.widgets.watchdog import Watchdog
from tests.records.player import View

MAP = ".*.*."


@pytest.fixture
def session(wait):
    return Session(Game.from_map(MAP))


@pytest.fixture
def view(session):
    """A view that has opened the first cell, and shows the game."""
    return View(session).send("hello").send("reveal", cell=[0, 0]).send("shown")


@pytest.fixture
def watch(wait):
    def for_seconds(seconds, *views, busy=False):
        for _ in range(seconds):
            wait(1)
            for view in views:
                (view.make if busy else view.send)("shown")

    return for_seconds


def test_a_win_that_waits_for_a_busy_kernel_is_timed_when_it_was_made(session, view, watch, wait):
    watch(7, view, busy=True)
    view.make("reveal", cell=[0, 2]).make("reveal", cell=[0, 4])
    wait(14.7)
    view.deliver()
    assert (session.game.status, session.game.elapsed) == ("won", 7)


def test_a_late_click_is_timed_on_a_clock_that_code_started(session, wait):
    view = View(session).send("hello")
    session.game.reveal(0, 0)
    wait(7)
    view.make("flag", cell=[0, 1])
    wait(14)
    view.deliver()
    assert (session.game.moves[-1].at, session.game.elapsed) == (7, 21)


def test_a_burst_from_a_new_sender_keeps_its_gaps_and_the_wait_for_the_opening_is_free(session, wait):
    view = View(session).make("hello")
    for seconds, col in (2, 0), (5, 2):
        wait(seconds)
        view.make("reveal", cell=[0, col])
    wait(10)
    view.deliver().send("shown")
    wait(1)
    view.send("reveal", cell=[0, 4])
    assert [move.at for move in session.game.moves] == [0, 5, 6]


stamps = st.floats() | st.integers() | st.floats(0, 10) | st.none() | st.text(max_size=1)
gestures = st.sampled_from(["flag", "flag", "pause", "resume", "shown", "hidden", "undo", "redo"])


@given(st.lists(st.tuples(st.sampled_from("ab"), gestures, stamps)))
def test_no_stamp_makes_a_time_negative_or_puts_moves_out_of_order(messages):
    session = Session(game := Game.from_map(MAP))
    game.reveal(0, 0)
    for sender, type, stamp in messages:
        session.answer({"type": type, "cell": [0, 1], "game": 0, "sender": sender, "made_at": stamp})
        times = [0, *(move.at for move in game.moves), game.elapsed + 1e-6]
        assert (times, session.snapshot()["error"]) == (sorted(times), "")
        assert game.elapsed < float("inf")


def test_a_stamp_that_runs_backwards_gains_nothing(session, view, watch):
    watch(7, view)
    view.send("flag", cell=[0, 1], made_at=0)
    assert session.game.moves[-1].at == 7


def test_a_stamp_from_the_future_costs_nothing(session, view, watch):
    watch(7, view)
    view.ahead += 3600
    view.send("flag", cell=[0, 1])
    assert (session.game.moves[-1].at, session.game.elapsed) == (7, 7)


@pytest.mark.parametrize("busy", [False, True])
def test_a_hidden_game_pauses_and_goes_on_when_it_is_shown(session, view, watch, wait, busy):
    say = view.make if busy else view.send
    watch(13, view, busy=busy)
    say("hidden")
    wait(36)
    assert session.game.paused != busy
    say("shown")
    watch(2, view, busy=busy)
    view.deliver()
    assert (session.game.elapsed, session.game.paused) == (15, False)


def test_a_pause_of_the_players_own_outlasts_their_absence(session, view):
    view.send("pause").send("hidden").send("shown")
    assert (session.game.paused, session.snapshot()["unattended"]) == (True, False)


@pytest.mark.parametrize("on_another_board", [False, True])
def test_a_second_view_keeps_it_running(session, view, watch, on_another_board):
    second = View(Session(session.game) if on_another_board else session, ahead=-5).send("shown")
    view.send("hidden")
    watch(9, second)
    assert not session.game.paused
    second.send("hidden")
    assert (session.game.elapsed, session.game.paused) == (9, True)


@pytest.mark.parametrize("leave", [Session.close, lambda session: session.show(Game())], ids=["closed", "replaced"])
def test_a_game_that_is_taken_off_its_board_pauses(session, view, watch, leave):
    game = session.game
    watch(2, view)
    leave(session)
    assert (game.elapsed, game.paused) == (2, True)


@pytest.mark.parametrize(("only_held_up", "elapsed"), [(False, 13), (True, 49)])
def test_a_silent_view_is_gone_unless_its_heartbeats_turn_up(session, view, watch, only_held_up, elapsed):
    watch(13, view)
    watch(36, view, busy=True)
    session.game.internal.drop_silent_views()
    assert (session.game.elapsed, session.game.paused) == (13, True)
    view.deliver() if only_held_up else View(session).send("shown")
    assert (session.game.elapsed, session.game.paused) == (elapsed, False)


def test_a_kernel_that_is_killed_while_busy_has_not_stored_the_time_since_its_page_fell_silent(data_folder, wait):
    session = Session(Game.from_map(MAP), autosave=False)
    view = View(session).send("reveal", cell=[0, 0]).send("shown")
    wait(2)
    view.send("shown")
    wait(600)
    session.flush()
    assert [game.data.elapsed for game in Session(Game()).records.under_way().values()] == [2]


def test_a_page_whose_clock_stood_still_in_its_sleep_gets_the_right_time(session, view, watch, wait):
    watch(2, view)
    view.send("hidden")
    wait(3600)
    view.ahead -= 3600
    assert view.send("shown").session.game.elapsed == 2


def test_a_bot_plays_on_unseen(session, view, wait):
    view.send("hidden")
    for col in 2, 4:
        wait(5)
        session.game.reveal(0, col)
    assert (session.game.status, session.game.elapsed) == ("won", 5)


def test_heartbeats_wake_no_watcher_and_bring_a_snapshot_only_to_correct_the_clock(wait):
    heard = []
    session = Session(Game.from_map(MAP), on_change=partial(heard.append, "snapshot"))
    view = View(session).send("reveal", cell=[0, 0])
    session.game.watch(partial(heard.append, "watcher"))
    wait(1)
    for _ in range(3):
        view.send("shown")
        wait(1)
    assert heard == ["snapshot"]


def run_until(condition, start):
    async def run():
        start()
        while not condition():
            await asyncio.sleep(0.01)

    loop = asyncio.new_event_loop()
    loop.run_until_complete(asyncio.wait_for(run(), 60))
    loop.close()


def test_a_board_pauses_by_itself_when_its_page_falls_silent(wait, monkeypatch):
    def show_and_crash():
        board._handle_custom_msg({"type": "shown", "game": 0, "sender": "page", "made_at": 0}, [])
        wait(60)

    monkeypatch.setattr(minesweeper, "Watchdog", lambda _, action: Watchdog(0, action))
    board = Minesweeper("advanced", start=(4, 4))
    run_until(lambda: board.game.paused, show_and_crash)
    assert (board.game.elapsed, board.get_state()["_snapshot"]["unattended"]) == (0, True)
    board.close()
