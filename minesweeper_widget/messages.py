"""What the widget and the terminal tell the player, written once for both."""

from dataclasses import dataclass

from .engine import past
from .engine.cells import Cell, neighbors
from .engine.labels import COVERED, DETONATED, FLAG, MINE, QUESTION
from .engine.moves import Move, Outcome, Refusal
from .engine.sentence import Sentence
from .engine.state import GameState
from .engine.words import counted
from .game import Game
from .game.solving import hint_for
from .solver.advice import Hint

REFUSALS: dict[Refusal, str] = {
    "over": "The game is over.",
    "flagged": "That cell has a flag. Take the flag off first.",
    "open": "That cell is already open.",
    "covered": "A chord needs an open cell, and that one is covered.",
    "flags-differ": "Nothing opened: a chord needs as many flags around the cell as its count.",
    "nothing-around": "Nothing opened: every cell around that one is open or flagged.",
}
MARKS = {FLAG: "flag", QUESTION: "question mark", COVERED: "no flag"}


@dataclass(frozen=True)
class Message:
    sentence: Sentence
    cell: Cell | None = None  # The cell to point at.
    numbers: tuple[Cell, ...] = ()  # The open cells that a proof rests on. A long proof does not name them all.

    @property
    def text(self) -> str:
        return self.sentence.text()

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell that the sentence names."""
        return self.sentence.cells


def import_asks_first(game: Game) -> bool:
    """Whether replacing this game would throw play away."""
    return game.status == "playing"


def of_hint(hint: Hint) -> Message:
    return Message(hint.sentence, hint.cell, hint.numbers)


def of_a_refusal(outcome: Outcome) -> str:
    """Why a move did nothing, or "" if it did something."""
    return REFUSALS[outcome.refusal] if outcome.refusal else ""


def of_a_move(game: Game, cell: Cell, outcome: Outcome) -> str:
    """The result of a move, for screen readers."""
    if game.over:
        return ""  # The message on the end is read out instead.
    if outcome.move is None:
        result = of_a_refusal(outcome)
    elif outcome.move.kind == "flag":
        result = f"{MARKS[outcome.label]}. Mines left: {game.mines_left}."
    else:
        number = f"{outcome.label}. " if outcome.label.isdigit() else ""
        result = f"{number}Opened {counted(outcome.opened, 'cell')}."
    return f"Row {cell[0]}, column {cell[1]}: {result}"


def seconds(elapsed: float) -> str:
    """A time such as "12.3 s". It is cut down and never rounded up, so that it agrees with a clock that shows 12."""
    whole, fraction = f"{elapsed:.6f}".split(".")
    return f"{whole}.{fraction[0]} s"


def of_the_end(game: Game) -> Message | None:
    """How the game was won or lost, or None while it goes on. Judging a loss runs the solver."""
    with game._lock:
        if not game.over:
            return None
        return _of_a_win(game) if game.status == "won" else _of_a_loss(game)


def _of_a_win(game: Game) -> Message:
    bbbv, rank = game.bbbv, game._standing.rank
    figures = [f"3BV {bbbv}"]
    if game.elapsed:  # A board that one reveal clears takes no time at all.
        figures.append(f"{bbbv / game.elapsed:.2f} 3BV/s")
    figures.append(counted(game.clicks, "click"))
    text = f"You won in {seconds(game.elapsed)}{', assisted' if game.assisted else ''}. {', '.join(figures)}."
    if rank and not game.assisted:
        text += " That is a new best time." if rank == 1 else f" That is number {rank} of your best times."
    return Message(Sentence.of(text))


def _of_a_loss(game: Game) -> Message:
    view, move = game.view(), game._last_move
    if move is None:  # A save of version 1 does not say which move it was.
        mines = [(row, line.index(DETONATED)) for row, line in enumerate(view) if DETONATED in line]
        return Message(Sentence.of("You lost. The mine at ", mines[0], " went off."), mines[0])
    before = past.before_the_last_move(game._state)
    if move.kind == "chord":
        return _of_a_losing_chord(move, before, view)
    cause = Sentence.of("You lost. You revealed the mine at ", move.cell, ". ")
    advice = hint_for(before)
    if not advice.probability:
        return Message(Sentence.of(cause, "There was a safe move. ", advice.sentence), advice.cell, advice.numbers)
    verdict = "There was no safe move: you had to guess." if advice.exact else "No safe move was found."
    return Message(Sentence.of(cause, verdict), move.cell)


def _of_a_losing_chord(chord: Move, before: GameState, view: list[str]) -> Message:
    board = before.board  # The view will not do for the flags: a flood from the chord may have cleared a wrong one.
    around = neighbors(chord.cell, board.size.rows, board.size.cols)
    flags = [cell for cell in around if board.label(cell) == FLAG and board.contents[cell] != ord(MINE)]
    mines = [(row, col) for row, col in around if view[row][col] == DETONATED]
    sentence = Sentence.of(
        "You lost. The flag at " if len(flags) == 1 else "You lost. The flags at ",
        _listed(flags),
        " was wrong, so the chord on " if len(flags) == 1 else " were wrong, so the chord on ",
        chord.cell,
        " opened the mine at " if len(mines) == 1 else " opened the mines at ",
        _listed(mines),
        ".",
    )
    return Message(sentence, flags[0], (chord.cell,))


def _listed(cells: list[Cell]) -> Sentence:
    """For example "(0, 1), (0, 2) and (1, 1)"."""
    pieces: list[str | Cell] = [cells[0]]
    for cell in cells[1:]:
        pieces += [" and " if cell == cells[-1] else ", ", cell]
    return Sentence.of(*pieces)
