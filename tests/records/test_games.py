"""The games under way: none is lost, and each keeps its clock."""

import asyncio
import errno
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from minesweeper_widget import Game, best_times
from minesweeper_widget.records import files, recorder
from minesweeper_widget.session import messages

# Folders that were written by a release. Every later release must open them: add to them, never change them.
FIXTURES = Path(__file__).parent / "fixtures"


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def clocks_on_disk(folder):
    return [
        Game.load(json.loads(path.read_text())["save"]).internal.state.clock.banked for path in folder.glob("*/*.json")
    ]


def test_a_resumed_game_is_whole_and_still_counts(board, wait):
    first = board().begin()
    wait(5)
    game = first.press("flag", cell=first.covered(mines=True)[0]).press("pause").game
    resumed = (later := board().resume()).game
    assert (resumed.view(), resumed.moves, resumed.elapsed, resumed.paused) == (game.view(), game.moves, 5, False)
    assert (later.win().listed(), [time.seconds for time in best_times()]) == ([], [5])


@pytest.mark.parametrize(
    ("layout", "listed"),
    [
        ("one_game", ["Intermediate, 2 s, 6% open"]),
        ("ten_games", ["Advanced, 0 s, 6% open", "Beginner, 0 s, 85% open", "Intermediate, 2 s, 6% open"]),
    ],
)
def test_a_released_folder_opens_whole(board, data_folder, wait, layout, listed):
    shutil.copytree(FIXTURES / layout, data_folder)
    player = board()
    assert (player.listed(), [time.seconds for time in best_times()]) == (listed, [1.205])
    assert (player.resume(-1).game.flags, player.win().result.endswith("new best time.")) == (1, True)
    assert board().listed() == listed[:-1]


def test_the_last_ten_games_are_kept(board, data_folder, wait):
    player = board(Game("advanced"))
    for seconds in range(12):
        player.begin()
        wait(seconds)
        player.press("new")
    for each in player, board():
        assert [name.split(", ")[1] for name in each.listed()] == [f"{seconds} s" for seconds in range(11, 1, -1)]
    assert len(clocks_on_disk(data_folder)) == 10


@pytest.mark.parametrize("kept_on_disk", [True, False])
def test_openings_make_room_before_a_game_with_more_play(board, monkeypatch, kept_on_disk):
    if not kept_on_disk:
        monkeypatch.setenv("MINESWEEPER_DATA", "")
    player = board(Game("advanced")).begin().step().press("new", level="intermediate")
    for _ in range(12):
        player.begin().press("new")
    names = [name.split(",")[0] for name in (board() if kept_on_disk else player).listed()]
    assert names == ["Intermediate"] * 9 + ["Advanced"]


def test_the_games_on_boards_stay_though_they_have_least_play_and_the_clock_was_set_back(board, monkeypatch):
    player = board(Game("advanced"))
    for _ in range(10):
        player.begin().step().press("new")
    monkeypatch.setattr(recorder, "time", lambda: 1000.0)
    views = [board(Game("intermediate")).begin().game.view() for _ in range(2)]
    assert [board().resume(number).game.view() for number in (1, 1)] == views


def test_among_ten_longer_games_the_one_just_left_can_still_be_resumed(board, data_folder):
    player = board(Game("advanced"))
    for _ in range(10):
        player.begin().step().press("new")
    game = player.begin().game
    player.press("new").begin().session.flush()
    assert player.resume().game is game
    assert (board().resume().game.view(), len(clocks_on_disk(data_folder))) == (game.view(), 10)


def test_the_openings_of_a_cell_that_is_run_again_and_again_do_not_pile_up(board):
    for _ in range(12):
        board(Game("advanced"), place="cell").begin()
    assert len(board().listed()) == 10


@pytest.mark.parametrize("set_back", [False, True])
def test_a_resumed_game_is_the_latest_again(board, monkeypatch, set_back):
    view = (player := board(Game("advanced"), place="cell").begin().step()).game.view()
    if set_back:
        monkeypatch.setattr(recorder, "time", lambda: 1000.0)
    player.press("new").begin().resume()
    assert board(Game("advanced"), place="cell").resume().game.view() == view


