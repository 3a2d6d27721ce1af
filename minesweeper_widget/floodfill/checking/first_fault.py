"""The step at which a recorded run first goes wrong."""

from itertools import islice

from ..problems.trials import Trial
from ..tracing.recording import Recording

LOOKED_THROUGH = 2000  # Steps.


def first_fault(trial: Trial, recording: Recording) -> int:
    """The first wrong cell, or where an endless run begins to repeat itself. Otherwise it is wrong only at its end."""
    for number, cell in zip(recording.opens, recording.opened, strict=True):
        if cell in trial.extra:
            return number
    if trial.ran_out:
        met = set()
        for step in islice(recording.play(), LOOKED_THROUGH):
            moment = recording.lines[step.number], step.sentence, step.cell, step.opened, step.seen
            if moment in met and step.number > max(recording.opens, default=0):
                return step.number
            met.add(moment)
    return recording.steps
