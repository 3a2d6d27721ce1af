"""What is worth saying of a fill that is right: that it is wasteful, or goes too deep."""

from collections import Counter, deque
from collections.abc import Sequence
from math import ceil, sqrt
from queue import Queue
from types import FrameType

from ..problems.problem import Problem
from ..problems.shapes import empty
from ..problems.trials import SMALL, Trial
from ..running.authorship import Fill
from ..running.guard import Guard
from .technique import is_recursive

MANY_TIMES = 9  # Once as the start and once from each neighbour is still no waste.
SLOW = 500  # Lines a cell. The shipped fills run fewer than 30.


def depth_trials(problem: Problem, fill: Fill, trials: Sequence[Trial]) -> list[Trial]:
    """If the largest square is too deep for it, find about the smallest that is, from the depth on a small one."""
    squares = [trial for trial in trials if trial.case.rows == trial.case.cols and trial.case.size > SMALL]
    if len(squares) < 2 or not squares[0].passed or squares[-1].outcome.ending != "too-deep":
        return []
    small, large, tried = squares[0], squares[-1], []
    estimate = ceil(small.case.rows * sqrt(large.outcome.deepest / small.outcome.deepest))
    for side in range(estimate, large.case.rows)[:3]:
        tried.append(Trial(problem, fill, problem.from_shape(empty(side, side))))
        if not tried[-1].passed:
            break
    return tried


def remarks_on(problem: Problem, fill: Fill, trials: Sequence[Trial]) -> list[str]:
    return [remark for remark in (_on_waste(problem, fill, trials), _on_depth(trials)) if remark]


def _on_waste(problem: Problem, fill: Fill, trials: Sequence[Trial]) -> str:
    slow = [trial for trial in trials if trial.case.size > 100 and trial.outcome.lines > SLOW * trial.case.size]
    trial = next((trial for trial in trials if trial.outcome.ending == "endless"), slow[0] if slow else None)
    if trial is None:
        return ""
    ran = f"it ran {trial.outcome.lines:,} lines" if trial.finished else f"{trial.outcome.cause}, and was stopped"
    remark = f"It is wasteful: on {_described(trial)} {ran}."
    advice = "Mark a cell as seen when it is put in to wait, and not when it is taken out."
    name, length = _longest_wait(problem, fill, trial)
    if length > MANY_TIMES * trial.case.size:
        return f"{remark} Cells wait many times over: `{name}` grew to more than {length:,} entries. {advice}"
    for cell, times in Counter(cell for verb, cell, _ in trial.attempt.touches if verb == "reveal").most_common(1):
        if times > MANY_TIMES:
            return f"{remark} It handles cells many times over: it opened {cell} {times:,} times."
    return remark


def _longest_wait(problem: Problem, fill: Fill, trial: Trial) -> tuple[str, int]:
    """The longest list or queue from which things are also taken, and a length that it passed."""
    lengths: dict[str, int] = {}
    longest: Counter[str] = Counter()

    class Watch(Guard):
        def on_line(self, frame: FrameType) -> None:
            for name, value in frame.f_locals.items():
                if type(value) in (list, deque, Queue):
                    length = value.qsize() if isinstance(value, Queue) else len(value)
                    if length < lengths.get(name, 0):
                        longest[name] = max(longest[name], length)
                    lengths[name] = length
                    if longest[name] > MANY_TIMES * trial.case.size:
                        self.stop("endless", "it has shown enough")

    Trial(problem, fill, trial.case, min(trial.outcome.lines, 100_000), Watch)
    return max(longest.items(), key=lambda item: item[1], default=("", 0))


def _on_depth(trials: Sequence[Trial]) -> str:
    too_deep = [trial for trial in trials if trial.outcome.ending == "too-deep"]
    if too_deep:
        trial = min(too_deep, key=lambda trial: (trial.case.rows != trial.case.cols, trial.case.size))
        return (
            f"It is recursive, and Python's stack has room for about {trial.outcome.deepest:,} calls: "
            f"on {_described(trial)} it would run out of stack, with a RecursionError."
        )
    if is_recursive(trials):
        trial = max(trials, key=lambda trial: trial.outcome.deepest)
        return (
            f"It is recursive: on {_described(trial)} its calls go {trial.outcome.deepest:,} deep, and on a much "
            "larger one it would run out of stack."
        )
    return ""


def _described(trial: Trial) -> str:
    case, noun = trial.case, trial.problem.noun
    if len(set("".join(case.grid))) > 1:
        return f"a {noun} of {case.rows}x{case.cols}"
    return trial.problem.blank.format(f"{case.rows}x{case.cols}")
