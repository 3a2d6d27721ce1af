"""The rules of advice for Minesweeper, both on a `Board` and on a grid of letters."""

import re
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace

from ....engine.grid import Cell
from ....engine.labels import COUNTS, EMPTY, MINE
from ....errors import quoted
from ....text import counted
from ...problems.answers import is_equal
from ...problems.board import MEMBERS
from ...problems.case import CORNERS, EIGHT, SIDES, Case
from ...problems.minesweeper import with_counts
from ..trials import Runs, Trial
from .clues import DIRECTIONS, ZONES, Pattern, steps_taken, where_it_never_goes
from .endless import GOES_IN_CIRCLES
from .mistake import Mistake, changes_nothing

EIGHT_NEIGHBORS = "A cell has eight neighbours, four of them across a corner."
REMEDIES = {  # By what the error says.
    "'Board' object is not subscriptable": "The board is not a list. In place of board[row][col], write "
    "board.count(row, col), board.is_mine(row, col) or board.is_revealed(row, col).",
    "'Board' object does not support item": "The board is not a list. To open a cell, write board.reveal(row, col).",
    "'Board' has no len": "In place of len(board), write board.rows, and board.cols for the length of a row.",
    "'Board'.* is not .*iterable": "The board is not a list. Its rows are range(board.rows), its columns are "
    "range(board.cols), and board.is_revealed(cell) says whether a cell is open.",
    r"'int' object is not callable.*\.(rows|cols)\(": "Write board.rows and board.cols with no brackets after them.",
    r"'method' object is not .*\.(count|is_mine|is_revealed|neighbou?rs|reveal)\b(?!\()": "The board's methods are "
    "called with the cell in round brackets, as in board.neighbors(cell).",
}


def opens_too_much(runs: Runs) -> Mistake | None:
    if not any(trial.extra for trial in runs.failed):
        return None
    mistake = Mistake("opens-too-much", "opens too much", lambda trial: trial.extra)
    opens_a_mine = any(map(_mines_opened, runs.failed))
    if (steps := steps_taken(runs)) and steps.added:
        mistake = mistake.with_pattern(runs, steps.clue)
    elif not opens_a_mine and any(map(_beyond_the_mines, runs.failed)):
        detail = "it opened {}, though no chain of neighbours leads there from the start"
        return Mistake(
            "opens-too-much", "jumps over cells", _beyond_the_mines, lambda t: detail.format(min(_beyond_the_mines(t)))
        )
    elif any(map(_went_on_from_a_number, runs.failed)):
        test = "board.count(cell) is 0" if runs.gets_a_board else "no mine is beside it"
        advice = f"Open a number, but go on to a cell's neighbours only if {test}."
        mistake = Mistake("runs-past-the-numbers", "runs on past the numbers", _went_on_from_a_number, advice=advice)
    else:
        mistake = replace(mistake, kind="runs-past-the-numbers")
    if not opens_a_mine:
        return mistake
    return replace(
        mistake,
        kind="opens-a-mine",
        summary="opens a mine",
        shows_in=_mines_opened,
        detail=lambda trial: f"it opened the mine at {min(_mines_opened(trial))}",
    )


def opens_too_little(runs: Runs) -> Mistake:
    def mistake(kind: str, summary: str, advice: str = "") -> Mistake:
        return Mistake(kind, summary, lambda trial: trial.missing, advice=advice)

    def always(shows_in: Callable[[Trial], bool]) -> bool:
        return runs.fails_small and all(map(shows_in, runs.failed))

    if not any(trial.actual_cells for trial in runs.trials):
        return _opens_nothing(runs)
    if always(lambda trial: trial.missing == {trial.case.start}):
        return mistake("forgets-the-start", "forgets the start", "Open it, even when it is a number.")
    if always(_opened_no_ring):
        advice = (
            "Open every neighbour of an empty cell, numbers too. The count only decides whether to go on from there."
        )
        return mistake("stops-before-the-numbers", "stops before the ring of numbers", advice)
    clue = where_it_never_goes(runs, ZONES | {"that shows a number": lambda case, _, cell: _is_number(case, cell)})
    if always(_missed_only_across_corners):
        steps = steps_taken(runs)
        what = "the diagonals" if steps and steps.lacking == list(CORNERS) else "cells on a diagonal"
        return mistake("four-neighbours", f"misses {what}", EIGHT_NEIGHBORS).with_pattern(runs, clue)
    return mistake("misses-cells", "stops too soon").with_pattern(runs, clue)


