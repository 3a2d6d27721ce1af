"""What all the runs together show of where a fill goes. Each sentence holds for every case that was tried."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ....engine.cells import Cell
from ..problem import EIGHT, Case
from ..trials import SHORT, Runs, Trial

NAMES = "up", "down", "left", "right", "up-left", "up-right", "down-left", "down-right"
DIRECTIONS: dict[Cell, str] = dict(zip(EIGHT, NAMES, strict=True))
JUMPS = [(down, right) for down, right in product(range(-2, 3), repeat=2) if 2 in (abs(down), abs(right))]

Region = Callable[[Case, Cell, Cell], bool]  # Of the case, its start and a cell.
REGIONS: dict[str, Region] = {
    "more than one step from the start": lambda _, start, cell: (
        max(abs(cell[0] - start[0]), abs(cell[1] - start[1])) > 1
    ),
    "above the start's row": lambda _, start, cell: cell[0] < start[0],
    "below the start's row": lambda _, start, cell: cell[0] > start[0],
    "left of the start's column": lambda _, start, cell: cell[1] < start[1],
    "right of the start's column": lambda _, start, cell: cell[1] > start[1],
    "in the first row (row 0)": lambda _, start, cell: cell[0] == 0,
    "in the last row": lambda case, start, cell: cell[0] == case.rows - 1,
    "in the first column (column 0)": lambda _, start, cell: cell[1] == 0,
    "in the last column": lambda case, start, cell: cell[1] == case.cols - 1,
}


class Steps(NamedTuple):
    """How a fill's steps from a cell differ from the right ones."""

    lacking: list[Cell]
    added: list[Cell]

    def sentence(self) -> str:
        sentences = [f"It never goes {either([DIRECTIONS[step] for step in self.lacking])}."] if self.lacking else []
        for down, right in self.added:
            if (down, right) in JUMPS:
                target = f"({_moved('row', down)}, {_moved('col', right)})"
                sentences.append(f"It jumps from (row, col) to {target}, which is no neighbour.")
        return " ".join(sentences)


def steps_taken(runs: Runs) -> Steps | None:
    """If a fill that is right but for its steps gives the very same answers on every case, how those differ."""
    if not runs.fails_small or not all(trial.finished for trial in runs.trials):
        return None
    problem, trials = runs.problem, sorted(runs.trials, key=lambda trial: trial.passed)
    fitting = []
    for steps in _possible_steps(problem.steps):
        misfit = next((trial for trial in trials if not trial.gave(problem.model(trial.case, steps))), None)
        if misfit is None:
            fitting.append(set(steps))
        else:  # It is likely to rule out the next ones too.
            trials.insert(0, trials.pop(trials.index(misfit)))
    if not fitting:
        return None
    lacking = [step for step in problem.steps if not any(step in steps for steps in fitting)]
    added = sorted(set.intersection(*fitting) - set(problem.steps))
    return Steps(lacking, added) if lacking or added else None


def where_it_never_goes(runs: Runs, regions: dict[str, Region] = REGIONS) -> str:
    """For a fill that misses cells."""
    verb = runs.problem.verb
    if not any(trial.done - {trial.case.start} for trial in runs.trials):
        return f"It never {verb} any cell but the start."
    if steps := steps_taken(runs):
        return steps.sentence()
    for axis, line in enumerate(("row", "column")):
        if all(len({cell[axis] for cell in trial.done}) == len(trial.done) for trial in runs.trials):
            return f"It never {verb} more than one cell in a {line}."
    unvisited = [name for name, region in regions.items() if _never_in(runs.trials, region)]
    return f"Apart from the start, it never {verb} a cell {', nor one '.join(unvisited[:2])}." if unvisited else ""


def only_at_size(runs: Runs, trial: Trial) -> str:
    """For a fill that is right on all the small cases, and fails on a large one in which nothing is in its way."""
    if runs.fails_small or len(set("".join(trial.case.grid))) > 1:
        return ""
    return (
        f"It was right on the {runs.problem.noun}s of up to {SHORT}x{SHORT} that were tried, and this one is "
        f"{trial.case.rows}x{trial.case.cols}. "
        "Does anything in it hold only up to some size, such as a fixed limit, or a key that two cells can share?"
    )


def either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _possible_steps(right: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Any choice of the eight neighbours, or the right ones with a jump added or in place of one."""
    for count in range(len(EIGHT) + 1):
        yield from combinations(EIGHT, count)
    for jump, lost in product(JUMPS, [None, *right]):
        yield (*(step for step in right if step != lost), jump)


def _never_in(trials: Sequence[Trial], region: Region) -> bool:
    def inside(trial: Trial, cells: Collection[Cell]) -> bool:
        start = trial.case.start
        return start is not None and any(region(trial.case, start, cell) for cell in cells if cell != start)

    return not any(inside(each, each.done) for each in trials) and any(inside(each, each.missing) for each in trials)


def _moved(name: str, by: int) -> str:
    return f"{name} {'+' if by > 0 else '-'} {abs(by)}" if by else name
