import asyncio
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from minesweeper_widget import Game, MinesweeperError, best_times
from minesweeper_widget.keeping import Keeper, folder, last_game
from tests.keeping.by_hand import begin, lose, win

FILE = "last-game.json"


def test_a_resumed_game_is_whole_and_still_counts(keeper, wait):
    game = begin(keeper, Game())
    wait(5)
    keeper.play(game, "flag", game.covered()[0])
    game.pause()
    resumed = (later := Keeper()).resume()
    assert (resumed.view(), resumed.moves, resumed.elapsed, resumed.paused) == (game.view(), game.moves, 5, False)
    keeper.play(resumed, "flag", game.covered()[0])
    win(later, resumed)
    assert ([time.seconds for time in best_times("beginner")], later.can_resume()) == ([5], False)


def test_only_a_game_that_was_played_by_hand_is_kept(keeper):
    Game(start=(4, 4))
    keeper.play(Game(), "flag", (0, 0))
    assert not keeper.can_resume()
    with pytest.raises(MinesweeperError, match="no game was kept"):
        keeper.resume()


def test_the_end_of_one_game_does_not_forget_another(keeper):
    first, second = begin(keeper, Game()), begin(keeper, Game("advanced"))
    lose(keeper, first)
    assert keeper.resume().view() == second.view()


def test_pausing_an_older_game_does_not_make_it_the_last(keeper):
    older, newer = begin(keeper, Game()), begin(keeper, Game("advanced"))
    keeper.flush()
    older.pause()
    assert keeper.resume().view() == newer.view()
    older.resume()
    assert keeper.resume().view() == older.view()


def test_undoing_the_end_keeps_the_game_again(keeper):
    game = lose(keeper, Game())
    assert not keeper.can_resume()
    game.undo()
    assert keeper.resume().assisted


@pytest.fixture
def writes(monkeypatch):
    """Each thread that writes a game, and an event that is set once one has."""
    threads, written, write = [], threading.Event(), last_game.write

    def noting(*arguments):
        write(*arguments)
        threads.append(threading.current_thread())
        written.set()

    monkeypatch.setattr(last_game, "write", noting)
    return threads, written


def test_the_game_is_written_by_itself_and_not_by_the_click(keeper, data_folder, writes):
    threads, written = writes
    begin(keeper, Game())
    assert written.wait(60)
    assert threading.current_thread() not in threads
    assert [path.name for path in data_folder.iterdir()] == [FILE]


def test_without_threads_the_event_loop_writes_it(keeper, data_folder, writes, monkeypatch):
    def no_threads(_):
        raise RuntimeError("can't start new thread")

    async def click_and_wait():
        begin(keeper, Game())
        while not writes[1].is_set():
            await asyncio.sleep(0.01)

    monkeypatch.setattr(threading.Thread, "start", no_threads)
    loop = asyncio.new_event_loop()
    loop.run_until_complete(asyncio.wait_for(click_and_wait(), 60))
    loop.close()
    assert (data_folder / FILE).exists()


def test_a_process_that_ends_right_after_a_click_keeps_its_game(keeper):
    code = "import minesweeper_widget as m; m.keeping.Keeper().play(m.Game(seed=1), 'reveal', (4, 4))"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
    assert keeper.resume().view() == Game(seed=1, start=(4, 4)).view()


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\0", b"[]", b"[" * 100_000, b'{"version": "1"}', b'{"version": 1, "save": "TVNXAgAA"}'],
    ids=range(6),
)
def test_a_damaged_file_is_not_offered_and_gets_replaced(keeper, data_folder, content):
    data_folder.mkdir()
    (data_folder / FILE).write_bytes(content)
    assert not keeper.can_resume()
    with pytest.raises(MinesweeperError, match="cannot resume the last game"):
        keeper.resume()
    assert begin(keeper, Game()).view() == keeper.resume().view()


def test_a_game_from_a_newer_release_is_left_alone(keeper, data_folder):
    data_folder.mkdir()
    (data_folder / FILE).write_text(newer := json.dumps({"version": 2}))
    begin(keeper, Game())
    assert (keeper.can_resume(), (data_folder / FILE).read_text()) == (False, newer)


def a_file_in_its_place(data_folder, _):
    data_folder.touch()


def folders_in_place_of_its_files(data_folder, _):
    for name in FILE, "best-times.txt":
        (data_folder / name).mkdir(parents=True)


def read_only(_, monkeypatch):
    def refuse(*_, **__):  # Permissions would not do, since root ignores them.
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "mkdir", refuse)


@pytest.mark.parametrize("spoil", [a_file_in_its_place, folders_in_place_of_its_files, read_only])
def test_a_folder_that_cannot_be_used_never_stops_play(keeper, data_folder, monkeypatch, spoil):
    spoil(data_folder, monkeypatch)
    game = begin(keeper, Game())
    assert not keeper.can_resume()
    win(keeper, game)
    assert best_times("beginner") == []
    with pytest.raises(MinesweeperError, match="cannot clear the best times"):
        keeper.clear_times()


def test_the_variable_names_the_folder_or_turns_keeping_off(monkeypatch):
    assert folder.data_folder() is None
    keeper = Keeper()
    begin(keeper, Game())
    assert not keeper.can_resume()
    monkeypatch.setenv("MINESWEEPER_DATA", "~/games")
    assert folder.data_folder() == Path.home() / "games"
    monkeypatch.delenv("MINESWEEPER_DATA")
    assert folder.data_folder().name == "minesweeper-widget"
