"""What the board tells the player in words."""

from copy import copy
from dataclasses import dataclass

from ..engine.board import OVER
from ..engine.cells import Cell
from ..engine.labels import COVERED, FLAG, QUESTION
from ..engine.words import counted
from ..game import Game
from ..solver import Hint


@dataclass(frozen=True)
class Note:
    text: str = ""
    cell: Cell | None = None  # A cell to point at, and the numbers behind it.
    numbers: tuple[Cell, ...] = ()


def of_hint(hint: Hint, opening_words: str = "") -> Note:
    return Note(opening_words + hint.reason, hint.cell, hint.numbers)


def of_the_end(game: Game) -> Note:
    if game.status == "won":
        return _of_a_win(game)
    return _of_a_loss(game) if game.status == "lost" else Note()


def _of_a_win(game: Game) -> Note:
    bbbv = game.bbbv
    figures = [f"3BV {bbbv}"]
    if game.elapsed:  # A board that one reveal clears takes no time at all.
        figures.append(f"{bbbv / game.elapsed:.2f} 3BV/s")
    figures.append("1 click" if game.clicks == 1 else f"{game.clicks} clicks")
    assisted = ", assisted" if game.assisted else ""
    return Note(f"You won in {game.elapsed:.1f} s{assisted}. {', '.join(figures)}.")


def _of_a_loss(game: Game) -> Note:
    before = copy(game)
    if not before.undo():  # A loaded game has no last move to look at.
        return Note("You lost.")
    hint = before.hint()
    if not hint.probability:
        return of_hint(hint, "You lost. There was a safe move. ")
    return Note(
        "You lost. There was no safe move: you had to guess." if hint.exact else "You lost. No safe move was found."
    )


def of_a_move(game: Game, cell: Cell, opened: int | None) -> str:
    """The result of a move, for screen readers. `opened` is None for a flag."""
    row, col = cell
    label = game.view()[row][col]
    if game.status in OVER:
        return ""  # The note on the end is read out instead.
    if opened is None:
        result = {FLAG: "flag", QUESTION: "question mark", COVERED: "no flag"}.get(label, "already open")
        return f"Row {row}, column {col}: {result}. Mines left: {game.mines_left}."
    number = f"{label}. " if label.isdigit() else ""
    return f"Row {row}, column {col}: {number}Opened {counted(opened, 'cell')}."
