"""Failures that are not the fault of the search: a missing import, or a fill that is written for another problem."""

import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import chain

import numpy as np

from ..entries import other_problem
from ..program.script import UsualImport, usual_imports
from ..program.stand_ins import stand_in_for
from .report import Verdict
from .score import ONE_SLIP
from .suite import Suite
from .trials import Runs, Trial

# Python 2's names, with what took their place.
RENAMED: dict[str, Callable[..., object]] = {"xrange": range, "unichr": chr, "unicode": str, "long": int}


def missing_name(suite: Suite, runs: Runs) -> Verdict | None:
    """The verdict on a NameError that an import or a Python 3 name would mend, as with `deque` or `xrange`."""
    trial = next((trial for trial in runs.failed if type(trial.outcome.error) is NameError), None)
    name = getattr(trial and trial.outcome.error, "name", "")
    known = usual_imports() | {"np": UsualImport(np, "import numpy as np")}
    if name in sys.stdlib_module_names and name in sys.modules:
        known[name] = UsualImport(stand_in_for(sys.modules[name]), f"import {name}")
    supplied = {each: value for each, (value, _) in known.items()} | RENAMED
    if not trial or name not in supplied:
        return None
    mended = replace(runs.program, given=supplied | dict(runs.program.given), uses_libraries=True)
    place, after = trial.outcome.place, Trial(suite.problem, mended, trial.case)
    if isinstance(after.outcome.error, TypeError | AttributeError):  # `count += 1` did not mean `itertools.count`.
        return None
    if name in RENAMED:
        cause = "is written for Python 2"
        message = f"Your fill uses `{name}`, which only Python 2 has. In Python 3 it is `{RENAMED[name].__name__}`."
    else:
        cause, line = "lacks an import", known[name].line
        message = f"Your fill uses `{name}` without importing it, which is a NameError. Add `{line}` above it."
    message += f" {place.quoted}" if place and place.text else ""
    trials = chain(suite.small_trials(mended), suite.large_trials(mended))
    is_right = after.passed and not any(each.failed for each in trials)
    return Verdict(message, ONE_SLIP if is_right else 0.0, "raises", trial, place, cause=cause)


def wrong_problem(runs: Runs) -> Verdict | None:
    """The verdict on a fill that raises in every trial, because it was written for another problem."""
    always_raises = all(trial.outcome.error for trial in runs.trials)
    if not always_raises or not (other := other_problem(runs.program, runs.problem)):
        return None
    message = f"Your function is {runs.program.entry}, but it is called as {runs.problem.signature}. {other}"
    return Verdict(message, 0.0, "raises", runs.failed[0], cause="solves another problem")
