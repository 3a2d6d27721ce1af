"""The verdict on a fill."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import Empty

from ...engine.errors import describe
from ..problems.problem import Case, Problem
from ..problems.trials import Runs, Trial
from ..running.authorship import Fill
from ..running.outcome import Outcome, Place
from .editing.search import find_slip
from .exam import Exam
from .remarks import depth_trials, remarks_on
from .scoring import WITH_THE_WRONG_TECHNIQUE, score
from .shrinking import smallest
from .state import kept_state
from .technique import breach_of


@dataclass(frozen=True)
class Verdict:
    message: str
    score: float
    kind: str | None = None
    trial: Trial | None = None  # The smallest failure that was found.
    suspect: Place | None = None
    mended: Fill | None = None  # A copy of the fill, with the edit that makes it pass.
    remarks: list[str] = field(default_factory=list)


@contextmanager
def same_luck() -> Iterator[None]:
    """Inside it `random` starts as it does in every trial, and afterwards it goes on where it was."""
    state = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(state)


@same_luck()
def check(problem: Problem, fill: Fill, own_cases: Sequence[Case], seed: int, require: str | None) -> Verdict:
    exam = Exam(problem, own_cases, seed)
    trials = exam.sit(fill)
    if not any(trial.failed for trial in trials):
        trials += depth_trials(problem, fill, trials)
    runs = Runs(problem, fill, trials)
    if runs.failed:
        return _failure(exam, runs)
    if require and (breach := breach_of(require, runs, trials)):
        return Verdict(breach.message, WITH_THE_WRONG_TECHNIQUE, "wrong-technique", breach.trial)
    remarks = remarks_on(problem, fill, trials)
    tried = f"{'all ' if len(runs.trials) == len(trials) else ''}{len(runs.trials)} {problem.noun}s"
    return Verdict(" ".join([f"Your fill is correct: it was right on {tried}.", *remarks]), 1.0, remarks=remarks)


def _failure(exam: Exam, runs: Runs) -> Verdict:
    if state := kept_state(exam, runs):
        return Verdict(state.message, state.score, "keeps-state", state.trial, state.place)
    mistake = runs.problem.diagnose(runs)
    trial = smallest(runs, mistake)
    sentences = [mistake.advice(trial).replace(".  ", ". "), _swallowed_error(runs, trial)]
    outcome = trial.outcome
    stopped_at = outcome.place if outcome.place and outcome.place.text and not trial.ran_out else None
    found = find_slip(exam, runs, trial)
    suspect = found.place if found else stopped_at if _is_at_fault(outcome, mistake.kind) else None
    if stopped_at and stopped_at != suspect:
        sentences.append(f"That happened in `{stopped_at.text}`.")
    if found:
        sentences.append(f"A small change to one line makes it pass. {found.slip.value}")
    if suspect:
        sentences.append(f"The line is: {suspect.text}")
    message = " ".join(filter(None, (sentence.strip() for sentence in sentences)))
    return Verdict(message, score(exam, runs.trials), mistake.kind, trial, suspect, found.mended if found else None)


def _is_at_fault(outcome: Outcome, kind: str) -> bool:
    """A cell off the edge, or a variable that was never set, is seldom the fault of the line that uses it."""
    if isinstance(outcome.error, NameError) and outcome.place:
        return f"{outcome.error.name}(" in outcome.place.text
    return kind == "raises" or not isinstance(outcome.error, IndexError)


def _swallowed_error(runs: Runs, trial: Trial) -> str:
    """To catch a bad index at the edge, or an empty queue, is a style. It matters if the fill is right inland."""
    for error, place in trial.outcome.swallowed:
        at_the_edge = isinstance(error, IndexError) and trial.finished
        if not isinstance(error, LookupError | Empty) or (at_the_edge and runs.passes_inland):
            where = f"`{place.text}`" if place.text else f"line {place.number}"
            return f"In {where} its own except hid an error: {describe(error).rstrip('.')}."
    return ""
