"""What both ways of playing do to a game, and what they say when nothing happens."""

from ..engine.board import OVER
from ..engine.cells import Cell
from ..engine.labels import FLAG, UNOPENED
from ..game import Game


def over(game: Game) -> str | None:
    return "The game is over. Try new, undo or exit." if game.status in OVER else None


def debug_map(game: Game, devel: bool) -> str:
    return game.mine_map() if devel else "The mine map is off. Start minesweeper with --devel to turn it on."


def try_move(game: Game, move: str, cell: Cell) -> str | None:
    """Reveal, flag or chord. Returns the reason if nothing happened."""
    if reason := over(game):
        return reason
    before = game.view()
    getattr(game, move)(*cell)
    if game.view() != before:
        return None
    label = before[cell[0]][cell[1]]
    if move != "chord":
        return "That cell has a flag. Take the flag off first." if label == FLAG else "That cell is already open."
    if label in UNOPENED:
        return "A chord needs an open cell, and that one is covered."
    return "Nothing opened: a chord needs as many flags around the cell as its count, and a covered cell to open."
