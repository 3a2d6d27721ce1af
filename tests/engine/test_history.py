from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game
from tests.games import SMALL, moves, new_games, play


def position(game):
    return game.view(), game.mine_map(), game.status, game.flags


@given(new_games(), st.data())
def test_undo_and_redo_step_through_the_moves_that_changed_something(game, data):
    positions = [position(game)]
    for move in data.draw(moves(game)):
        if position(play(game, [move])) != positions[-1]:
            positions.append(position(game))
    for expected in reversed(positions[:-1]):
        assert game.undo()
        assert position(game) == expected
    assert not game.undo()
    for expected in positions[1:]:
        assert game.redo()
        assert position(game) == expected
    assert not game.redo()
    assert game.assisted == (len(positions) > 1)


def test_only_a_move_that_does_something_clears_redo():
    game = play(Game.from_map(SMALL), [("reveal", 2, 1), ("flag", 0, 0)])
    game.undo()
    assert play(game, [("reveal", 2, 1)]).can_redo
    assert not play(game, [("flag", 0, 1)]).can_redo


def test_after_undoing_the_first_reveal_another_is_safe():
    game = Game(seed=3, mines=60, start=(0, 0))
    game.undo()
    game.reveal(8, 8)
    assert game.view()[8][8] == "."


def test_restart_covers_the_same_mines():
    game = play(Game(seed=1), [("flag", 0, 0), ("reveal", 4, 4)])
    mines = game.mine_map()
    game.restart()
    assert position(game) == (["#" * 9] * 9, mines, "ready", 0)
    assert (game.elapsed, game.clicks, game.assisted, game.undo()) == (0, 0, True, False)


def test_a_restart_before_the_mines_are_laid_is_no_help():
    game = play(Game(), [("flag", 0, 0)])
    game.restart()
    assert (game.flags, game.assisted) == (0, False)


def test_the_last_flood_holds_only_its_own_cells():
    game = play(Game.from_map(SMALL), [("reveal", 1, 0), ("reveal", 3, 3), ("reveal", 0, 0)])
    assert game.last_flood().start == (3, 3)
    assert game.last_flood().view() == ["####", "#12#", "..11", "...."]
    game.undo()
    game.undo()
    assert game.last_flood() is None


def test_the_clock_runs_only_during_play(wait):
    game = play(Game.from_map(SMALL), [("flag", 0, 0)])
    wait(5)
    game.reveal(2, 1)
    wait(2000)
    game.reveal(0, 1)
    wait(7)
    assert (game.status, game.elapsed) == ("lost", 2000)
    game.undo()
    wait(1)
    loaded = Game.load(game.export())
    wait(2)
    assert game.elapsed == loaded.elapsed == 2003
    game.undo()
    assert game.elapsed == 0
