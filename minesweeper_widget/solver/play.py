"""Choosing the next reveal, and playing a game to its end."""

import math
import time
from collections.abc import Iterator
from numbers import Real
from typing import NamedTuple, Protocol

import numpy as np

from ..engine.board import OVER, Status
from ..engine.grid import Cell, Mask
from ..engine.labels import COVERED, FLAG, QUESTION, UNOPENED, Labels, from_rows, is_any
from ..errors import MinesweeperError, quoted
from .guessing import best_guess
from .hints import Hint
from .odds import as_grid, best_odds, nothing_left, refuse_impossible, safe_cells
from .position import Position
from .regions import Work
from .view import View, read_view

LARGE_BOARD = 2500  # Above so many cells, looking at the board again after every reveal would take most of the time.


class Playable(Protocol):
    """All that autoplay may use of a game. The mines are not part of it."""

    @property
    def mines(self) -> int: ...
    @property
    def status(self) -> Status: ...
    def view(self) -> list[str]: ...
    def hint(self) -> Hint: ...
    def flag(self, row: int, col: int) -> None: ...
    def reveal(self, row: int, col: int) -> int: ...


class Plan(NamedTuple):
    """What to do in one position."""

    reveals: list[Cell]  # The cells that are proved safe, or else one guess.
    mined: Mask  # The mines that were proved on the way.


def best_move(view: View, mines: int | None = None) -> Cell:
    """The (row, col) that `autoplay` would reveal next: a safe cell if there is one, and else its best guess.

    Flags count as covered cells, so the cell may have a flag on it.

    Args:
        view: What the player sees: `game.view()`, `game.array()` or a position typed as text.
        mines: How many mines the whole board holds. A view that starts with a `WxHxMINES` line needs none.

    Raises:
        MinesweeperError: If no layout fits the view, or if every covered cell is a mine.

    >>> from minesweeper_widget import Game
    >>> game = Game(seed=1, start=(4, 4))
    >>> while game.status == "playing":
    ...     opened = game.reveal(*best_move(game.array(), game.mines))
    >>> game.status
    'won'
    """
    position = Position(*read_view(view, mines))
    plan = _plan(position)
    refuse_impossible(position)
    return plan.reveals[0]


def autoplay(game: Playable, delay: float = 0.0) -> Status:
    """Play a game from where it stands, and return "won" or "lost". It marks the game as assisted.

    Args:
        game: The `Game` to play. For a board on the page, that is `board.game`.
        delay: The seconds to wait between moves, so that you can watch. With a delay, proved mines get flags.

    >>> from minesweeper_widget import Game
    >>> autoplay(Game("advanced", seed=1, no_guess=True))
    'won'
    """
    if not all(hasattr(game, name) for name in ("view", "hint", "reveal")):
        raise TypeError(f"autoplay needs a Game, not {type(game).__name__}")
    if isinstance(delay, bool) or not isinstance(delay, Real):
        raise TypeError(f"delay must be a number of seconds, not {quoted(delay)}")
    if not 0 <= delay < math.inf:
        raise MinesweeperError(f"delay must be a number of seconds from 0 up, not {quoted(delay)}")
    for _ in steps(game, flag=delay > 0, hurry=delay == 0):
        if delay and game.status not in OVER:
            time.sleep(float(delay))
    return game.status


def steps(game: Playable, flag: bool = True, hurry: bool = False) -> Iterator[None]:
    """Autoplay for a caller that sets the pace: each `next` opens or flags one cell. Others may move in between.

    With `flag`, proved mines get flags. With `hurry`, a step on a large board opens all that is proved safe.
    """
    if game.status not in OVER:
        game.hint()  # Help marks the game as assisted.
    flagged: set[Cell] = set()  # A mine gets its flag once, so that a player who takes it off starts no tug of war.
    while game.status not in OVER:
        labels = from_rows(game.view())
        plan = _plan_for(game, labels)
        bare = np.argwhere(plan.mined & is_any(labels, COVERED + QUESTION)).tolist() if flag else []
        if mine := next(((row, col) for row, col in bare if (row, col) not in flagged), None):
            flagged.add(mine)
            if labels[mine] == ord(QUESTION):
                game.flag(*mine)
            game.flag(*mine)
        else:
            _reveal(game, labels, plan.reveals if hurry and labels.size > LARGE_BOARD else plan.reveals[:1])
        yield


def _plan_for(game: Playable, labels: Labels) -> Plan:
    # Only the game knows whether a first reveal is safe by rule.
    if game.status == "ready" and (first := game.hint()).probability == 0:
        return Plan([first.cell], np.zeros(labels.shape, np.bool_))
    return _plan(Position(labels, game.mines))


def _plan(position: Position) -> Plan:
    position.settle(rounds=2)
    if safe := safe_cells(position):
        return Plan(safe, position.mined)
    odds, _ = best_odds(position, Work())
    mined = as_grid(position, odds) == 1
    if (mined | position.open).all():
        raise nothing_left()
    return Plan(safe_cells(position, odds) or [best_guess(position, odds)], mined)


def _reveal(game: Playable, labels: Labels, cells: list[Cell]) -> None:
    """Open the cells. Each call must leave fewer of them covered, and that is why autoplay always ends."""
    for cell in cells:
        if labels[cell] == ord(FLAG):
            game.flag(*cell)
        game.reveal(*cell)
    if game.status not in OVER and _covered(from_rows(game.view())) >= _covered(labels):
        raise MinesweeperError(
            f"autoplay stopped, since revealing {cells[0]} left no more cells open: something takes its moves back"
        )


def _covered(labels: Labels) -> int:
    return int(np.count_nonzero(is_any(labels, UNOPENED)))
