"""The review of a game: each move judged by what the player could see, one line on the whole game, and a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from math import prod
from typing import Literal, NamedTuple, Protocol

import numpy as np

from ..engine.grid import Cell, Mask
from ..engine.labels import COVERED, UNOPENED, Labels, is_any
from ..engine.moves import Move, Turn
from ..errors import MinesweeperError
from ..text import Sentence, counted, percent
from .odds import Chances, as_grid, best_odds, estimated_odds
from .position import Position, Region
from .regions import MAX_WORK, Tally, Work

HEADINGS = "move", "played", "verdict", "chance of a mine", "better"
FOLD_FROM = 4  # So many safe moves in a row share one line of the table.
MAX_LINES = 200
Verdict = Literal["safe", "forced-guess", "needless-guess", "certain-mine"]
Area = tuple[slice, slice]
NEAR = 40  # The side of the square around a move that the judge looks at first. It takes in any standard level.
QUICK_WORK = 20_000
MAX_REVIEW_WORK = 5 * MAX_WORK  # A review that has spent this gives each later move only quick work, near the move.
ROUNDING = 1e-12


@dataclass(frozen=True)
class Judgement:
    """What a review says of one reveal or chord.

    Attributes:
        number: Which move of the game it was, counted from 1, flags included. The player saw `game.after(number - 1)`.
        move: The `Move` itself.
        verdict: "safe", "forced-guess" if no cell was sure to be safe, "needless-guess" if one was, or "certain-mine".
        probability: The chance that the move would hit a mine.
        better: The nearest cell that was sure to be safe, or else one with a lower chance of a mine, or None.
        exact: False if the probability is an estimate. A safe cell may then have been missed.
    """

    number: int
    move: Move
    verdict: Verdict
    probability: float
    better: Cell | None
    exact: bool

    @property
    def chance(self) -> str:
        """The probability in words, such as "25%" or "25% (an estimate)"."""
        return percent(self.probability) + ("" if self.exact else " (an estimate)")


class Review(list[Judgement]):
    """A list with a `Judgement` for each reveal and chord of a game. It shows as a table."""

    @property
    def guesses(self) -> list[Judgement]:
        """The forced and the needless guesses."""
        return [each for each in self if each.verdict in ("forced-guess", "needless-guess")]

    @property
    def summary(self) -> str:
        """One line, such as "3 guesses, 1 of them needless; the chance to survive them all was 42%."."""
        if not self:
            return "There is no reveal or chord to review."
        guesses, verdicts = self.guesses, [each.verdict for each in self]
        needless = verdicts.count("needless-guess")
        chance = percent(max(prod(1 - each.probability for each in guesses), 1e-9))  # A product can round to 0.
        if not all(each.exact for each in guesses):
            chance += " (an estimate)"
        if not guesses:
            line = "No guesses"
        elif len(guesses) == 1:
            line = f"1 guess, which was {'needless' if needless else 'forced'}; the chance to survive it was {chance}"
        else:
            line = f"{len(guesses):,} guesses, {f'{needless:,}' if needless else 'none'} of them needless"
            line += f"; the chance to survive them all was {chance}"
        return line + ("; the last move was sure to hit a mine." if "certain-mine" in verdicts else ".")

    def text(self, first: int = 0) -> str:
        """The table and the summary as plain text, with rows and columns counted from `first`."""
        lines = [HEADINGS, *self._lines(first)] if self else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*table, self.summary])

    def _lines(self, first: int) -> list[tuple[str, ...]]:
        lines: list[tuple[str, ...]] = []
        for verdict, group in groupby(self, key=lambda each: each.verdict):
            run = list(group)
            if verdict == "safe" and len(run) >= FOLD_FROM:
                lines.append((f"{run[0].number}-{run[-1].number}", _played(run), verdict, run[0].chance, ""))
                continue
            for each in run:
                played = Sentence.of(f"{each.move.kind} ", each.move.cell).text(first)
                better = Sentence.of(each.better or "").text(first)
                lines.append((str(each.number), played, verdict.replace("-", " "), each.chance, better))
        if len(lines) > MAX_LINES:
            half = MAX_LINES // 2
            lines[half:-half] = [("...", f"{counted(len(lines) - MAX_LINES, 'line')} left out", "", "", "")]
        return lines

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        def row(tag: str, line: tuple[str, ...]) -> str:
            return (
                "<tr>" + "".join(f'<{tag} style="text-align: left">{escape(text)}</{tag}>' for text in line) + "</tr>"
            )

        body = "".join(row("td", line) for line in self._lines(0))
        table = f"<table><thead>{row('th', HEADINGS)}</thead><tbody>{body}</tbody></table>" if self else ""
        return f"{table}<p>{escape(self.summary)}</p>"


def _played(run: list[Judgement]) -> str:
    """A run of moves in words, such as "12 reveals, 3 chords"."""
    kinds = [each.move.kind for each in run]
    return ", ".join(counted(kinds.count(kind), kind) for kind in ("reveal", "chord") if kind in kinds)


class Ruling(NamedTuple):
    """The part of a `Judgement` that the judge works out."""

    verdict: Verdict
    probability: float = 0.0
    better: Cell | None = None
    exact: bool = True


class Judge:
    """Judges the moves of one game, which it must see in order.

    Most moves need no counting. A cell that is proved safe stays safe, so one look settles many later moves. On a
    large board it looks near the move first, and at the whole board only if that proves nothing.
    """

    def __init__(self, rows: int, cols: int, mines: int) -> None:
        self.mines, self.spent = mines, 0
        self.whole = slice(0, rows), slice(0, cols)
        self.safe = np.zeros((rows, cols), np.bool_)  # Every cell that has been proved safe so far.
        self.counted: dict[Region, Tally | None] = {}

    def rule(self, labels: Labels, cells: Sequence[Cell]) -> Ruling:
        """The ruling on a move that opens these cells, all at once, on a board that shows these labels."""
        if self._are_safe(cells):
            return Ruling("safe")
        area = _square_around(cells[0], labels)
        position = self._position_in(area, labels)
        if self._are_safe(cells):
            return Ruling("safe")
        chances, exact = self._look(area, position)
        if not self._are_safe(cells) and area != self.whole and self.spent < MAX_REVIEW_WORK:
            area, position = self.whole, self._position_in(self.whole, labels)
            chances, exact = self._look(area, position)
        if self._are_safe(cells):
            return Ruling("safe")

        top, left = area[0].start, area[1].start
        risk, counted = self._risk(position, chances, [(row - top, col - left) for row, col in cells])
        covered = is_any(labels, UNOPENED)
        better = safe = _nearest(covered & self.safe, cells[0])
        if safe is None and (lowest := chances[covered[area]].min()) < risk - ROUNDING:
            safest = np.zeros_like(covered)
            safest[area] = chances == lowest
            better = _nearest(covered & safest, cells[0])
        if risk == 1:
            return Ruling("certain-mine", 1.0, better)
        return Ruling("needless-guess" if safe else "forced-guess", risk, better, exact and counted)

    def _are_safe(self, cells: Sequence[Cell]) -> bool:
        return all(self.safe[cell] for cell in cells)

    def _position_in(self, area: Area, labels: Labels) -> Position:
        """An area of the board, settled. The numbers on a cut edge get covered, since they count cells beyond it."""
        part = labels[area].copy()
        for lines, span, length in (part, area[0], len(labels)), (part.T, area[1], len(labels[0])):
            if span.start > 0:
                lines[0] = ord(COVERED)
            if span.stop < length:
                lines[-1] = ord(COVERED)
        position = Position(part, self.mines * part.size // labels.size)  # A part's share weighs only its estimates.
        position.settle()
        self.safe[area] |= position.safe
        return position

    def _look(self, area: Area, position: Position) -> tuple[Chances, bool]:
        chances, exact = self._chances(position)
        self.safe[area] |= chances == 0
        return chances, exact

    def _chances(self, position: Position) -> tuple[Chances, bool]:
        """Each cell's chance of a mine, and whether those are exact."""
        if position.labels.shape != self.safe.shape:
            return as_grid(position, estimated_odds(position, Work(QUICK_WORK))), False
        work = Work(MAX_WORK if self.spent < MAX_REVIEW_WORK else QUICK_WORK, self.counted)
        odds, exact = best_odds(position, work)
        self.spent += position.labels.size // 10 + (work.spent if exact else 2 * work.limit)
        return as_grid(position, odds), exact

    def _risk(self, position: Position, chances: Chances, cells: list[Cell]) -> tuple[float, bool]:
        """The chance that any of the cells is a mine, and whether the counts that it adds were exact.

        The cells of a chord depend on each other, so each counts with its chance given that those before it are safe.
        """
        risky = [cell for cell in cells if chances[cell] > 0]
        risk, exact = 0.0, True
        for cell in risky:
            if chances[cell] == 1:
                return 1.0, True
            risk += (1 - risk) * float(chances[cell])
            if cell != risky[-1]:
                try:
                    position.suppose_safe(cell)
                    chances, counted = self._chances(position)
                except MinesweeperError:  # No layout leaves all these cells safe, which an estimate had missed.
                    return 1.0, True
                exact &= counted
        return risk, exact


