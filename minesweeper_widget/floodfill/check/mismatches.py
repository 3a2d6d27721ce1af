"""Fills that fail for what surrounds them and not for their search: a missing import, or the wrong problem."""

import sys

import numpy as np

from ..run.clone import Clone
from ..run.script import UsualImport, usual_imports
from ..run.source import described
from ..submission import other_problem
from .report import Verdict
from .score import ONE_SLIP
from .suite import Suite
from .trials import Runs, Trial


def missing_import(suite: Suite, runs: Runs) -> Verdict | None:
    """The verdict with the line to add, if that line gets the fill past its error. `count` may be a variable too."""
    trial = next((trial for trial in runs.failed if type(trial.outcome.error) is NameError), None)
    name = getattr(trial and trial.outcome.error, "name", "")
    known = usual_imports() | {"np": UsualImport(np, "import numpy as np")}
    if name in sys.stdlib_module_names and name in sys.modules:
        known[name] = UsualImport(sys.modules[name], f"import {name}")
    clone = name in known and Clone.of(runs.fill, supplied={each: value for each, (value, _) in known.items()})
    if not (trial and clone):
        return None
    place, after = trial.outcome.place, Trial(suite.problem, clone.fill, trial.case)
    if isinstance(after.outcome.error, TypeError | AttributeError):
        return None
    message = f"Your fill uses `{name}` without importing it, which is a NameError. Add `{known[name].line}` above it."
    message += f" The line is: {place.text}" if place and place.text else ""
    is_right = after.passed and not any(each.failed for each in suite.run(clone.fill))
    return Verdict(message, ONE_SLIP if is_right else 0.0, "raises", trial, place, cause="lacks an import")


def wrong_problem(runs: Runs) -> Verdict | None:
    """The verdict on a fill that raises in every trial, because it was written for another problem."""
    if not all(trial.outcome.error for trial in runs.trials) or not (other := other_problem(runs.fill, runs.problem)):
        return None
    message = f"Your function is {described(runs.fill)}, but it is called as {runs.problem.signature}. {other}"
    return Verdict(message, 0.0, "raises", runs.failed[0], cause="solves another problem")
