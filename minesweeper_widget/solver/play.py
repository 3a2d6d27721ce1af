"""Playing a game to its end."""

from typing import Protocol

from ..engine.board import OVER, Status
from ..engine.cells import Cell
from ..engine.labels import FLAG, from_rows
from .deduction import best_odds, safe_cells
from .guessing import best_guess
from .position import Position
from .proofs import Hint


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


def autoplay(game: Playable) -> Status:
    """Play the game from where it stands, and return "won" or "lost". It marks the game as assisted."""
    if not all(hasattr(game, name) for name in ("view", "hint", "reveal")):
        raise TypeError(f"autoplay needs a Game, not {type(game).__name__}")
    # Only the game knows whether its first reveal is safe, so it is asked first.
    hint = game.hint() if game.status not in OVER else None
    while game.status not in OVER:
        view = game.view()
        cells = [hint.cell] if hint and not hint.probability else _next_cells(Position(from_rows(view), game.mines))
        hint = None
        for row, col in cells:
            if view[row][col] == FLAG:
                game.flag(row, col)
            game.reveal(row, col)
    return game.status


def _next_cells(position: Position) -> list[Cell]:
    position.settle(rounds=2)
    if cells := safe_cells(position):
        return cells
    odds, _ = best_odds(position)
    return safe_cells(position, odds) or [best_guess(position, odds)]