def _square_around(cell: Cell, labels: Labels) -> Area:
    rows, cols = labels.shape
    top, left = max(0, min(cell[0] - NEAR // 2, rows - NEAR)), max(0, min(cell[1] - NEAR // 2, cols - NEAR))
    return slice(top, min(top + NEAR, rows)), slice(left, min(left + NEAR, cols))


def _nearest(mask: Mask, cell: Cell) -> Cell | None:
    if not mask.any():
        return None
    cells = np.argwhere(mask)
    row, col = cells[((cells - cell) ** 2).sum(axis=1).argmin()].tolist()
    return row, col


class ReviewableMoves(Protocol):
    """The part of a game's inner interface that a review uses."""

    def turns(self) -> Iterator[Turn]: ...
    def mark_assisted(self) -> None: ...


class Reviewable(Protocol):
    """All that a review may use of a game. The mines are not part of it."""

    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def mines(self) -> int: ...
    @property
    def over(self) -> bool: ...
    @property
    def internal(self) -> ReviewableMoves: ...


def review(game: Reviewable) -> Review:
    """Judge each reveal and chord of a game by what the player could see at that moment.

    The result is a list of judgements, each with `.move`, `.verdict`, `.probability` and `.better`. It shows as a
    table, and its `.summary` is one line on the whole game.

    Args:
        game: A `Game`. One that is over does not change. One that is under way is marked as assisted.

    >>> from minesweeper_widget import Game
    >>> game = Game.from_map(".*..")
    >>> game.reveal(0, 0), game.reveal(0, 1)
    (1, 0)
    >>> review(game)
    move  played         verdict       chance of a mine  better
    1     reveal (0, 0)  forced guess  25%
    2     reveal (0, 1)  certain mine  100%              (0, 2)
    1 guess, which was forced; the chance to survive it was 75%; the last move was sure to hit a mine.
    """
    if not hasattr(game, "internal"):
        raise TypeError(f"review needs a Game, not {type(game).__name__}")
    judge, judgements = Judge(game.rows, game.cols, game.mines), Review()
    for number, turn in enumerate(game.internal.turns(), 1):
        if turn.revealed:
            judgements.append(Judgement(number, turn.move, *_ruling(judge, turn)))
    if not game.over:
        game.internal.mark_assisted()
    return judgements


def _ruling(judge: Judge, turn: Turn) -> Ruling:
    if turn.known_safe or not judge.mines:
        return Ruling("safe")
    if turn.start:  # The board marked a safe start, and the player went elsewhere.
        chance = judge.mines / (turn.labels.size - 1)
        return Ruling("certain-mine" if chance == 1 else "needless-guess", chance, turn.start)
    return judge.rule(turn.labels, turn.revealed)
