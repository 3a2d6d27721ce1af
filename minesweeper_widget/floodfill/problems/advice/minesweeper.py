"""What to tell a student whose Minesweeper fill is wrong."""

import inspect
import re
from collections import Counter, deque
from collections.abc import Callable, Collection
from difflib import get_close_matches

from ....engine.cells import Cell, neighbors
from ....engine.labels import EMPTY, MINE
from ..problem import CORNERS, EIGHT, SIDES, spread
from ..trials import Runs, Trial
from . import mistakes
from .clues import REGIONS, only_at_size, steps_taken, where_it_never_goes
from .endless import GOES_IN_CIRCLES, never_finishes
from .mistakes import Mistake, if_seen

OFFERED = "rows", "cols", "count", "is_mine", "is_revealed", "neighbors", "reveal"
ONLY_FROM_EMPTY = "Open a number, but go on to a cell's neighbours only if board.count(cell) is 0."
REMEDIES = {  # By what the error says.
    "'Board' object is not subscriptable": "The board is no list. In place of board[row][col], write "
    "board.count(row, col), board.is_mine(row, col) or board.is_revealed(row, col).",
    "'Board' object does not support item": "The board is no list. To open a cell, write board.reveal(row, col).",
    "'Board' has no len": "In place of len(board), write board.rows, and board.cols for the length of a row.",
    "'Board'.* is not .*iterable": "The board is no list. Its rows are range(board.rows), its columns are "
    "range(board.cols), and board.is_revealed(cell) says whether a cell is open.",
    r"'int' object is not callable.*\.(rows|cols)\(": "Write board.rows and board.cols with no brackets after them.",
    r"'method' object is not .*\.(count|is_mine|is_revealed|neighbou?rs|reveal)\b(?!\()": "The board's methods are "
    "called with the cell in round brackets, as in board.neighbors(cell).",
}


def diagnose(runs: Runs) -> Mistake:
    return (
        mistakes.wrong_parameters(runs)
        or mistakes.stops_the_program(runs)
        or never_finishes(runs, _why_endless)
        or mistakes.swaps_rows_and_columns(runs)
        or mistakes.off_the_edge(runs)
        or mistakes.wraps_round(runs)
        or mistakes.raises(runs, lambda trial: _remedy(runs, trial))
        or _opens_too_much(runs)
        or mistakes.never_runs(runs, "opens-nothing")
        or _opens_too_little(runs)
    )


