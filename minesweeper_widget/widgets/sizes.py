"""The next game, from a level or from the three fields of a custom size."""

from ..engine.errors import MinesweeperError, in_range
from ..engine.settings import MAX_SIDE
from ..game import Game
from .protocol import NewGame


def next_game(game: Game, asked: NewGame) -> Game:
    if asked.rows is asked.cols is asked.mines is None:
        return game.new_game(asked.level)
    # An error starts with its field's label, by which the page finds the field.
    rows = _number("Rows", asked.rows, 1, MAX_SIDE)
    cols = _number("Columns", asked.cols, 1, MAX_SIDE)
    mines = _number(f"Mines on a {rows}x{cols} board", asked.mines, 0, rows * cols - 1)
    following = game.new_game(rows=rows, cols=cols, mines=mines)
    if following.rules.no_guess:
        _try_laying(following)
    return following


def _number(label: str, typed: str | None, lowest: int, highest: int) -> int:
    try:
        number = float(typed or "")  # A browser's number field also takes "9.0" and "1e2".
    except ValueError:
        number = float("nan")
    if not number.is_integer():
        raise MinesweeperError(f"{label} must be a whole number from {lowest} to {highest}")
    return in_range(label, int(number), lowest, highest)


def _try_laying(game: Game) -> None:
    """Mines are laid at the first reveal. A trial finds out now, before the game under way is given up for it."""
    trial = Game(rows=game.rows, cols=game.cols, mines=game.mines, seed=game.seed, no_guess=True)
    trial.reveal(0, 0)
