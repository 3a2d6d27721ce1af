"""A fill that does not finish, and what its run shows of the reason."""

from collections.abc import Callable
from functools import partial

from ...problems.case import SMALL
from ...problems.shapes import empty
from ...program.text import Place
from ...trace.snapshots import Values, text_of
from ..trials import PROBE_LINES, Runs, Trial
from .mistake import Mistake

TURNS = 30  # How many of a loop's last turns are compared.
GOES_IN_CIRCLES = "It may be going round the same cells. What stops it from going back to one that it has visited?"


def too_much_for_it(runs: Runs) -> Mistake | None:
    """The mistake of a fill that passes the small cases, but is too slow or too deep for a required large one."""
    is_too_much = all(trial.ran_out and trial.case.size > SMALL for trial in runs.failed)
    if not is_too_much or runs.failed == runs.trials:
        return None
    case, noun = runs.failed[0].case, runs.words.noun
    summary = f"does not finish a {noun} of {case.rows}x{case.cols}"
    if runs.failed[0].outcome.ending == "too-deep":
        kind, advice = "too-deep", "Use a loop, and keep a list of the cells still to visit."
    else:
        kind, advice = "too-slow", "Does it handle the same cells many times over?"
    advice = f"It was right on the smaller {noun}s. {advice}"
    return Mistake(kind, summary, lambda trial: trial.case == case, advice=advice)


def never_finishes(runs: Runs, reason: Callable[[Trial], str] | None = None) -> Mistake | None:
    """The mistake of an endless loop or recursion. A problem may give a `reason` that it reads from the run's log."""
    if not any(trial.ran_out for trial in runs.failed):
        return None
    one_cell = runs.problem.from_shape(empty(1, 1))
    on_one_cell = any(trial.ran_out and trial.case.size == 1 for trial in runs.failed) or (
        runs.problem.is_fair(one_cell) and runs.probe(one_cell).ran_out
    )
    summary = "never finishes" + (f", even on a {runs.words.noun} of one cell" if on_one_cell else "")
    advice = partial(_why_it_never_ends, on_one_cell=on_one_cell, reason=reason)
    return Mistake("never-remembers", summary, lambda trial: trial.ran_out, advice=advice)


def _why_it_never_ends(trial: Trial, on_one_cell: bool, reason: Callable[[Trial], str] | None) -> str:
    loop, too_deep, sentences = trial.outcome.place, trial.outcome.ending == "too-deep", []
    if loop:
        where = f"in the loop `{loop.text}`" if loop.text else f"at line {loop.number}"
        sentences.append(f"It is stuck {where}.")
    turns = _last_turns(trial, loop) if loop else []
    if len({str([*map(text_of, turn.values())]) for turn in turns}) == 1:
        sentences.append("Its variables are the same in every iteration. What has to change for the loop to end?")
    elif on_one_cell:
        if too_deep:
            sentences.append("It calls itself without end. Check its base case: when should it just return?")
    elif reason:
        sentences.append(reason(trial))
    elif too_deep or 1 < len(set(map(_position, turns))) < TURNS / 2:  # It goes round a few cells.
        sentences.append(GOES_IN_CIRCLES)
    return " ".join(sentences).strip()


def _last_turns(trial: Trial, loop: Place) -> list[Values]:
    """The variables at the head of a loop on its last turns, if it made many."""
    head = loop.position or loop.number
    events = trial.traced(PROBE_LINES).events
    turns = [event.variables for event in events if event.kind == "line" and event.detail == head]
    return turns[-TURNS:] if len(turns) > 2 * TURNS else []


def _position(variables: Values) -> str:
    """The variables that hold numbers and pairs, which say at which cell a fill is."""
    return str([text_of(value) for value in variables.values() if type(value) in (int, bool, tuple)])
