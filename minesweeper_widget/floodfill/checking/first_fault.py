"""The step at which a recorded run first goes wrong."""

from collections.abc import Iterator
from itertools import islice

from ..problems.trials import Trial
from ..running.authorship import Fill
from ..tracing import record
from ..tracing.recording import Recording

LOOKED_THROUGH = 2000  # Steps.


def first_fault(trial: Trial, recording: Recording, mended: Fill | None) -> int:
    """The plainest sign that there is: a wrong cell, an error, a moment that repeats, or else the end of the run.

    A run that only leaves something undone has no such sign. It goes wrong where it parts from that of a mended fill.
    """
    if (index := trial.problem.first_wrong(trial.case, recording.opened, recording.labels)) is not None:
        return recording.opens[index]
    if trial.ran_out:
        return next(_repeats(recording), recording.steps)
    if trial.finished and not trial.passed:
        errors = {type(error).__name__ for error, _ in trial.outcome.swallowed if not isinstance(error, LookupError)}
        signs = (
            _partings(recording, record(trial.problem, mended, trial.case)) if mended else _raising(recording, errors)
        )
        return next(signs, recording.steps)
    return recording.steps


def _repeats(recording: Recording) -> Iterator[int]:
    met = set()
    for step in islice(recording.play(), LOOKED_THROUGH):
        moment = recording.lines[step.number], step.sentence, step.cell, step.opened, step.seen
        if moment in met and step.number > max(recording.opens, default=0):
            yield step.number
        met.add(moment)


def _partings(recording: Recording, mended: Recording) -> Iterator[int]:
    """The steps that do otherwise, from the first run of the suspect line on."""
    has_run = False
    for step, other in zip(islice(recording.play(), LOOKED_THROUGH), mended.play(), strict=False):
        has_run |= recording.lines[step.number] == recording.suspect
        if has_run and (step.line, step.sentence, step.variables) != (other.line, other.sentence, other.variables):
            yield step.number


def _raising(recording: Recording, errors: set[str]) -> Iterator[int]:
    for step, sentence in enumerate(recording.says):
        if any(name in recording.sentences[sentence] for name in errors):
            yield step