def test_a_double_click_on_resume_resumes_once(board):
    player = board(Game("advanced")).begin().press("new")
    key = player.page["games"][0]["key"]
    game = player.press("reopen", key=key).game
    assert player.press("reopen", key=key).game is game
    assert player.press("restart").press("reopen", key=key).game.status == "playing"


@pytest.mark.parametrize(
    ("age", "said"),
    [(59, "just now"), (60, "1 minute ago"), (7300, "2 hours ago"), (3e5, "3 days ago"), (-100, "some time ago")],
)
def test_the_list_says_when_a_game_was_played(board, monkeypatch, age, said):
    monkeypatch.setattr(recorder, "time", lambda: 1e9)
    monkeypatch.setattr(messages, "time", lambda: 1e9 + age + 0.5)
    board().begin()
    assert board().page["games"][0]["played"] == said


def test_a_board_is_offered_only_its_own_game_and_lists_them_all(board):
    def boards():
        return [board(Game(**size), place=place) for size, place in homes]

    homes = [({}, "first"), ({}, "second"), ({}, ""), ({"rows": 10}, ""), ({"rows": 10, "seed": 1}, "")]
    views = [player.press("new", level="advanced").begin().press("pause").game.view() for player in boards()]
    stranger = board(place="third")
    assert (stranger.page["offer"], len(stranger.listed())) == (False, 5)
    assert [(player.page["offer"], player.resume().game.view()) for player in boards()] == [(True, v) for v in views]


def test_where_cells_have_no_ids_a_game_that_is_running_on_another_board_is_not_offered(board):
    first = board(place="").begin()
    second = board(place="")
    assert not second.page["offer"]
    first.press("pause")
    assert second.press("hello").page["offer"]


def test_running_a_cell_again_stops_the_clock_of_its_last_board_only(board, wait):
    replaced, other, unplaced = (board(Game("advanced"), place=place).begin() for place in ("first", "second", ""))
    wait(5)
    board(place="")
    board(other.game, place="second")
    again = board(Game("advanced"), place="first")
    wait(3600)
    assert [player.game.paused for player in (replaced, other, unplaced)] == [True, False, False]
    assert again.resume().game.elapsed == 5


def test_a_board_with_a_start_offers_the_kept_game_and_its_first_click_keeps_both(board):
    board(Game("advanced")).begin()
    demo = board(Game("intermediate", start=(4, 4)))
    assert demo.page["offer"]
    assert not demo.step().page["offer"]
    assert [name.split(",")[0] for name in board().listed()] == ["Intermediate", "Advanced"]


def test_a_game_that_was_left_is_on_offer_for_three_moves(board):
    player = board().begin().press("new")
    assert [player.press("flag", cell=[0, col]).page["offer"] for col in range(3)] == [True, True, False]
    assert (player.lose().press("new").page["offer"], len(player.listed())) == (False, 1)


def test_only_a_game_that_was_played_by_hand_is_kept(board):
    board(Game(start=(4, 4))).press("new")
    board().press("flag", cell=[0, 0])
    assert board().listed() == []


def test_a_game_is_forgotten_at_its_end_and_kept_again_after_an_undo(board):
    board(Game("advanced")).begin()
    player = board().lose()
    assert len(board().listed()) == 1
    player.press("undo")
    assert (len(board().listed()), board().resume().game.assisted) == (2, True)


def test_a_restarted_game_and_the_one_before_it_are_both_kept(board):
    view = (player := board(Game("advanced")).begin().step()).game.view()
    player.press("restart").begin()
    assert [board().resume(1).game.view(), player.resume().game.view()] == [view, view]


def test_an_old_board_never_puts_back_a_game_that_went_on_elsewhere(board):
    old = board(Game("advanced")).begin()
    new = board().resume().step()
    new.session.flush()
    old.press("pause").press("resume").press("new")
    assert (len(old.listed()), old.resume().game.view()) == (1, new.game.view())


def test_a_game_that_goes_on_in_two_ways_is_kept_twice(board):
    old = board(Game("advanced")).begin()
    board().resume().step().session.flush()
    old.press("flag", cell=old.game.covered()[0])
    assert len(board().listed()) == 2


def test_a_game_that_has_ended_elsewhere_is_said_to_be_gone(board):
    first = board().begin()
    second = board()
    first.lose()
    second.session.answer({"type": "reopen", "key": second.page["games"][0]["key"]})
    assert ("no longer kept" in second.page["error"], second.page["games"]) == (True, [])


