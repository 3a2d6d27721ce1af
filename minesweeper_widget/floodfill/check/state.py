"""A fill that remembers its last run."""

from collections import deque
from collections.abc import Collection
from queue import Queue
from typing import Any

import numpy as np

from ..problems.case import Case
from ..problems.shapes import empty
from ..run.clone import Clone
from ..run.outcome import Place
from .report import Verdict
from .score import WITH_KEPT_STATE, share_right
from .suite import Suite
from .trials import PROBE_LINES, Runs, Trial

MAX_VARIABLES, MAX_CASES = 30, 6


def kept_state(suite: Suite, runs: Runs) -> Verdict | None:
    """The verdict on such a fill. Its variables may be full already, so a clone with empty ones gives a first run."""
    problem, changing = runs.problem, _changed_by_a_run(runs)

    def first_run(case: Case, lines: int = PROBE_LINES, emptied: Collection[str] = changing) -> Trial:
        clone = _clone(runs, emptied)
        return Trial(problem, clone.fill if clone else runs.fill, case, lines)

    cured = next((trial.case for trial in runs.failed[:MAX_CASES] if changing and first_run(trial.case).passed), None)
    if not cured and not (runs.trials[0].passed and Trial(problem, runs.fill, runs.trials[0].case).failed):
        return None
    again = (Trial(problem, runs.fill, case) for case in suite.small)
    trial = next((trial for trial in again if trial.failed), runs.failed[0])
    names = [name for name in changing if cured and not first_run(cured, emptied={*changing} - {name}).passed]
    names = names or changing
    kept = f"what is left in {' and '.join(f'`{name}`' for name in names)}" if cured else "something left"
    message = (
        f"Your fill remembers its earlier runs: {kept} from one run spoils the next. A global, a default argument such "
        "as seen=set(), a class's attribute or a cache lasts from call to call. Make it afresh each time that a fill "
        "begins."
    )
    score = round(WITH_KEPT_STATE * share_right(problem, first_run), 2)
    return Verdict(message, score, "keeps-state", trial, _default_among(names, runs))


def _changed_by_a_run(runs: Runs) -> list[str]:
    clone, case, changed = _clone(runs, ()), runs.problem.from_shape(empty(2, 2)), []
    for name in list(clone.variables)[:MAX_VARIABLES] if clone else ():
        if emptied := _clone(runs, [name]):
            before = _contents(emptied.variables[name]())
            Trial(runs.problem, emptied.fill, case, PROBE_LINES)
            if _contents(emptied.variables[name]()) != before:
                changed.append(name)
    return changed


def _clone(runs: Runs, emptied: Collection[str]) -> Clone | None:
    """In code that can reach a file, a number may mean anything, so there only containers are emptied."""
    plain = Clone.of(runs.fill)

    def reset(name: str, value: object) -> object:
        may_change = plain and (plain.harmless or not isinstance(value, int))
        return _emptied(value) if name in emptied and may_change else value

    return Clone.of(runs.fill, reset=reset)


def _emptied(value: Any) -> Any:
    """The value as it probably began. It is the clone's own copy, and other names may share it."""
    is_table = isinstance(value, list) and value and isinstance(value[0], list) and len(value[0]) > 3
    if is_table:
        value[:] = [[0] * len(row) for row in value]
    elif isinstance(value, list) and value and isinstance(value[0], bool):
        value[:] = [False] * len(value)
    elif type(value) in (list, set, deque) or isinstance(value, dict):
        value.clear()
    elif isinstance(value, np.ndarray) and value.dtype != object:
        value.fill(0)
    return type(value)() if type(value) in (int, bool) else value


def _contents(value: object) -> object:
    if isinstance(value, np.ndarray):
        return value.tobytes()
    is_plain = type(value).__module__ in ("builtins", "collections", "functools")
    return value.qsize() if isinstance(value, Queue) else is_plain and repr(value)


def _default_among(names: Collection[str], runs: Runs) -> Place | None:
    """The `def` line in which one of these gets its default."""
    clone = _clone(runs, ())
    for function in clone.functions if clone else ():
        code = function.__code__
        place = Place.of(code, code.co_firstlineno)
        if function.__defaults__ and any(name in code.co_varnames and name in place.text for name in names):
            return place
    return None
