"""The mistakes that the checker tells apart: how each one shows, and what to tell the student."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ...engine.cells import Cell, neighbors
from ...engine.errors import OffBoardError
from ..running.authorship import Fill
from .trials import Case, Trial, inland_cases, symmetric_cases


@dataclass(frozen=True)
class Mistake:
    kind: str
    shows_in: Callable[[Trial], object]
    advice: str  # It may name {start}, {missing}, {extra}, {mine} and {cause}.

    def explain(self, trial: Trial) -> str:
        advice = self.advice
        if trial.outcome.error and "{cause}" not in advice:
            advice += " Here {cause}."
        line = f" The line is: {trial.outcome.line}" if trial.outcome.line else ""
        explanation = advice.format(
            start=trial.case.start,
            missing=min(trial.missing, default=None),
            extra=min(trial.extra, default=None),
            mine=min(trial.opened & trial.case.mines, default=None),
            cause=trial.outcome.cause,
        )
        return explanation + line


def _only_misses(trial: Trial) -> bool:
    return trial.finished and not trial.extra


def _opened_no_ring(trial: Trial) -> bool:
    numbers = {cell for cell in trial.case.expected if not trial.case.is_empty(cell)}
    return _only_misses(trial) and numbers - {trial.case.start} <= trial.missing <= numbers


def _missed_only_across_corners(trial: Trial) -> bool:
    """Whether every cell that it missed touches the open, empty cells at a corner at most."""

    def beside(cell: Cell) -> list[Cell]:
        around = neighbors(cell, trial.case.rows, trial.case.cols)
        return [other for other in around if other[0] == cell[0] or other[1] == cell[1]]

    reached = {other for cell in trial.opened if trial.case.is_empty(cell) for other in beside(cell)}
    return _only_misses(trial) and not trial.missing & (reached | {trial.case.start})


ENDLESS = Mistake(
    "never-remembers",
    lambda trial: trial.outcome.ending in ("endless", "too-deep"),
    "Your fill never finishes: {cause}. Two neighbours keep sending it back to each other unless it remembers "
    "where it has been. Keep a set of the cells that it has seen, or skip those for which board.is_revealed(cell).",
)
STUCK = Mistake(
    ENDLESS.kind,
    ENDLESS.shows_in,
    "Your fill never finishes, even on a board of one cell: {cause}. Check that each turn of the loop takes a cell "
    "out of those that are waiting, and that it remembers that cell and does not put it back.",
)
SWAPPED = Mistake(
    "swaps-rows-and-columns",
    lambda trial: True,
    "Your fill swaps rows and columns: it works only on boards that look the same either way. A cell is (row, col). "
    "The row comes first and is less than board.rows, and the column is less than board.cols.",
)
OFF_EDGE = Mistake(
    "off-the-edge",
    lambda trial: isinstance(trial.outcome.error, IndexError),
    "Your fill walks off the edge of the board: {cause}. Before you use a cell, check that 0 <= row < board.rows and "
    "0 <= col < board.cols, since in a list a negative index wraps round. board.neighbors(cell) checks for you.",
)
WRAPS = Mistake(
    OFF_EDGE.kind,
    lambda trial: trial.extra,
    "Your fill walks off the edge and wraps round to the other side: it opened {extra}. Cells beyond the edge must "
    "be skipped. board.neighbors(cell) gives only cells that are on the board.",
)
RAISES = Mistake("raises", lambda trial: trial.outcome.error is not None, "Your fill stopped with an error: {cause}.")
NOT_A_PAIR = Mistake(
    RAISES.kind,
    lambda trial: re.match(r"Board\.\w+\(\) takes 2 positional", str(trial.outcome.error)),
    "Your fill stopped with an error: {cause}. A cell is one pair, in brackets of its own: board.reveal((row, col)).",
)
NOTHING = Mistake(
    "opens-nothing",
    lambda trial: not trial.opened,
    "Your fill opens nothing. Call board.reveal(cell) on each cell that should open, beginning with the start. "
    "If it does, see that it has no yield, which keeps a function from running, and no global list or set that is "
    "still full from its last run.",
)
OPENS_MINE = Mistake(
    "opens-a-mine",
    lambda trial: trial.opened & trial.case.mines,
    "Your fill opens the mine at {mine}. Go on to a cell's neighbours only if board.count(cell) is 0: "
    "then none of them can be a mine.",
)
PAST_NUMBERS = Mistake(
    "runs-past-the-numbers",
    lambda trial: trial.extra,
    "Your fill runs on past the numbers: it opened {extra}, which should stay covered. Open a number, but go on to "
    "a cell's neighbours only if board.count(cell) is 0.",
)
FORGETS_START = Mistake(
    "forgets-the-start",
    lambda trial: _only_misses(trial) and trial.missing == {trial.case.start},
    "Your fill forgets the start: {start} stays covered. Open the start itself, even when it is a number.",
)
NO_RING = Mistake(
    "stops-before-the-numbers",
    _opened_no_ring,
    "Your fill stops before the ring of numbers: {missing} stays covered. Open every neighbour of an empty cell, "
    "numbers too. The count only decides whether to go on from there.",
)
FOUR_NEIGHBOURS = Mistake(
    "four-neighbours",
    _missed_only_across_corners,
    "Your fill misses the diagonals: {missing} stays covered. A cell has eight neighbours, four of them across a "
    "corner, and board.neighbors(cell) lists them all.",
)
MISSES = Mistake(
    "misses-cells",
    lambda trial: trial.missing,
    "Your fill stops too soon: {missing} stays covered. Every neighbour of an open, empty cell must open too, "
    "and so on from each of those that is empty.",
)
KEEPS_STATE = Mistake(
    "keeps-state",
    lambda trial: True,
    "Your fill gives another result when it runs a second time on the same board, so it remembers the last run. "
    "Make its lists and sets afresh inside the function, not as globals or as default arguments like seen=set().",
)


def diagnose(fill: Fill, trials: list[Trial]) -> Mistake:
    """The mistake that best explains all the trials. One board is not enough: on most, several look alike."""
    failed = [trial for trial in trials if not trial.passed]

    def in_any(mistake: Mistake) -> bool:
        return any(map(mistake.shows_in, failed))

    if in_any(ENDLESS):
        return STUCK if ENDLESS.shows_in(Trial(fill, Case.drawn("S"))) else ENDLESS
    # A fill that only fails on long boards passes the symmetric ones too, but a swap shows on small boards as well.
    fails_small = any(max(trial.case.rows, trial.case.cols) <= 4 for trial in failed)
    if fails_small and all(Trial(fill, case).passed for case in symmetric_cases()):
        return SWAPPED
    if any(isinstance(trial.outcome.error, OffBoardError) for trial in failed):
        return OFF_EDGE
    if all(Trial(fill, case).passed for case in inland_cases()):
        for mistake in filter(in_any, (OFF_EDGE, WRAPS)):
            return mistake
    for mistake in filter(in_any, (NOT_A_PAIR, RAISES, OPENS_MINE, PAST_NUMBERS)):
        return mistake
    if not any(trial.opened for trial in trials):
        return NOTHING
    return next((each for each in (FORGETS_START, NO_RING, FOUR_NEIGHBOURS) if all(map(each.shows_in, failed))), MISSES)
