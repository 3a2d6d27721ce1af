import copy
import datetime
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from minesweeper_widget import FloodFill, Game, MinesweeperError, best_times, messages, solver
from minesweeper_widget.keeping import Keeper
from tests.keeping.by_hand import begin, lose, win

FILE = "best-times.txt"


def counts(keeper):
    return {(each.level, each.no_guess): (each.played, each.won) for each in keeper.tables() if each.played}


def win_in(seconds, keeper, wait, **options):
    game = begin(keeper, Game(**options))
    wait(seconds)
    return win(keeper, game)


def test_a_win_by_hand_is_listed_and_says_so(keeper, wait):
    game = win_in(12.5, keeper, wait, level="advanced")
    [time] = best_times("Expert")
    assert (time.seconds, time.bbbv, time.clicks, time.no_guess) == (12.5, game.bbbv, game.clicks, False)
    assert datetime.date.today() - time.date <= datetime.timedelta(days=1)
    assert messages.of_the_end(game).text.endswith("That is a new best time.")
    assert best_times("beginner") == []


def test_the_ten_quickest_are_kept_and_every_game_is_counted(keeper, wait):
    games = [win_in(seconds, keeper, wait) for seconds in (5, 9, 1, 7, 3, 8, 2, 6, 4, 10, 10, 2.5)]
    lose(keeper, Game())
    assert [time.seconds for time in best_times("beginner")] == [1, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]
    assert counts(keeper) == {("beginner", False): (13, 12)}
    assert "best time" not in messages.of_the_end(games[-2]).text
    assert messages.of_the_end(games[-1]).text.endswith("That is number 3 of your best times.")


def test_a_board_is_no_guess_by_the_rule_that_laid_it(keeper):
    for laid_so in True, False, False:
        game = begin(keeper, Game(no_guess=laid_so))
        game.set_rules(no_guess=not laid_so)
        win(keeper, game)
    assert counts(keeper) == {("beginner", False): (2, 2), ("beginner", True): (1, 1)}
    assert sorted(time.no_guess for time in best_times("beginner")) == [False, False, True]


SPOILERS = {
    "a hint": Game.hint,
    "the odds": Game.probabilities,
    "an undo": lambda game: (game.undo(), game.redo()),
    "a restart": Game.restart,
    "a move from Python": lambda game: game.chord(4, 4),
    "an export": Game.export,
    "the mine map": Game.mine_map,
    "a copy": copy.copy,
    "a pickle": pickle.dumps,
    "its past": lambda game: game.after(1),
    "a lesson on it": lambda game: FloodFill(game).close(),
    "a review": solver.review,
    "Show mines": Game._mark_assisted,
}


@pytest.mark.parametrize("resumed", [False, True], ids=["", "resumed"])
@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_help_or_a_look_at_the_mines_rules_a_game_out_but_not_the_next(keeper, spoil, resumed):
    game = begin(keeper, Game())
    keeper.flush()
    spoil(game)
    game = win(keeper, keeper.resume() if resumed and game.status == "playing" else game)
    assert (counts(keeper), "best time" in messages.of_the_end(game).text) == ({}, False)
    win(keeper, game.new_game())
    assert len(best_times("beginner")) == 1


CHOSEN = {
    "a seed": lambda: Game(seed=1),
    "the game after a seed": lambda: Game(seed=1).new_game().new_game(),
    "a start": lambda: Game(start=(4, 4)),
    "a map": lambda: Game.from_map(Game(start=(4, 4)).mine_map()),
    "a save": lambda: Game.load(Game().export()),
    "the game after a save": lambda: Game.load(Game().export()).new_game(),
    "a copy": lambda: copy.deepcopy(Game()),
    "the past": lambda: Game().after(0),
    "a size of one's own": lambda: Game(mines=11),
}


@pytest.mark.parametrize("make", CHOSEN.values(), ids=CHOSEN)
def test_a_game_that_somebody_chose_does_not_count(keeper, make):
    win(keeper, make())
    assert counts(keeper) == {}


