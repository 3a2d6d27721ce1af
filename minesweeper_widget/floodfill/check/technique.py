"""How a right fill works: the techniques that a teacher can require, and remarks on waste and depth.

Only its runs are looked at, and never its text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import Any, NamedTuple

from ...errors import MinesweeperError, one_of
from ..problems.case import SMALL
from ..problems.problem import Problem
from ..problems.shapes import empty
from ..program.program import Program
from .breadth_first import UNSEEN, fault_in_order, floods_of
from .trials import Runs, Trial

DEEPER = 10  # Helpers and decorators add a few calls. Only a recursion adds this many on a larger flood.
MANY_TIMES = 9  # A cell may be handled once as the start and once from each neighbour. Any more is waste.
WAITING_LINES = 30_000  # Enough for a wasteful queue to grow long.
SLOW = 500  # Lines a cell. The shipped fills run fewer than 30.


class Violation(NamedTuple):
    """A requirement that a fill does not meet, and the trial that shows it."""

    message: str
    trial: Trial


def _is_recursive(trials: Sequence[Trial]) -> bool:
    """Whether its calls go deeper as the flood grows. A function that calls itself just once does not count."""
    on_two_cells = max((trial.outcome.deepest for trial in trials if trial.case.size <= 2), default=1)
    return any(trial.outcome.recursed and trial.outcome.deepest >= min(on_two_cells + DEEPER, 100) for trial in trials)


def read_techniques(require: object, problem: Problem) -> list[str]:
    """The techniques that a teacher asked for: none, one or several."""
    is_several = isinstance(require, Iterable) and not isinstance(require, str)
    listed: Any = require if is_several else [] if require is None else [require]
    techniques = [one_of("require", each, TECHNIQUES) for each in listed]
    if {"recursive", "iterative"} <= set(techniques):
        raise MinesweeperError('no fill can be both "recursive" and "iterative", so require only one of them')
    if "breadth-first" in techniques and not floods_of(problem):
        raise MinesweeperError(
            f'require="breadth-first" cannot be checked for {problem.signature}: on none of its grids does the '
            "reference solution spread from cell to neighbouring cell, so there is no telling where a search begins"
        )
    return techniques


def first_violation(techniques: Sequence[str], runs: Runs, trials: Sequence[Trial]) -> Violation | None:
    for technique in techniques:
        if violation := TECHNIQUES[technique](runs, trials):
            message = f"Your fill gives the right result, but it must be {technique}. {violation.message}"
            return Violation(message, violation.trial)
    return None


def _not_recursive(runs: Runs, trials: Sequence[Trial]) -> Violation | None:
    advice = "It does not use recursion to go from cell to cell."
    return None if _is_recursive(trials) else Violation(advice, _largest_floods(runs)[0])


def _not_iterative(runs: Runs, trials: Sequence[Trial]) -> Violation | None:
    advice = "It calls itself: use a loop, and keep a list of the cells still to visit."
    return Violation(advice, _largest_floods(runs)[0]) if _is_recursive(trials) else None


def _not_breadth_first(runs: Runs, trials: Sequence[Trial]) -> Violation | None:
    is_shown = False
    for case, areas in floods_of(runs.problem):
        trial = Trial(runs.problem, runs.program, case)
        if fault := fault_in_order(trial, areas):
            return Violation(f"{fault} Take the cell that has waited longest first.", trial)
        is_shown |= fault is not None
    return None if is_shown else Violation(UNSEEN, trial)


def _not_efficient(runs: Runs, trials: Sequence[Trial]) -> Violation | None:
    remark = remark_on_waste(trials)
    return Violation(remark, max(_largest_floods(runs), key=lambda trial: trial.outcome.lines)) if remark else None


TECHNIQUES = {
    "recursive": _not_recursive,
    "iterative": _not_iterative,
    "breadth-first": _not_breadth_first,
    "efficient": _not_efficient,
}


def _largest_floods(runs: Runs) -> list[Trial]:
    """The small trials with room to spread in, the largest flood first."""
    small = [trial for trial in runs.trials if trial.case.size <= SMALL]
    roomy = [trial for trial in small if min(trial.case.rows, trial.case.cols) > 3]
    return sorted(roomy or small, key=lambda trial: -len(runs.problem.regions(trial.case)[0]))


def depth_trials(problem: Problem, program: Program, trials: Sequence[Trial]) -> list[Trial]:
    """Trials that find about the smallest blank square on which a recursive fill overflows the stack."""
    blank = [each for each in trials if each.case.size > SMALL and _is_blank(each)]
    squares = [each for each in blank if each.case.rows == each.case.cols]
    if len(squares) < 2 or not squares[0].passed or squares[-1].outcome.ending != "too-deep":
        return []
    small, large, tried = squares[0], squares[-1], []
    estimate = ceil(small.case.rows * sqrt(large.outcome.deepest / small.outcome.deepest))
    for side in range(estimate, large.case.rows)[:3]:
        if problem.is_fair(case := problem.from_shape(empty(side, side))):
            tried.append(Trial(problem, program, case))
            if not tried[-1].passed:
                break
    return tried


def remark_on_waste(trials: Sequence[Trial]) -> str:
    slow = [trial for trial in trials if trial.case.size > 100 and trial.outcome.lines > SLOW * trial.case.size]
    trial = next((trial for trial in trials if trial.outcome.ending == "endless"), slow[0] if slow else None)
    if trial is None:
        return ""
    ran = (
        f"it ran {trial.outcome.lines:,} lines" if trial.finished else f"{trial.outcome.cause}, and the run was stopped"
    )
    remark = f"It is wasteful: on {_described(trial)} {ran}."
    advice = "Mark a cell as seen when it is added, and not when it is taken out."
    if name := _crowded_container(trial):
        entries = MANY_TIMES * trial.case.size
        return f"{remark} Cells wait many times over: `{name}` grew to more than {entries:,} entries. {advice}"
    for cell, times in Counter(cell for verb, cell, _ in trial.inputs.log if verb == "reveal").most_common(1):
        if times > MANY_TIMES:
            return f"{remark} It handles cells many times over: it opened {cell} {times:,} times."
    return remark


def _crowded_container(trial: Trial) -> str:
    """The name of a list or a queue that comes to hold many entries for each cell, though some are taken out."""
    lengths: Counter[str] = Counter()
    for _, change in trial.traced(WAITING_LINES).changes:
        lengths[change.watch.name] += len(change.put) - len(change.taken)
        if change.taken and lengths[change.watch.name] > MANY_TIMES * trial.case.size:
            return change.watch.name
    return ""


def overflows_early(trials: Sequence[Trial]) -> bool:
    """Whether the stack overflows on a grid with fewer cells than it has room for calls, unlike in most recursions."""
    return any(trial.outcome.ending == "too-deep" and trial.case.size < trial.outcome.deepest for trial in trials)


def remark_on_depth(trials: Sequence[Trial]) -> str:
    too_deep = [trial for trial in trials if trial.outcome.ending == "too-deep"]
    if too_deep:
        trial = min(too_deep, key=lambda trial: (trial.case.rows != trial.case.cols, trial.case.size))
        room = round(trial.outcome.deepest, -2) or trial.outcome.deepest
        return (
            f"It is recursive, and Python's stack has room for about {room:,} calls: "
            f"on {_described(trial)} it would run out of stack, with a RecursionError."
        )
    if _is_recursive(trials):
        trial = max(trials, key=lambda trial: trial.outcome.deepest)
        return (
            f"It is recursive: on {_described(trial)} its calls go {trial.outcome.deepest:,} deep, and on a much "
            "larger one it would run out of stack."
        )
    return ""


def _is_blank(trial: Trial) -> bool:
    return len(set("".join(trial.case.grid))) == 1


def _described(trial: Trial) -> str:
    case, noun = trial.case, trial.problem.style.words.noun
    if not _is_blank(trial):
        return f"a {noun} of {case.rows}x{case.cols}"
    return re.sub(r"^a (?=8|1[18]x)", "an ", trial.problem.style.words.blank.format(f"{case.rows}x{case.cols}"))
