"""Clues to where a fill goes. Each holds for every case that was tried."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ....engine.grid import Cell
from ....text import either
from ...problems.case import EIGHT, SMALL, Case
from ..trials import Runs, Trial

NAMES = "up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"
DIRECTIONS: dict[Cell, str] = dict(zip(EIGHT, NAMES, strict=True))
JUMPS = [(down, right) for down, right in product(range(-2, 3), repeat=2) if 2 in (abs(down), abs(right))]

Zone = Callable[[Case, Cell, Cell], bool]  # Whether a cell is in it, given the case and its start.
EDGES: dict[str, Zone] = {
    "in the first row (row 0)": lambda _, start, cell: cell[0] == 0,
    "in the last row": lambda case, start, cell: cell[0] == case.rows - 1,
    "in the first column (column 0)": lambda _, start, cell: cell[1] == 0,
    "in the last column": lambda case, start, cell: cell[1] == case.cols - 1,
}
ZONES: dict[str, Zone] = {
    "more than one step from the start": lambda case, start, cell: cell not in case.neighbors(start, EIGHT),
    "above the start's row": lambda _, start, cell: cell[0] < start[0],
    "below the start's row": lambda _, start, cell: cell[0] > start[0],
    "left of the start's column": lambda _, start, cell: cell[1] < start[1],
    "right of the start's column": lambda _, start, cell: cell[1] > start[1],
    **EDGES,
}


class Pattern(NamedTuple):
    """A clue, as the end of a sentence "It ...", and whether a trial that failed is an example of that."""

    text: str = ""
    shows_in: Callable[[Trial], object] = lambda trial: True


class Steps(NamedTuple):
    """How a fill's steps from a cell differ from the right ones."""

    lacking: list[Cell]
    added: list[Cell]

    def shows_in(self, trial: Trial) -> bool:
        """Whether these steps give the trial's answer, on a grid that has room for each direction that is named."""
        taken = [step for step in (*trial.problem.directions, *self.added) if step not in self.lacking]
        has_room = all(abs(down) < trial.case.rows and abs(right) < trial.case.cols for down, right in self.lacking)
        return has_room and trial.is_as_good_as(trial.problem.expected(trial.case, taken))

    @property
    def clue(self) -> Pattern:
        clues = [f"never goes {either([DIRECTIONS[step] for step in self.lacking])}"] if self.lacking else []
        if self.lacking == list(EIGHT):
            clues = ["never goes to a neighbour"]
        for down, right in self.added:
            if (down, right) in JUMPS:
                target = f"({_moved('row', down)}, {_moved('col', right)})"
                clues.append(f"jumps from (row, col) to {target}, which is no neighbour")
        return Pattern(", and ".join(clues), self.shows_in)


@lru_cache(maxsize=1)
def steps_taken(runs: Runs) -> Steps | None:
    """The fill's wrong directions, if the reference solution gives all the same answers when it takes them too."""
    problem, trials = runs.problem, sorted(runs.trials, key=lambda trial: (trial.case.size > SMALL, trial.passed))
    if not (problem.reference.has_neighbors and all(trial.finished for trial in trials)):
        return None
    fitting = []
    for steps in _possible_steps(problem.directions):
        misfit = next((each for each in trials if not each.is_as_good_as(problem.expected(each.case, steps))), None)
        if misfit is None:
            fitting.append(set(steps))
        elif misfit.case.size <= SMALL:  # It is likely to rule out the next ones too.
            trials.insert(0, trials.pop(trials.index(misfit)))
    if not fitting:
        return None
    lacking = [step for step in problem.directions if not any(step in steps for steps in fitting)]
    added = sorted(set.intersection(*fitting) - set(problem.directions))
    # Several sets of steps may fit, and what they have in common need not fit by itself.
    explains_it = {*problem.directions, *added} - {*lacking} in fitting
    return Steps(lacking, added) if explains_it and (lacking or added) else None


def where_it_never_goes(runs: Runs, zones: dict[str, Zone] = ZONES) -> Pattern:
    """A clue for a fill that misses cells, such as "never opens a cell in the last row". It may be empty."""
    verb = runs.words.verb
    if not any(trial.actual_cells - {trial.case.start} for trial in runs.trials):
        return Pattern(f"never {verb} any cell but the start", lambda trial: trial.missing - {trial.case.start})
    if steps := steps_taken(runs):
        return steps.clue
    for axis, line in enumerate(("row", "column")):
        if not any(_share_a_line(trial.actual_cells, axis) for trial in runs.trials):
            text = f"never {verb} more than one cell in a {line}"
            return Pattern(text, lambda trial: _share_a_line(trial.expected_cells, axis))  # noqa: B023
    unvisited = [name for name, zone in zones.items() if _never_in(runs.trials, zone)][:2]
    but_the_start = "" if all("start" in name for name in unvisited) else ", apart from the start"
    text = f"never {verb} a cell {', nor one '.join(unvisited)}{but_the_start}" if unvisited else ""
    return Pattern(text, lambda trial: all(_never_in([trial], zones[name]) for name in unvisited))


def _share_a_line(cells: Collection[Cell], axis: int) -> bool:
    return len({cell[axis] for cell in cells}) < len(cells)


def _possible_steps(right: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Any choice of the eight neighbours, or the right ones with a jump added or in place of one."""
    for count in range(len(EIGHT) + 1):
        yield from combinations(EIGHT, count)
    for jump, lost in product(JUMPS, [None, *right]):
        yield (*(step for step in right if step != lost), jump)


def _never_in(trials: Sequence[Trial], zone: Zone) -> bool:
    def inside(trial: Trial, cells: Collection[Cell]) -> bool:
        start = trial.case.start
        return start is not None and any(zone(trial.case, start, cell) for cell in cells if cell != start)

    goes_there = any(inside(trial, trial.actual_cells) for trial in trials)
    return not goes_there and any(inside(trial, trial.missing) for trial in trials)


def _moved(name: str, by: int) -> str:
    return f"{name} {'+' if by > 0 else '-'} {abs(by)}" if by else name
