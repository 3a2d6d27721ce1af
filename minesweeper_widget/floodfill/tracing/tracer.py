"""Noting plain facts about a run, a statement at a time. What they mean is worked out afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal

from ...engine.errors import describe
from ..problems.problem import Attempt, Case, Touch
from ..running.authorship import Fill
from ..running.guard import Guard
from ..running.outcome import Outcome
from .grid_watch import GridWatch
from .scope import Scope, Variables
from .source import Listing, Statement
from .values import Value, frozen
from .watches import Change

LINES_PER_CELL, FEWEST_LINES, MOST_LINES, SECONDS = 200, 10_000, 250_000, 2
MOST_ENTRIES = 400_000  # Put into containers, in all.
PARTS_OF_A_LINE = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"
NO_SOURCE = Statement()


@dataclass(eq=False)
class Call:
    code: CodeType
    caller: "Call | None"
    depth: int
    arguments: dict[str, Value] = field(default_factory=dict)
    grids: dict[str, GridWatch] = field(default_factory=dict)  # By the names that this call has for them.


@dataclass(slots=True)
class Fact:
    """What one step did. A statement that calls a helper takes a step before the call, and may take one after."""

    call: Call
    statement: Statement
    event: Literal["line", "call", "return", "error"]
    detail: Any  # The number of the next line, the new `Call`, the value returned, or the error as text.
    variables: dict[str, Value]  # As the step left them. Steps share one dict until a variable changes.
    changed: Sequence[str] = ()
    changes: Sequence[Change] = ()
    touches: Sequence[Touch] = ()
    printed: str = ""
    resumed: bool = False  # Whether the statement has had a step already.


@dataclass
class _Running:
    call: Call
    frame: FrameType
    statements: dict[int, Statement]
    variables: Variables
    statement: Statement | None = None
    resumed: bool = False


class Tracer(Guard):
    """Python reports a line before it runs it, so a fact is noted at the event after its own."""

    def __init__(self, fill: Fill, case: Case, attempt: Attempt) -> None:
        super().__init__(fill, min(max(LINES_PER_CELL * case.rows * case.cols, FEWEST_LINES), MOST_LINES), SECONDS)
        self.facts: list[Fact] = []
        self.listing = Listing()
        self._touches, self._touches_seen = attempt.touches, 0
        self._scope = Scope(case.grid)
        self._calls: list[_Running] = []
        self._entries = 0
        self._error: BaseException | None = None  # Set while an error unwinds the calls.

    def on_call(self, frame: FrameType) -> None:
        code, caller = frame.f_code, self._calls[-1] if self._calls else None
        is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")  # By a dataclass.
        if caller and (code.co_name in PARTS_OF_A_LINE or is_generated):
            return
        call = Call(code, caller.call if caller else None, len(self._calls) + 1)
        if caller:
            self._note(caller, "call", call)
        variables = Variables(frame, call.depth, self._scope)
        call.arguments, call.grids = variables.values, variables.grids
        self._calls.append(_Running(call, frame, self.listing.add(code, frame.f_globals), variables))

    def on_line(self, frame: FrameType) -> None:
        if not self._calls or (running := self._calls[-1]).frame is not frame:
            return
        statement = running.statements.get(frame.f_lineno, NO_SOURCE)
        if statement is running.statement and not statement.turns_in_place:
            return
        if running.statement and not self._error:
            self._note(running, "line", frame.f_lineno)
        running.statement, running.resumed, self._error = statement, False, None

    def on_error(self, frame: FrameType, error: BaseException) -> None:
        if self._calls and error is not self._error:
            self._error = error
            self._note(self._calls[-1], "error", describe(error))

    def on_return(self, frame: FrameType, value: object) -> None:
        if not self._calls or (running := self._calls[-1]).frame is not frame:
            return
        if not self._error:
            self._note(running, "return", frozen(value))
        self._calls.pop()
        if self._calls:
            self._scope.leave(running.call.depth)

    def finish(self, outcome: Outcome) -> None:
        """Note what no event told: the line that waited or exited, or what a fill with no Python in it did."""
        if not self.facts:
            call = Call(Tracer.finish.__code__, None, 1)
            self.facts.append(Fact(call, NO_SOURCE, "line", 0, {}, touches=self._touches))
        if self._calls and not self._error and outcome.ending in ("blocked", "exited"):
            last = self._calls[-1]
            self.facts.append(Fact(last.call, last.statement or NO_SOURCE, "error", "", last.variables.values))

    def _note(self, running: _Running, event: Any, detail: Any) -> None:
        statement = running.statement or NO_SOURCE
        quiet = statement.only_tests and not running.resumed
        changed, changes = ((), ()) if quiet else running.variables.read(statement, running.resumed)
        touches: Sequence[Touch] = ()
        if len(self._touches) > self._touches_seen:
            touches, self._touches_seen = self._touches[self._touches_seen :], len(self._touches)
            if touches[0].verb == "reveal" and touches[0].answer:
                self._budget.note_progress()
        printed = ""
        if self.printed:
            printed = "".join(self.printed)
            self.printed.clear()
        values, resumed, running.resumed = running.variables.values, running.resumed, True
        self.facts.append(
            Fact(running.call, statement, event, detail, values, changed, changes, touches, printed, resumed)
        )
        for change in changes:
            if change.written and change.put:
                self._budget.note_progress()
            for splice in change.splices:
                self._entries += len(splice.added)
            if self._entries > MOST_ENTRIES:
                self.stop("endless", f"{change.watch.name} grew or changed more than can be recorded")
