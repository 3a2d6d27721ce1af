"""What the widget and the terminal tell the player, written once for both."""

from dataclasses import dataclass, replace
from time import time
from typing import Literal

import numpy as np

from ..engine import serialization
from ..engine.grid import Cell, neighbors
from ..engine.labels import COVERED, DETONATED, FLAG, MINE, QUESTION, UNOPENED, is_any
from ..engine.moves import Move, MoveResult, Refusal
from ..engine.serialization import GameData
from ..engine.state import GameState
from ..game import Game
from ..game.solving import hint_for
from ..solver.hints import Hint
from ..solver.reviews import Review, review
from ..text import Sentence, counted, listed

REFUSALS: dict[Refusal, str] = {
    "over": "The game is over.",
    "flagged": "That cell has a flag. Take the flag off first.",
    "open": "That cell is already open.",
    "covered": "A chord needs an open cell, and that one is covered.",
    "flags-differ": "Nothing opened: a chord needs as many flags around the cell as its count.",
    "nothing-around": "Nothing opened: every cell around that one is open or flagged.",
}
MARKS = {FLAG: "flag", QUESTION: "question mark", COVERED: "no flag"}
UNITS_OF_TIME = {"day": 86_400, "hour": 3600, "minute": 60}
Mover = Literal["You", "Your code", "Solve"]


@dataclass(frozen=True)
class Message:
    """A sentence for the player, with the cells that the board should mark."""

    sentence: Sentence
    cell: Cell | None = None  # The cell to point at.
    kind: Literal["safe", "guess", "mistake"] | None = None  # What that cell is.
    numbers: tuple[Cell, ...] = ()  # The open cells that a proof rests on. A long proof does not name them all.

    @property
    def text(self) -> str:
        return self.sentence.text()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell that the sentence names."""
        return self.sentence.cells


def of_hint(hint: Hint) -> Message:
    return Message(hint.sentence, hint.cell, "guess" if hint.probability else "safe", hint.numbers)


def of_a_refusal(result: MoveResult) -> str:
    """Why a move did nothing, or "" if it did something."""
    return REFUSALS[result.refusal] if result.refusal else ""


def of_a_move(game: Game, cell: Cell, result: MoveResult) -> str:
    """The result of a move, for screen readers."""
    if game.over:
        return ""  # The message on the end is read out instead.
    if result.move is None:
        text = of_a_refusal(result)
    elif result.move.kind == "flag":
        text = f"{MARKS[result.label]}. Mines left: {game.mines_left}."
    else:
        number = f"{result.label}. " if result.label.isdigit() else ""
        text = f"{number}Opened {counted(result.opened, 'cell')}."
    return f"Row {cell[0]}, column {cell[1]}: {text}"


def seconds(elapsed: float) -> str:
    """A time such as "12.3 s". It is cut down and never rounded up, so that it agrees with a clock that shows 12."""
    whole, fraction = f"{elapsed:.6f}".split(".")
    return f"{whole}.{fraction[0]} s"


def of_a_game(game: GameData) -> str:
    """A game under way as a list names it, such as "Beginner, 33 s, 40% open"."""
    size = game.size
    name = size.level.capitalize() if size.level else f"{size.rows}x{size.cols} with {counted(size.mines, 'mine')}"
    opened = 0 if game.labels is None else np.count_nonzero(~is_any(game.labels, UNOPENED))
    return f"{name}, {int(game.elapsed):,} s, {100 * opened // (size.cells - size.mines)}% open"


def ago(played: float) -> str:
    """A time since 1970 in words, such as "5 minutes ago"."""
    age = time() - played
    if not played or age < 0:  # The oldest files hold no time, and the system's clock can be set back.
        return "some time ago"
    for unit, length in UNITS_OF_TIME.items():
        if age >= length:
            return f"{counted(int(age // length), unit)} ago"
    return "just now"


def of_a_win(game: Game, rank: int | None = None, why_not_counted: str = "") -> Message:
    """Two lines: a win's time, with its place among the best times or why it has none, and then its figures."""
    result = f"You won in {seconds(game.elapsed)}{', assisted' if game.assisted and why_not_counted else ''}."
    if why_not_counted:
        result += f" It does not count, since {why_not_counted}."
    elif rank:
        result += " That is a new best time." if rank == 1 else f" That is number {rank} of your best times."
    bbbv = game.bbbv
    speed = f", {bbbv / game.elapsed:.2f} 3BV/s" if game.elapsed else ""  # One reveal can clear a board in no time.
    figures = f"3BV {bbbv} (the fewest reveals that clear this board){speed}, {counted(game.clicks, 'click')}."
    return Message(Sentence.of(f"{result}\n{figures}"))


def of_a_loss(game: Game, mover: Mover = "You") -> Message:
    """What lost the game, and the safe move if there was one. `mover` made the last move. It runs the solver."""
    state = game.internal.state
    view, move = game.view(), state.last_move
    if move is None:  # A save of version 1 does not say which move it was.
        mines = [(row, line.index(DETONATED)) for row, line in enumerate(view) if DETONATED in line]
        return Message(Sentence.of("You lost. The mine at ", mines[0], " went off."), mines[0], "mistake")
    before = serialization.before_the_last_move(state)
    if move.kind == "chord":
        return _of_a_losing_chord(move, before, view)
    cause = Sentence.of(f"You lost. {mover} revealed the mine at ", move.cell, ". ")
    advice = hint_for(before)
    if not advice.probability:
        return replace(of_hint(advice), sentence=Sentence.of(cause, "There was a safe move. ", advice.sentence))
    forced = f"There was no safe move: {'it' if mover == 'Solve' else 'you'} had to guess."
    return Message(Sentence.of(cause, forced if advice.exact else "No safe move was found."), move.cell, "mistake")


def review_of(game: Game) -> Review:
    """The solver's review. The losing move gets the safe cell that the loss names, and not the nearest one."""
    judgements = review(game)
    if game.status == "lost" and judgements and (loss := of_a_loss(game)).kind == "safe":
        last = judgements[-1]
        verdict = "needless-guess" if last.verdict == "forced-guess" else last.verdict
        judgements[-1] = replace(last, verdict=verdict, better=loss.cell)
    return judgements


def _of_a_losing_chord(chord: Move, before: GameState, view: list[str]) -> Message:
    board = before.board  # The view will not do for the flags: a flood from the chord may have cleared a wrong one.
    around = neighbors(chord.cell, board.size.rows, board.size.cols)
    flags = [cell for cell in around if board.label(cell) == FLAG and board.contents[cell] != ord(MINE)]
    mines = [(row, col) for row, col in around if view[row][col] == DETONATED]
    sentence = Sentence.of(
        "You lost. The flag at " if len(flags) == 1 else "You lost. The flags at ",
        listed(flags),
        " was wrong, so the chord on " if len(flags) == 1 else " were wrong, so the chord on ",
        chord.cell,
        " opened the mine at " if len(mines) == 1 else " opened the mines at ",
        listed(mines),
        ".",
    )
    return Message(sentence, flags[0], "mistake", (chord.cell,))