def _opens_nothing(runs: Runs) -> Mistake:
    summary = "returns the cells, but opens nothing" if any(map(_returns_its_start, runs.trials)) else "opens nothing"
    reveal = "No run got to a call of board.reveal(cell). Call it on each cell that should open, from the start on."
    advice = reveal if runs.gets_a_board else changes_nothing(runs)
    return Mistake("opens-nothing", summary, lambda trial: trial.missing, advice=advice)


# On a Board


def why_endless(trial: Trial) -> str:
    """A sentence on why the run never ends, from the board's methods that it called in its second half."""
    log = trial.inputs.log
    lately = set(log[len(log) // 2 :])
    revealed = {cell for verb, cell, _ in lately if verb == "reveal"}
    asked = {cell for verb, cell, _ in lately if verb == "neighbors"}
    counts = {cell for verb, cell, _ in lately if verb == "count"}
    found_covered = {cell for verb, cell, is_open in lately if verb == "is_revealed" and not is_open}
    if len(unopened := (found_covered - trial.actual_cells) & (asked or counts)) > 1:
        return (
            f"It keeps asking whether {min(unopened)} is open, and going on from there, without opening it. "
            "Open a cell before you go on from it."
        )
    if len(revealed) > 1 or len(asked) > 1:
        verb = "reveal" if len(revealed) > 1 else "neighbors"
        cell, times = Counter(access.cell for access in log if access.verb == verb).most_common(1)[0]
        return f"It called board.{verb} on {cell} {times:,} times. {GOES_IN_CIRCLES}"
    return ""


def remedy(runs: Runs, trial: Trial) -> str:
    """Advice on an error that comes from misusing the `Board`, such as `board[row][col]`."""
    said = f"{trial.outcome.error} {trial.outcome.place.text if trial.outcome.place else ''}"
    if said.startswith("'Board' object has no attribute"):
        return f"The board has {', '.join(MEMBERS[:-1])} and {MEMBERS[-1]}."
    if len(trial.inputs.arguments) == 3 and "start" in runs.program.entry.parameters:
        return "With three parameters it is called as fill(board, row, col). Give the third a default, such as None."
    return next((remedy for pattern, remedy in REMEDIES.items() if re.search(pattern, said)), "")


# On letters


def is_a_first_safe_click(trial: Trial) -> bool:
    return not _is_on_a_mine(trial) and not _is_partly_open(trial)


def click_on_a_mine(runs: Runs) -> Mistake:
    advice = 'That mine becomes "X", and nothing else changes.'
    return Mistake("click-on-a-mine", "goes wrong when the click is on a mine", _is_on_a_mine, advice=advice)


def partly_open(runs: Runs) -> Mistake:
    summary, advice = "goes wrong on a board that is partly open", "A cell that is open already stays as it is."
    return Mistake("partly-open", summary, _is_partly_open, advice=advice)


def wrong_digit(runs: Runs) -> Mistake:
    def detail(trial: Trial) -> str:
        (row, col), mines = min(_wrong_digits(trial).items())
        shown, right = quoted(trial.actual[row][col]), quoted(str(mines or "B"))
        return f"{row, col} shows {shown}, but it has {counted(mines, 'mine')} beside it, so it should show {right}"

    mistake = Mistake("wrong-digit", "writes a wrong digit", _wrong_digits, detail)
    if not mistake.is_seen_in(runs):
        return Mistake(
            "wrong-result", "leaves the board wrong", lambda t: not (t.missing or t.extra or _wrong_digits(t))
        )
    written = [(trial.actual[r][c], mines) for trial in runs.failed for (r, c), mines in _wrong_digits(trial).items()]
    if all(is_equal(value, mines) for value, mines in written):
        return replace(mistake, clue="writes numbers, where the board holds text")
    board = Case(("EEE",) * 3, (1, 1))
    probes = {(down, right): runs.probe(board.with_labels({(1 + down, 1 + right): "M"})) for down, right in EIGHT}
    uncounted = [step for step, probe in probes.items() if (1, 1) in _wrong_digits(probe)]
    if not 0 < len(uncounted) < len(EIGHT):
        return mistake
    is_diagonal = uncounted == list(CORNERS)
    # A direction is named only if the board that is shown has such a mine.
    named = uncounted if is_diagonal else uncounted[:1]

    def shows_in(trial: Trial) -> bool:
        mines = trial.case.cells("M")
        return any((row + down, col + right) in mines for row, col in _wrong_digits(trial) for down, right in named)

    clue = Pattern(
        f"miscounts when a mine is one step {'diagonally' if is_diagonal else DIRECTIONS[named[0]]} from a cell",
        shows_in,
    )
    return mistake.with_pattern(
        runs, clue, **{"kind": "four-neighbours", "advice": EIGHT_NEIGHBORS} if is_diagonal else {}
    )


def _is_on_a_mine(trial: Trial) -> bool:
    return trial.case.start is not None and trial.case.at(trial.case.start) == "M"


def _is_partly_open(trial: Trial) -> bool:
    return bool(set("".join(trial.case.grid)) - set("EM"))


def _wrong_digits(trial: Trial) -> dict[Cell, int]:
    """The safe cells that it opened and gave a wrong label, each with its count. An opened mine spoils the counts."""
    if _mines_opened(trial):
        return {}
    counts = {cell: COUNTS.find(with_counts(trial.case).at(cell)) for cell in trial.actual_cells}
    return {(r, c): n for (r, c), n in counts.items() if not is_equal(trial.actual[r][c], str(n or "B"))}


# On both


def _is_number(case: Case, cell: Cell) -> bool:
    return with_counts(case).at(cell) not in (EMPTY, MINE)


def _mines_opened(trial: Trial) -> set[Cell]:
    return {cell for cell in trial.extra if with_counts(trial.case).at(cell) == MINE}


def _beyond_the_mines(trial: Trial) -> frozenset[Cell]:
    """The cells that it opened which mines wall off from the start."""
    assert trial.case.start is not None
    return trial.extra - with_counts(trial.case).spread(trial.case.start, EIGHT, COUNTS)


def _went_on_from_a_number(trial: Trial) -> bool:
    """Whether it opened a wrong neighbour of a number that was its start, or whose neighbours it asked for."""
    case, asked = trial.case, {cell for verb, cell, _ in trial.inputs.log if verb == "neighbors"}
    opened = trial.actual_cells & trial.expected_cells & {case.start, *asked}
    return any(trial.extra.intersection(case.neighbors(cell, EIGHT)) for cell in opened if _is_number(case, cell))


def _returns_its_start(trial: Trial) -> bool:
    cells = trial.outcome.returned
    if not isinstance(cells, list | tuple | set | frozenset | dict | deque):
        return False
    return any(isinstance(cell, tuple | list) and is_equal(tuple(cell), trial.case.start) for cell in cells)


def _opened_no_ring(trial: Trial) -> bool:
    numbers = {cell for cell in trial.expected_cells if _is_number(trial.case, cell)}
    return numbers - {trial.case.start} <= trial.missing <= numbers


def _missed_only_across_corners(trial: Trial) -> bool:
    """Whether every cell that it missed touches the open, empty cells at a corner at most."""
    empty = (cell for cell in trial.actual_cells if not _is_number(trial.case, cell))
    beside = {near for cell in empty for near in trial.case.neighbors(cell, SIDES)}
    return not trial.missing & (beside | {trial.case.start})
