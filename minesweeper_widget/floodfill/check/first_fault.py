"""The step at which a recorded run first goes wrong."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ...engine.grid import Cell
from ..problems.answers import PaintedGrid
from ..program.program import Program
from ..trace import record
from ..trace.recording import Recording
from .trials import Trial

MOST_STEPS = 2000  # Only so many are searched for the fault.


def first_fault(trial: Trial, recording: Recording, repaired: Program | None) -> int:
    """The step of the first wrong cell, repeated state or caught error, or else the last step.

    A run that only leaves something undone has none of these. Its fault is where it diverges from the repaired fill's,
    or else the last step on the line that is named.
    """
    if (index := _first_wrong(trial, recording.opened, recording.labels)) is not None:
        return recording.opens[index]
    if trial.ran_out:
        return next(_repeats(recording), recording.steps)
    if trial.passed or not trial.finished:
        return recording.steps
    divergences = _divergences(recording, record(trial.problem, repaired, trial.case)) if repaired else ()
    errors = {type(error).__name__ for error, _ in trial.outcome.swallowed if not isinstance(error, LookupError)}
    at_the_line = (step for step in range(recording.steps, 0, -1) if recording.line_at(step) == recording.suspect)
    return next(
        chain(divergences, _raising(recording, errors), at_the_line if recording.suspect is not None else ()),
        recording.steps,
    )


def _first_wrong(trial: Trial, opened: Sequence[Cell], labels: Sequence[str | None]) -> int | None:
    """Which of a recording's openings is the first that should not have happened."""
    if trial.problem.answer.region_noun:
        return _first_misnumbered(trial, opened, labels)
    if trial.problem.answer.is_returned or trial.problem.accept:  # No cell is wrong in itself.
        return None
    wrong = [index for index, cell in enumerate(opened) if cell not in trial.expected_cells]
    if isinstance(trial.problem.answer, PaintedGrid):
        last_labels = dict(zip(opened, labels, strict=True))  # A fill may mark a cell first, and paint it later.
        wrong += [index for index, cell in enumerate(opened) if last_labels[cell] != str(trial.case.color)]
    return next(iter(wrong), None)


def _first_misnumbered(trial: Trial, opened: Sequence[Cell], labels: Sequence[str | None]) -> int | None:
    """Where one region gets a second number, or two get the same."""
    region_of = {cell: number for number, region in enumerate(trial.problem.regions(trial.case)) for cell in region}
    regions: dict[str, int] = {}
    numbers: dict[int, str] = {}
    for index, (cell, label) in enumerate(zip(opened, labels, strict=True)):
        region = region_of[cell]
        if label and (regions.setdefault(label, region) != region or numbers.setdefault(region, label) != label):
            return index
    return None


def _repeats(recording: Recording) -> Iterator[int]:
    states = set()
    for step in islice(recording.play(), MOST_STEPS):
        state = recording.line_at(step.number), step.sentence, step.cell, step.opened, step.seen
        if state in states and step.number > max(recording.opens, default=0):
            yield step.number
        states.add(state)


def _divergences(recording: Recording, repaired: Recording) -> Iterator[int]:
    """The steps that differ from the repaired fill's, once the suspect line has run."""
    has_run = False
    for step, other in zip(islice(recording.play(), MOST_STEPS), repaired.play(), strict=False):
        has_run |= recording.line_at(step.number) == recording.suspect
        if has_run and (step.line, step.sentence, step.variables) != (other.line, other.sentence, other.variables):
            yield step.number


def _raising(recording: Recording, errors: set[str]) -> Iterator[int]:
    for step, kind in enumerate(recording.step_kinds):
        if any(name in recording.kinds[kind].sentence for name in errors):
            yield step