def _why_endless(trial: Trial) -> str:
    touches = trial.attempt.touches
    lately = set(touches[len(touches) // 2 :])
    worked_on = [{cell for verb, cell, _ in lately if verb == each} for each in ("reveal", "neighbors", "count")]
    still_covered = {cell for verb, cell, is_open in lately if verb == "is_revealed" and not is_open} - trial.done
    if len(unopened := still_covered & (worked_on[1] or worked_on[2])) > 1:
        return (
            f"It keeps asking whether {min(unopened)} is open, and going on from there, without opening it. "
            "Open a cell before you go on from it."
        )
    if len(worked_on[0]) > 1 or len(worked_on[1]) > 1:
        verb = "reveal" if len(worked_on[0]) > 1 else "neighbors"
        cell, times = Counter(touch.cell for touch in touches if touch.verb == verb).most_common(1)[0]
        return f"It called board.{verb} on {cell} {times:,} times. {GOES_IN_CIRCLES}"
    return ""


def _remedy(runs: Runs, trial: Trial) -> str:
    said = f"{trial.outcome.error} {trial.outcome.place.text if trial.outcome.place else ''}"
    if unknown := re.match(r"'Board' object has no attribute '(\w+)'", said):
        nearest = "".join(f"Did you mean board.{name}? " for name in get_close_matches(unknown[1], OFFERED, 1))
        return f"{nearest}The board has {', '.join(OFFERED[:-1])} and {OFFERED[-1]}."
    if len(trial.attempt.arguments) == 3 and "start" in inspect.signature(runs.fill).parameters:
        return "With three parameters it is called as fill(board, row, col). Give the third a default, such as None."
    return next((remedy for pattern, remedy in REMEDIES.items() if re.search(pattern, said)), "")


def _opens_too_much(runs: Runs) -> Mistake | None:
    if not any(trial.extra for trial in runs.failed):
        return None
    steps = steps_taken(runs)
    kind, reason = "opens-too-much", ""
    if steps and steps.added:
        reason = steps.sentence()
    elif any(map(_mines_opened, runs.failed)) or not any(map(_beyond_the_mines, runs.failed)):
        kind = "runs-past-the-numbers"
        reason = ONLY_FROM_EMPTY if any(map(_went_on_from_a_number, runs.failed)) else ""

    def opens_mine(trial: Trial) -> str:
        return f"Your fill opens the mine at {min(_mines_opened(trial))}. {reason}"

    def opens_extra(trial: Trial) -> str:
        what = "runs on past the numbers" if reason == ONLY_FROM_EMPTY else "opens too much"
        return f"Your fill {what}: {runs.problem.difference(trial)}. {reason}"

    def jumps(trial: Trial) -> str:
        cell = min(_beyond_the_mines(trial))
        return f"Your fill jumps: it opened {cell}, though no chain of neighbours leads there from the start."

    return (
        if_seen(runs, Mistake("opens-a-mine", _mines_opened, opens_mine))
        or if_seen(runs, Mistake(kind, lambda trial: not reason and _beyond_the_mines(trial), jumps))
        or Mistake(kind, lambda trial: trial.extra, opens_extra)
    )


def _opens_too_little(runs: Runs) -> Mistake:
    def mistake(kind: str, advice: str) -> Mistake:
        def filled_in(trial: Trial) -> str:
            return f"{advice.format(runs.problem.difference(trial))} {only_at_size(runs, trial)}"

        return Mistake(kind, lambda trial: trial.missing, filled_in)

    def always(shows_in: Callable[[Trial], bool]) -> bool:
        return runs.fails_small and all(map(shows_in, runs.failed))

    if not any(trial.done for trial in runs.trials):
        returns_cells = any(_holds_start(trial) for trial in runs.trials)
        advice = "Call it on each cell that should open, beginning with the start."
        does = "returns the cells, but opens nothing" if returns_cells else "opens nothing"
        return mistake("opens-nothing", f"Your fill {does}: no run got to a call of board.reveal(cell). {advice}")
    if always(lambda trial: trial.missing == {trial.case.start}):
        return mistake("forgets-the-start", "Your fill forgets the start: {}. Open it, even when it is a number.")
    if always(_opened_no_ring):
        advice = (
            "Open every neighbour of an empty cell, numbers too. The count only decides whether to go on from there."
        )
        return mistake("stops-before-the-numbers", "Your fill stops before the ring of numbers: {}. " + advice)
    clue = where_it_never_goes(runs, REGIONS | {"that shows a number": lambda case, _, cell: case.at(cell) != EMPTY})
    if always(_missed_only_across_corners):
        steps = steps_taken(runs)
        what = "the diagonals" if steps and steps.lacking == list(CORNERS) else "cells on a diagonal"
        advice = "A cell has eight neighbours, four of them across a corner."
        return mistake("four-neighbours", f"Your fill misses {what}: {{}}. {clue} {advice}")
    return mistake("misses-cells", f"Your fill stops too soon: {{}}. {clue}")


def _mines_opened(trial: Trial) -> set[Cell]:
    return {cell for cell in trial.extra if trial.case.at(cell) == MINE}


def _beyond_the_mines(trial: Trial) -> Collection[Cell]:
    """The cells that it opened which mines wall off from the start."""
    assert trial.case.start is not None
    return trial.extra - spread(trial.case, trial.case.start, EIGHT, lambda cell: trial.case.at(cell) != MINE)


def _went_on_from_a_number(trial: Trial) -> bool:
    """Whether it opened a wrong neighbour of a number that was its start, or whose neighbours it asked for."""
    case = trial.case
    asked = {cell for verb, cell, _ in trial.attempt.touches if verb == "neighbors"}
    numbers = (cell for cell in trial.done & trial.due & {case.start, *asked} if case.at(cell) != EMPTY)
    return any(trial.extra.intersection(neighbors(cell, case.rows, case.cols)) for cell in numbers)


def _holds_start(trial: Trial) -> bool:
    cells = trial.outcome.returned
    is_listed = isinstance(cells, list | tuple | set | frozenset | dict | deque)
    return is_listed and any(isinstance(cell, tuple | list) and tuple(cell) == trial.case.start for cell in cells)  # type: ignore[attr-defined]


def _opened_no_ring(trial: Trial) -> bool:
    numbers = {cell for cell in trial.due if trial.case.at(cell) != EMPTY}
    return numbers - {trial.case.start} <= trial.missing <= numbers


def _missed_only_across_corners(trial: Trial) -> bool:
    """Whether every cell that it missed touches the open, empty cells at a corner at most."""
    empty = (cell for cell in trial.done if trial.case.at(cell) == EMPTY)
    beside = {(row + down, col + right) for row, col in empty for down, right in SIDES}
    return not trial.missing & (beside | {trial.case.start})
