"""Partial credit for a fill that failed: for the cases that need a search, and for being one slip from right."""

import random
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import cycle, islice

from ...engine.grid import Cell
from ..problems.answers import is_equal
from ..problems.case import CORNERS, EIGHT, Case
from ..problems.problem import Problem
from ..problems.shapes import SEED, pick
from .advice.clues import steps_taken
from .repair import Fault
from .trials import Runs, Trial, budget

BEST_FAILURE = 0.9
ONE_SLIP, AN_ATTEMPT = 0.5, 0.2  # The least that each earns.
WITH_KEPT_STATE, WITH_THE_WRONG_TECHNIQUE = 0.6, 0.5
CONTRASTS, TRIES = 12, 600
LUCK = 1 / 3  # The share of the contrasts that code with no search in it may still get right.
MOST_ENDLESS = 3  # Runs. Each uses up its lines, so the contrasts after that many count as failed.

Contrast = tuple[Case, ...]  # Cases that differ in one cell, and that earn credit only together.


def score(runs: Runs, fault: Fault) -> float:
    """The score of a fill that failed, from its share of the contrasts and from how near to right its code is."""
    share = share_right(runs.problem, lambda case, lines: Trial(runs.problem, runs.program, case, lines))
    is_one_slip = fault.repaired or _lacks_one_step(runs) or runs.passes_square
    if not (is_one_slip or fault.has_a_search or share > LUCK):
        return 0.0
    least = ONE_SLIP if is_one_slip or runs.passes_inland or runs.passes_symmetric else AN_ATTEMPT
    return round(least + (BEST_FAILURE - least) * share, 2)


def share_right(problem: Problem, run: Callable[[Case, int], Trial]) -> float:
    """The share of the problem's contrasts on which every trial passes."""
    right = endless = 0
    for contrast in contrasts(problem):
        trials = (run(case, budget(case) // 8) for case in contrast)
        failure = next((trial for trial in trials if not trial.passed), None)
        right += failure is None
        endless += bool(failure and failure.ran_out)
        if endless == MOST_ENDLESS:
            break
    return right / max(len(contrasts(problem)), 1)


@lru_cache(maxsize=8)
def contrasts(problem: Problem) -> list[Contrast]:
    """Cases in which a change to one cell has an effect that its neighbours do not explain.

    A constant, a tally of the cells or a rule for each cell and its neighbours gets one case of each contrast wrong.
    In a problem that needs no search, any effect will do.
    """
    cases = [case for case in reversed(problem.cases(SEED)[0]) if case.size >= 12 and len({*"".join(case.grid)}) > 1]
    draw, far, near = random.Random(0), dict[Case, Contrast](), dict[Case, Contrast]()
    for case in islice(cycle(cases), TRIES):
        cell = pick(draw, [cell for cell in case.cells() if cell not in (case.start, case.goal)])
        wall = problem.grids.wall(case)
        label = pick(draw, [each for each in "".join(case.grid) if each != wall]) if case.at(cell) == wall else wall
        changed = problem.grids.tidied(case.with_labels({cell: label}))
        if not problem.is_fair(changed):
            continue
        if contrast := _far_effect(problem, case, changed, cell):
            far[changed] = contrast
        elif _differ(problem, case, changed):
            near[changed] = case, changed
        if len(far) == CONTRASTS:
            break
    return list((far or near).values())[:CONTRASTS]


def _far_effect(problem: Problem, case: Case, changed: Case, cell: Cell) -> Contrast | None:
    """The cases that show a change of this cell to have an effect from afar, if it has one."""
    before, after = _by_cell(problem, case), _by_cell(problem, changed)
    if before is None or after is None:
        # With one value for the grid, the change must matter in the grid and not apart from it, or the reverse.
        apart = [_walled_in(problem, each, cell) for each in (case, changed)]
        is_far = all(map(problem.is_fair, apart)) and _differ(problem, *apart) != _differ(problem, case, changed)
        return (case, changed, *apart) if is_far else None
    reach = 2 if problem.directions == EIGHT else 1  # In Minesweeper, the ring round an empty cell depends on two.
    differing = (each for each in {*before, *after} if before.get(each) != after.get(each))
    is_far = any(max(abs(row - cell[0]), abs(col - cell[1])) > reach for row, col in differing)
    return (case, changed) if is_far and min(len(before), len(after)) > 1 else None


def _walled_in(problem: Problem, case: Case, cell: Cell) -> Case:
    """The case with walls everywhere but round this cell, the start and the goal."""
    kept = {near for each in (cell, case.start, case.goal) if each for near in (each, *case.neighbors(each, EIGHT))}
    return case.with_labels(dict.fromkeys({*case.cells()} - kept, problem.grids.wall(case)))


def _differ(problem: Problem, one: Case, other: Case) -> bool:
    return not is_equal(problem.expected(one), problem.expected(other))


def _by_cell(problem: Problem, case: Case) -> Mapping[Cell, object] | None:
    """What the right answer says of each cell that it concerns, or None if it is one value for the whole grid."""
    answer = problem.expected(case)
    if not problem.answer.is_returned:
        return problem.answer.labels(case, answer)
    if not isinstance(answer, list | set | frozenset):
        return None
    if [isinstance(row, list) and len(row) for row in answer] == [case.cols] * case.rows:
        return {(row, col): list(answer)[row][col] for row, col in case.cells()}
    return dict.fromkeys(answer, True) if all(each in case.cells() for each in answer) and answer else None


def _lacks_one_step(runs: Runs) -> bool:
    """Whether the runs alone show it to be right but for one direction, or for the diagonals."""
    steps = steps_taken(runs)
    return steps is not None and (len(steps.lacking) <= 1 or {*steps.lacking} <= {*CORNERS})