def test_the_game_and_then_its_running_clock_are_written_with_no_gesture(board, data_folder, wait, monkeypatch):
    threads, write = set(), files.write
    monkeypatch.setattr(files, "write", lambda *given: (threads.add(threading.current_thread()), write(*given)))
    board().begin()
    soon(lambda: clocks_on_disk(data_folder) == [0])
    wait(33)
    soon(lambda: clocks_on_disk(data_folder) == [33])
    assert threading.current_thread() not in threads


def test_without_threads_the_event_loop_writes_it(board, data_folder, monkeypatch):
    def no_threads(_):
        raise RuntimeError("can't start new thread")

    async def click_and_wait():
        board().begin()
        while not clocks_on_disk(data_folder):
            await asyncio.sleep(0.01)

    monkeypatch.setattr(threading.Thread, "start", no_threads)
    loop = asyncio.new_event_loop()
    loop.run_until_complete(asyncio.wait_for(click_and_wait(), 60))
    loop.close()
    assert len(board().listed()) == 1


def test_without_autosave_a_flush_writes_the_running_clock(board, data_folder, wait):
    session = board(autosave=False).begin().session
    for seconds in 4, 33:
        wait(seconds)
        session.flush()
    assert clocks_on_disk(data_folder) == [37]


def test_a_process_that_ends_right_after_a_click_keeps_its_game(board):
    code = (
        "from minesweeper_widget import Game; from minesweeper_widget.session import Session\n"
        "Session(Game(seed=1)).play('reveal', (4, 4))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=Path(__file__).parents[2])
    assert (done.stderr, board().resume().game.view()) == (b"", Game(seed=1, start=(4, 4)).view())


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\0", b"[]", b"[" * 100_000, b'{"version": 2}', b'{"version": 1, "save": "TVNXAgAA"}'],
    ids=range(6),
)
def test_a_damaged_or_newer_file_is_not_offered_and_is_left_alone(board, data_folder, content):
    (data_folder / "games").mkdir(parents=True)
    for name in "last-game.json", "games/other.json":
        (data_folder / name).write_bytes(content)
    board().begin()
    assert (len(board().listed()), (data_folder / "games/other.json").read_bytes()) == (1, content)


def test_a_game_that_cannot_be_written_is_told_of_and_still_comes_back(board, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    changes = []
    player = board(Game("advanced"), on_change=lambda: changes.append(player.page["warning"]), autosave=False)
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        game = player.begin().game
        player.session.flush()
        assert player.press("new").resume().game is game
        player.session.flush()
    player.session.flush()
    assert changes == ["The game could not be saved: No space left on device. It will be tried again.", ""]
    assert len(board().listed()) == 1


def test_a_file_in_place_of_the_folder_never_stops_play(board, data_folder):
    data_folder.touch()
    player = board().win()
    assert (player.page["warning"].startswith("The result could not be saved"), best_times()) == (True, [])
    assert "cannot be kept here" in player.press("times", clear=False)["why_not_counted"]
    assert board(Game(mines=0)).begin().page["warning"] == ""  # There was nothing to keep.
    data_folder.unlink()


def test_drafts_that_a_crash_left_are_removed(board, data_folder):
    (data_folder / "games").mkdir(parents=True)
    for name in "best-times.txt.1a.tmp", "last-game.json.2b.tmp", "games/3c.json.4d.tmp", "not-ours.tmp":
        (data_folder / name).touch()
    board().win()
    assert [path.name for path in data_folder.rglob("*.tmp")] == ["not-ours.tmp"]


def test_the_variable_names_the_folder_or_turns_keeping_off(monkeypatch):
    assert files.data_folder() is None
    monkeypatch.setenv("MINESWEEPER_DATA", "~/games")
    assert files.data_folder() == Path.home() / "games"
    monkeypatch.delenv("MINESWEEPER_DATA")
    assert files.data_folder().name == "minesweeper-widget"


@pytest.mark.parametrize(("variable", "value"), [("VOILA_KERNEL_ID", "1234"), ("SERVER_SOFTWARE", "voila/0.5.8")])
def test_visitors_of_voila_share_only_a_folder_that_is_named(data_folder, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    assert files.data_folder() == data_folder
    monkeypatch.delenv("MINESWEEPER_DATA")
    assert files.data_folder() is None
