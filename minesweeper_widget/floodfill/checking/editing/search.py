"""The search for an edit that makes a fill pass."""

import sys
from types import CodeType, FrameType
from typing import NamedTuple

from ...problems.problem import Case
from ...problems.trials import SMALL, Runs, Trial, budget
from ...running.authorship import Fill
from ...running.guard import Guard
from ...running.outcome import Place
from ..allowance import Allowance
from ..exam import Exam
from .edits import Edit, edits_of
from .slips import Slip
from .source import Source
from .twin import Twin

LINES, SECONDS = 900_000, 3
LINES_AN_EDIT = 250  # Compiling an edit takes about as long as this many lines.
MAX_BYTES = 200_000
LIKELIEST_FIRST = {slip: rank for rank, slip in enumerate(Slip)}


class Found(NamedTuple):
    place: Place
    slip: Slip
    mended: Fill


class _Leash(Guard):
    """An edit such as `todo += todo` would fill the memory long before it used up its lines."""

    _turns = 0

    def on_line(self, frame: FrameType) -> None:
        self._turns += 1
        if self._turns % 13 == 0:
            values = [*frame.f_locals.values(), *getattr(frame.f_locals.get("self"), "__dict__", {}).values()]
            if max(map(sys.getsizeof, values), default=0) > MAX_BYTES:
                self.stop("raised", "it used too much memory")


def find_slip(exam: Exam, runs: Runs, failure: Trial) -> Found | None:
    """The line of the first edit with which the fill passes the whole exam."""
    twin = Twin.of(runs.fill)
    if not twin or not twin.harmless or Trial(exam.problem, twin.fill, failure.case, _leash(failure.case)).passed:
        return None
    ran_out_of_time = failure.outcome.ending == "endless" and failure.outcome.lines < budget(failure.case)
    allowance = Allowance(LINES, SECONDS / 3 if ran_out_of_time else SECONDS)
    cases = list(dict.fromkeys([failure.case, *(trial.case for trial in runs.failed[:3]), *exam.small, *exam.own]))
    tried: set[CodeType] = set()
    for source, edit in _edits(twin, failure):
        if allowance.is_spent:
            break
        allowance.spend(LINES_AN_EDIT + twin.size)
        code = source.compiled(edit.tree())
        edited = code and code not in tried and Twin.of(runs.fill, codes={id(source.code): code})
        if code and edited and edited.harmless:  # An edit can wake code that Python had dropped as dead.
            tried.add(code)
            if _passes(exam, edited.fill, cases, allowance):
                return Found(Place.of(source.code, edit.line), edit.slip, edited.fill)
    return None


def _edits(twin: Twin, failure: Trial) -> list[tuple[Source, Edit]]:
    given = failure.attempt.arguments[0]
    offered = [] if isinstance(given, list) else [name for name in dir(given) if not name.startswith("_")]
    functions = {id(function.__code__): function for function in twin.functions}.values()
    sources = filter(None, map(Source.of, functions))
    edits = [(source, edit) for source in sources for edit in edits_of(source.tree, offered)]
    error, place = failure.outcome.error, failure.outcome.place
    first_line = place.number if place and isinstance(error, NameError | AttributeError) else None
    return sorted(edits, key=lambda pair: (pair[1].line != first_line, LIKELIEST_FIRST[pair[1].slip]))


def _passes(exam: Exam, fill: Fill, cases: list[Case], allowance: Allowance) -> bool:
    for case in cases:
        trial = allowance.pay_for(Trial(exam.problem, fill, case, _leash(case), _Leash))
        if not trial.passed and not (trial.excused and case in exam.own):
            if case.size <= SMALL:  # It is likely to rule out the next edits too.
                cases.insert(0, cases.pop(cases.index(case)))
            return False
    failures = [trial.case for trial in map(allowance.pay_for, exam.large_trials(fill)) if trial.failed]
    cases[1:1] = failures
    return not failures


def _leash(case: Case) -> int:
    """Far fewer lines than a student's own code gets: many edits are endless."""
    return 300 + 250 * case.size + 20 * min(case.size, SMALL) ** 2
