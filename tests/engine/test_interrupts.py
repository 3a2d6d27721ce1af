"""A change is whole or not made, at whichever line an interrupt arrives."""

import sys
from copy import copy
from itertools import count

import pytest

from minesweeper_widget import Game, solver
from tests.games import SMALL, play, state


def interrupted(work, at_line):
    """Run `work` with a KeyboardInterrupt at its nth line in the package. Returns whether it got that far."""
    lines = count()

    def trace(frame, event, _):
        if "minesweeper_widget" not in frame.f_code.co_filename:
            return None
        if event == "line" and next(lines) == at_line:
            raise KeyboardInterrupt
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
    return False


def everything(game):
    """What the game shows now, and all through its past and its undone future."""
    flood = game.last_flood()
    seen = [
        state(game),
        game.moves,
        game.clicks,
        game.elapsed,
        game.paused,
        game.internal.state.start,
        flood and flood.view(),
    ]
    seen.append(Game.load(game.export()).view())
    for step in game.redo, game.undo:
        while step():
            seen.append((game.view(), game.status, game.flags, game.mines_laid))
    return seen


def undone(game):
    game.undo()
    return game


def flagged(wrongly=False):
    return play(Game.from_map(SMALL), [("reveal", 1, 0), ("flag", 3, 3), ("flag", 0, 0 if wrongly else 1)])


CHANGES = {
    "the reveal that lays the mines": (lambda: Game(rows=4, cols=4, mines=3, seed=1), lambda game: game.reveal(0, 0)),
    "the reveal that wins": (lambda: play(Game.from_map(".*."), [("reveal", 0, 0)]), lambda game: game.reveal(0, 2)),
    "a flag that clears redo": (lambda: undone(flagged()), lambda game: game.flag(0, 3)),
    "a chord that floods": (flagged, lambda game: game.chord(1, 0)),
    "a chord that loses": (lambda: flagged(wrongly=True), lambda game: game.chord(1, 0)),
    "undoing a chord": (lambda: play(flagged(), [("chord", 1, 0)]), Game.undo),
    "undoing the first reveal": (lambda: Game(seed=1, start=(4, 4)), Game.undo),
    "redoing the first reveal": (lambda: undone(Game(rows=4, cols=4, mines=3, seed=1, start=(0, 0))), Game.redo),
    "a restart": (flagged, Game.restart),
}


@pytest.mark.parametrize(("set_up", "change"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_whole_or_not_made(set_up, change, wait):
    changed = set_up()
    change(changed)
    either, found = [everything(set_up()), everything(changed)], set()
    for line in count():
        game = set_up()
        if not interrupted(lambda game=game: change(game), line):
            break
        found.add(either.index(everything(game)))
    assert found == {0, 1}


def test_autoplay_can_be_finished_after_an_interrupt():
    fresh = Game(rows=5, cols=5, mines=4, seed=2, no_guess=True, start=(0, 0))
    for line in count(0, 47):
        game = copy(fresh)
        if not interrupted(lambda game=game: solver.autoplay(game), line):
            break
        assert game.over == (len(game.covered()) == game.mines)
        assert solver.autoplay(game) == "won"
    assert line > 100
