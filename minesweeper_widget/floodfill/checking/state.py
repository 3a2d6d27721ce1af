"""A fill that remembers its last run."""

from collections import deque
from collections.abc import Collection
from queue import Queue
from typing import Any, NamedTuple

import numpy as np

from ..problems.shapes import empty
from ..problems.trials import PROBE_LINES, Runs, Trial
from ..running.outcome import Place
from .editing.twin import Twin
from .exam import Exam
from .scoring import score

MAX_VARIABLES, MAX_CASES = 30, 6


class KeptState(NamedTuple):
    message: str
    score: float
    trial: Trial
    place: Place | None


def kept_state(exam: Exam, runs: Runs) -> KeptState | None:
    """The student's own variables may be full already, so a twin with empty ones stands for the very first run."""
    problem, changing = runs.problem, _changed_by_a_run(runs)

    def first_run(trial: Trial, emptied: Collection[str] = changing, lines: int | None = PROBE_LINES) -> Trial:
        twin = _twin(runs, emptied)
        return Trial(problem, twin.fill, trial.case, lines) if twin else trial

    cured = next((trial for trial in runs.failed[:MAX_CASES] if changing and first_run(trial).passed), None)
    if not cured and not (runs.trials[0].passed and Trial(problem, runs.fill, runs.trials[0].case).failed):
        return None
    again = (Trial(problem, runs.fill, case) for case in exam.small)
    trial = next((trial for trial in again if trial.failed), runs.failed[0])
    names = [name for name in changing if cured and not first_run(cured, set(changing) - {name}).passed] or changing
    kept = f"what is left in {' and '.join(f'`{name}`' for name in names)}" if cured else "something left"
    message = (
        f"Your fill remembers its earlier runs: {kept} from one run spoils the next. A global, a default argument such "
        "as seen=set(), an attribute or a cache lasts from call to call. Make it afresh each time that a fill begins."
    )
    first_runs = []
    for case in exam.small + exam.own:
        twin = _twin(runs, changing)
        first_runs.append(Trial(problem, twin.fill if twin else runs.fill, case))
        if first_runs[-1].ran_out:
            break
    return KeptState(message, round(score(exam, first_runs) * 2 / 3, 2), trial, _default_among(names, runs))


def _changed_by_a_run(runs: Runs) -> list[str]:
    twin, case, changed = _twin(runs, ()), runs.problem.from_shape(empty(2, 2)), []
    for name in list(twin.variables)[:MAX_VARIABLES] if twin else ():
        if emptied := _twin(runs, [name]):
            before = _contents(emptied.variables[name]())
            Trial(runs.problem, emptied.fill, case, PROBE_LINES)
            if _contents(emptied.variables[name]()) != before:
                changed.append(name)
    return changed


def _twin(runs: Runs, emptied: Collection[str]) -> Twin | None:
    """In code that can reach a file, a number may mean anything, so there only containers are emptied."""
    plain = Twin.of(runs.fill)

    def reset(name: str, value: object) -> object:
        may_change = plain and (plain.harmless or not isinstance(value, int))
        return _emptied(value) if name in emptied and may_change else value

    return Twin.of(runs.fill, reset=reset)


def _emptied(value: Any) -> Any:
    """The value as it probably began. It is the twin's own copy, and other names may share it."""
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
    twin = _twin(runs, ())
    for function in twin.functions if twin else ():
        code = function.__code__
        place = Place.of(code, code.co_firstlineno)
        if function.__defaults__ and any(name in code.co_varnames and name in place.text for name in names):
            return place
    return None