def test_looking_at_a_game_and_pausing_it_cost_nothing(keeper):
    game = Game(rows=9, cols=9, mines=10)
    game.mine_map()  # There are none to see yet.
    begin(keeper, game).pause()
    assert all([game.view(), game.moves, game.covered(), game.last_flood(), game.bbbv, repr(game), game._repr_svg_()])
    win(keeper, game)
    assert len(best_times("beginner")) == 1


def test_a_game_counts_once(keeper):
    other, game = Keeper(), begin(keeper, Game())
    first, second = keeper.resume(), other.resume()
    lose(keeper, first).undo()
    for again in first, second, game:
        win(other, again)
    assert counts(keeper) == {("beginner", False): (1, 0)}


def test_help_on_a_resumed_twin_rules_the_game_out(keeper):
    game = begin(keeper, Game("intermediate"))
    Keeper().resume().hint()
    keeper.flush()
    win(keeper, game)
    assert best_times("intermediate") == []


@pytest.mark.parametrize(("explored", "listed"), [(False, 1), (True, 0)])
def test_the_game_before_a_restart_counts_unless_its_mines_were_tried(keeper, explored, listed):
    game = begin(keeper, Game())
    before = game._set_aside()
    game.restart()
    if explored:
        lose(keeper, game)
    win(keeper, before)
    assert len(best_times("beginner")) == listed


def test_clearing_empties_the_lists_and_the_counts(keeper):
    win(keeper, Game())
    keeper.clear_times()
    assert (best_times("beginner"), counts(keeper)) == ([], {})


def test_a_damaged_line_costs_only_that_line(keeper, data_folder, wait):
    data_folder.mkdir()
    (data_folder / FILE).write_bytes(
        b"\xef\xbb\xbfminesweeper-widget best times, version 1\r\ngames beginner plain 7 3\r\n\xff\0\xfe\n"
        b"time beginner plain nan 1 1 2026-01-01\ntime beginner plain 1.0 1 1 2026-13-01\n"
        b"  time  beginner plain 20.5 17 23 2026-03-14 \ntime beginner pl"
    )
    win_in(30, keeper, wait)
    assert [time.seconds for time in best_times("beginner")] == [20.5, 30]
    assert counts(keeper) == {("beginner", False): (8, 4)}


def test_a_file_from_a_newer_release_is_left_alone(keeper, data_folder):
    data_folder.mkdir()
    (data_folder / FILE).write_text(newer := "minesweeper-widget best times, version 2\ngames beginner plain 1 1\n")
    assert "best time" not in messages.of_the_end(win(keeper, Game())).text
    with pytest.raises(MinesweeperError, match="newer release"):
        keeper.clear_times()
    assert ((data_folder / FILE).read_text(), counts(keeper)) == (newer, {})


def test_a_lock_left_by_a_crash_is_removed(keeper, data_folder):
    (data_folder / f"{FILE}.lock").mkdir(parents=True)
    os.utime(data_folder / f"{FILE}.lock", (0, 0))
    win(keeper, Game())
    assert len(best_times("beginner")) == 1


def test_kernels_that_finish_at_once_all_keep_their_results(keeper, data_folder):
    code = (
        "import os, pathlib, secrets, sys; from minesweeper_widget.keeping import times\n"
        "print(flush=True); sys.stdin.read()\n"
        "for _ in range(40):\n"
        "    times.enter(pathlib.Path(os.environ['MINESWEEPER_DATA']), secrets.token_hex(8), 'beginner', False, None)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[2]}
    kernels = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        kernel.stdin.close()
    for kernel in kernels:
        with kernel:
            assert kernel.wait() == 0
    assert counts(keeper) == {("beginner", False): (120, 0)}
    assert [(path.name, path.stat().st_size < 3000) for path in data_folder.iterdir()] == [(FILE, True)]


def test_a_bad_level_is_named():
    with pytest.raises(MinesweeperError, match="not 'hard'"):
        best_times("hard")
