import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from minesweeper_widget import Game, MinesweeperError
from minesweeper_widget.game.listeners import held_back
from tests.games import SMALL, cells_with, play, state


@pytest.mark.parametrize(
    ("level", "size"),
    [
        ("beginner", (9, 9, 10)),
        (" Intermediate ", (16, 16, 40)),
        ("ADVANCED", (16, 30, 99)),
        ("expert", (16, 30, 99)),
        ("easy", (9, 9, 10)),
        ("Medium", (16, 16, 40)),
        ("hard", (16, 30, 99)),
    ],
)
def test_levels(level, size):
    game = Game(level)
    assert (game.rows, game.cols, game.mines) == size


def test_what_is_given_overrides_the_level():
    game = Game("advanced", rows=np.uint8(200), mines=0, seed=np.uint64(5))
    assert (game.rows, game.cols, game.mines, game.seed) == (200, 30, 0, 5)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"rows": 0}, MinesweeperError, "rows must be from 1 to 1000, not 0"),
        ({"cols": 1001}, MinesweeperError, "cols must be from 1 to 1000, not 1001"),
        ({"mines": 81}, MinesweeperError, "mines on a 9x9 board must be from 0 to 80, not 81"),
        ({"seed": -1}, MinesweeperError, "from 0 to 18446744073709551615, not -1"),
        ({"seed": 10**5000}, MinesweeperError, "over 30 digits"),
        ({"level": "tough"}, MinesweeperError, "'beginner'.*not 'tough'"),
        ({"first_click": "any"}, MinesweeperError, "'opening', 'safe', not 'any'"),
        ({"start": (9, 0)}, MinesweeperError, r"\(9, 0\) is off the board: rows go from 0 to 8"),
        ({"start": 3}, TypeError, "a pair"),
        ({"rows": 9.0}, TypeError, "whole number, not 9.0"),
        ({"mines": True}, TypeError, "whole number, not True"),
        ({"level": 3}, TypeError, "string"),
        ({"question_marks": "no"}, TypeError, "True or False"),
        ({"colums": 3}, TypeError, "colums"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        Game(**options)


@pytest.mark.parametrize("move", ["reveal", "flag", "chord"])
@pytest.mark.parametrize(
    ("cell", "error"),
    [((-1, 0), MinesweeperError), ((0, 9), MinesweeperError), ((True, 0), TypeError), ("12", TypeError)],
)
def test_a_bad_cell_changes_nothing(move, cell, error):
    game = Game()
    before = game.export()
    with pytest.raises(error):
        getattr(game, move)(*cell)
    assert game.export() == before


def test_before_the_mines_are_laid_there_is_no_map_and_no_bbbv():
    assert "not laid yet" in Game().mine_map()
    with pytest.raises(MinesweeperError, match="not laid yet"):
        _ = Game().bbbv


def test_a_new_game_keeps_size_and_rules_and_follows_the_seed():
    first = Game(rows=5, cols=6, mines=3, seed=1, start=(0, 0), question_marks=True)
    second, harder = first.new_game(), first.new_game("advanced")
    assert (second.rows, second.cols, second.mines, second.status) == (5, 6, 3, "ready")
    assert second.rules == harder.rules == first.rules
    assert second.seed == harder.seed != first.seed


def test_a_new_game_after_a_map_has_a_seed():
    game = Game.from_map(SMALL)
    assert game.seed is None
    assert game.new_game().seed is not None
    assert not game.new_game().mines_laid


def test_set_rules_checks_what_it_is_given():
    game = Game()
    game.set_rules(question_marks=True)
    with pytest.raises(TypeError, match="did you mean 'no_guess'"):
        game.set_rules(noguess=True)
    assert play(game, [("flag", 0, 0)] * 2).view()[0][0] == "?"


def test_text_and_picture_show_the_view_and_give_nothing_away():
    one, other = (play(Game.from_map(rows), [("reveal", 0, 0)]) for rows in (".*..*", ".*.*."))
    assert str(one) == "1####"
    assert repr(one) == repr(other) == "<Game 1x5, mines=2, flags=0, playing>"
    assert one._repr_svg_() == other._repr_svg_()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_the_history_and_its_own_life(duplicate):
    game, calls = Game(seed=1, start=(4, 4)), []
    game.watch(lambda: calls.append(1))
    before, twin = state(game), duplicate(game)
    assert state(twin) == before
    assert twin.undo()
    assert (state(game), calls) == (before, [])


def test_a_watcher_hears_of_moves_until_it_stops():
    game, flags = Game(), []
    stop = game.watch(lambda: flags.append(game.flags))
    game.flag(0, 0)
    game.undo()
    stop()
    game.redo()
    assert flags == [1, 0]


def test_a_watcher_that_raises_stops_neither_the_move_nor_the_others():
    game, flags = Game(), []
    game.watch(lambda: 1 / 0)
    game.watch(lambda: flags.append(game.flags))
    with pytest.raises(ZeroDivisionError):
        game.flag(0, 0)
    assert flags == [1]


def test_a_watcher_must_be_callable():
    with pytest.raises(TypeError, match=r"must be a function .* not 3"):
        Game().watch(3)


def test_ending_a_watch_twice_ends_no_other():
    game, calls = Game(), []
    stop, _ = (game.watch(watcher) for watcher in [lambda: calls.append(1)] * 2)
    stop()
    stop()
    game.flag(0, 0)
    assert calls == [1]


def test_watchers_that_are_held_back_hear_of_each_change_afterwards():
    game, calls = Game(), []
    game.watch(lambda: calls.append(game.flags))
    with held_back():
        play(game, [("flag", 0, 0), ("flag", 0, 1)])
        assert calls == []
    assert calls == [2, 2]


def test_a_long_game_pickles_with_all_that_it_can_redo():
    game = play(Game(seed=1, start=(4, 4)), [("flag", 0, 0)] * 3000)
    assert sum(iter(game.undo, False)) == sum(iter(pickle.loads(pickle.dumps(game)).redo, False)) == 3001


def test_moves_from_two_threads_corrupt_nothing():
    game = Game(rows=40, cols=50, mines=0)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(play, [game] * 2, [[("flag", 0, col % 3) for col in range(3000)]] * 2))
    finally:
        sys.setswitchinterval(interval)
    assert (game.flags, cells_with(game.view(), "F")) == (0, [])
    assert sum(iter(game.undo, False)) == 6000
