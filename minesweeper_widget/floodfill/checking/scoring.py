"""Partial credit."""

from collections.abc import Sequence

from ..problems.trials import Trial, expected
from .exam import Exam

BEST_FAILURE = 0.9
WITH_THE_WRONG_TECHNIQUE = 0.5
FULL_WEIGHT = 8


def score(exam: Exam, trials: Sequence[Trial]) -> float:
    """For a fill that failed. A case weighs as much as there is to do in it, so doing nothing earns nothing."""
    problem, credits = exam.problem, {trial.case: _credit(trial) for trial in trials}
    weights = {case: min(problem.amount(case, expected(problem, case)), FULL_WEIGHT) for case in exam.small + exam.own}
    earned = sum(weight * credits.get(case, 0) for case, weight in weights.items())
    return round(BEST_FAILURE * earned / sum(weights.values()), 2)


def _credit(trial: Trial) -> float:
    """All for a right answer, up to a half for one that is near, and half of that if the run did not finish."""
    if trial.passed or trial.excused:
        return 1
    given, due = (trial.problem.amount(trial.case, answer) for answer in (trial.answer, trial.expected))
    right = len(trial.done & trial.due) if trial.due else min(given, due)
    return right / max(given + due - right, 1) / (2 if trial.finished else 4)
