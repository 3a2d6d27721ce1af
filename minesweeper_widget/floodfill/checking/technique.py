"""Whether a fill that is right works in the way that a teacher asked for. Only its runs are looked at."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...engine.cells import Cell
from ..problems.trials import SMALL, Runs, Trial
from ..tracing import record

TECHNIQUES = "recursive", "iterative", "breadth-first"
DEEPER = 10  # Helpers and decorators add a few calls. Only a recursion adds this many on a larger flood.
FLOODS = 6


class Breach(NamedTuple):
    message: str
    trial: Trial


def is_recursive(trials: Sequence[Trial]) -> bool:
    """Whether its calls go deeper as the flood grows. A token call of itself does not count."""
    on_two_cells = max(trial.outcome.deepest for trial in trials if trial.case.size <= 2)
    return any(trial.outcome.recursed and trial.outcome.deepest >= min(on_two_cells + DEEPER, 100) for trial in trials)


def breach_of(technique: str, runs: Runs, trials: Sequence[Trial]) -> Breach | None:
    problem = runs.problem
    small = [trial for trial in runs.trials if trial.case.size <= SMALL and min(trial.case.rows, trial.case.cols) > 3]
    floods = sorted(small, key=lambda trial: -len(problem.areas(trial.case)[0]))[:FLOODS]
    opening = f"Your fill gives the right result, but it must be {technique}."
    if technique == "recursive" and not is_recursive(trials):
        return Breach(f"{opening} Its calls do not go deeper as the flood grows: let it call itself.", floods[0])
    if technique == "iterative" and is_recursive(trials):
        trial = max(small, key=lambda trial: trial.outcome.deepest)
        return Breach(f"{opening} It calls itself: use a loop, and keep the cells that wait in a list.", trial)
    if technique == "breadth-first":
        for trial in sorted(floods, key=lambda trial: trial.case.size):
            faults = [_out_of_turn(trial, order) for order in _orders(runs, trial)]
            if all(faults):
                return Breach(f"{opening} {faults[0]} Take the cell that has waited longest first.", trial)
    return None


def _orders(runs: Runs, trial: Trial) -> Iterator[list[Cell]]:
    """The order in which cells open. A fill may find them all first and open them later, so also that of finding."""
    recording = record(runs.problem, runs.fill, trial.case)
    yield recording.opened
    yield [cell for verb, cell, _ in trial.attempt.touches if verb == "count"]
    seen = [index for index, container in enumerate(recording.containers) if container.role == "seen"]
    for index in seen:
        edits = [edit for edit in recording.edits if edit.container == index and len(edit.added) == 1]
        yield [cell for edit in edits if (cell := recording.items[edit.added[0]].cell)]


def _out_of_turn(trial: Trial, order: Sequence[Cell]) -> str:
    """A sentence on the first cell that comes before a nearer one. Each area is measured from its own first cell."""
    for area in trial.problem.areas(trial.case):
        cells = list(dict.fromkeys(cell for cell in order if cell in area))
        first = trial.case.start or (cells[0] if cells else min(area))
        if area - {first, *cells} and len(area) > 1:
            return "Its run does not show that it takes the nearest cells first."
        distance = _distances(first, area, trial.problem.steps)
        for far, near in pairwise(cell for cell in cells if cell != first):
            if distance[far] > distance[near]:
                return f"It reaches {far}, {distance[far]} steps from {first}, before {near}, which is nearer."
    return ""


def _distances(first: Cell, area: set[Cell], steps: Sequence[Cell]) -> dict[Cell, int]:
    distance, todo = {first: 0}, [first]
    for row, col in todo:
        for down, right in steps:
            if (cell := (row + down, col + right)) in area and cell not in distance:
                distance[cell] = distance[row, col] + 1
                todo.append(cell)
    return distance
