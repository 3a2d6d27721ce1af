"""The tracer: it notes plain events while a fill runs, a statement at a time. What they mean is worked out later."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal

from ...errors import describe
from ..problems.case import Case
from ..problems.grids import Access, Inputs
from ..program.guard import Limits, Observer
from ..program.interpreter import opcode_events
from ..program.outcome import Outcome
from ..program.program import Program
from .snapshots import (
    MOST_ENTRIES_SHOWN,
    MOST_FIELDS,
    ContainerSnapshot,
    Value,
    Values,
    fields_of,
    is_mutable,
    is_pair,
    snapshot,
)
from .statements import INLINE_BODY, ListedFunction, ReachedCode, Statement
from .watches import UNSET, Cause, ContainerChange, Watch, Watchlist

LINES_PER_CELL, FEWEST_LINES, MOST_LINES = 200, 10_000, 250_000
BYTES_PER_EVENT = 400  # About what the record itself takes, which is not the fill's memory.
MOST_ENTRIES = 400_000  # Put into containers, in all.
PARTS_OF_A_LINE = "<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"
NO_SOURCE = Statement()
EventKind = Literal["line", "call", "return", "error"]


@dataclass(eq=False)
class TracedCall:
    """One call of a student's function. `first` and `last` are the indexes of its first and last events."""

    code: CodeType
    name: str
    caller: "TracedCall | None"
    site: Statement  # Where the caller waits.
    depth: int
    first: int
    last: int = sys.maxsize
    arguments: Values = field(default_factory=dict)


@dataclass(slots=True)
class TraceEvent:
    """What one statement did. One that calls a helper has an event before the call, and another after it."""

    call: TracedCall
    statement: Statement
    kind: EventKind
    detail: Any  # The next line's number (0 if none), the new `TracedCall`, the value returned, or the error as text.
    variables: Values  # As the event left them. Events share one dict until a variable changes.
    changed: tuple[str, ...] = ()
    resumed: bool = False  # Whether the statement has had an event already.
    parts_run: int = 0  # See `Statement.part_at`.


class Tracer(Observer):
    """The observer of a recorded run. Python reports a line before it runs it, so each is noted at the next report.

    What only some events have is kept by the event's index, in `accesses`, `changes` and `prints`.
    """

    _follow_opcodes: Callable[[FrameType], None]

    def __init__(self, program: Program, case: Case, inputs: Inputs, most_lines: int = MOST_LINES) -> None:
        lines = min(max(LINES_PER_CELL * case.size, FEWEST_LINES), most_lines)
        self.program, self._limits = program, Limits(lines, bytes=Limits.bytes + BYTES_PER_EVENT * lines)
        self.events: list[TraceEvent] = []
        self.calls: list[TracedCall] = []
        self.accesses: dict[int, list[Access]] = {}
        self.changes: list[tuple[int, ContainerChange]] = []
        self.prints: dict[int, str] = {}
        self.by_the_adapter: list[Access] = []  # What a teacher's adapter did outside the student's calls.
        self.reached, self.watchlist = ReachedCode(program), Watchlist(case, inputs.grid)
        self._arguments, self._log = inputs
        self._stack: list[_RunningCall] = []
        self._entries = 0
        self._error: BaseException | None = None  # Set while an error unwinds the calls.

    def trace(self) -> Outcome:
        """Run the fill under the guard, and note its events."""
        with opcode_events(self.on_opcode) as self._follow_opcodes:
            outcome = self.program.run(self._arguments, self._limits, self)
        self._finish(outcome)
        return outcome

    def on_call(self, frame: FrameType) -> None:
        code, caller = frame.f_code, self._stack[-1] if self._stack else None
        is_generated = code.co_filename == "<string>" and code.co_name.startswith("__")  # By a dataclass.
        if caller and (code.co_name in PARTS_OF_A_LINE or is_generated):
            return
        function = self.reached.function(code)
        call = TracedCall(code, code.co_name, None, NO_SOURCE, len(self._stack) + 1, len(self.events))
        if caller:
            call.caller, call.site, call.first = caller.call, caller.statement, call.first + 1
            self._note(caller, "call", call)
            if caller.parts_run & INLINE_BODY and caller.statement.inline:
                caller.statement, caller.parts_run = caller.statement.inline_body, 0
        elif self.program.adapter:
            self.by_the_adapter += self._log
            self._log.clear()
            self.guard.printed.clear()
        if function.has_parts:
            self._follow_opcodes(frame)
        self._stack.append(running := _RunningCall(call, frame, function, self.watchlist))
        for watch in self.watchlist.active:
            if watch.length < 0:  # Its first line may change it already.
                self._look_at(watch, running)
        self.calls.append(call)

    def on_line(self, frame: FrameType) -> None:
        if not self._stack or (running := self._stack[-1]).frame is not frame:
            return
        line = frame.f_lineno
        statement = running.statements.get(line, NO_SOURCE)
        if running.has_begun:
            if statement is running.statement and not statement.repeats_its_line:
                return
            if not self._error:
                self._note(running, "line", line)
        running.statement, running.has_begun, running.resumed = statement, True, False
        running.parts_run, self._error = 0, None

    def on_opcode(self, frame: FrameType) -> None:
        if self._stack and (running := self._stack[-1]).frame is frame:
            running.parts_run |= running.statement.part_at.get(frame.f_lasti, 0)

    def on_error(self, frame: FrameType, error: BaseException) -> None:
        if self._stack and error is not self._error:
            self._error = error
            self._note(self._stack[-1], "error", describe(error))

    def on_return(self, frame: FrameType, value: object) -> None:
        if not self._stack or (running := self._stack[-1]).frame is not frame:
            return
        if not self._error:
            if running.has_begun and not running.statement.leaves:
                self._note(running, "line", 0)
            if running.call.caller or running.statement.leaves or value is not None:
                self._note(running, "return", snapshot(value))
        self._stack.pop().call.last = len(self.events) - 1
        if self._stack:
            self.watchlist.leave(running.call.depth)

    def _finish(self, outcome: Outcome) -> None:
        """Add an event for the line that waited, exited or overflowed, or for a fill that ran no Python at all."""
        if self._stack and not self._error and outcome.ending in ("blocked", "exited", "too-deep"):
            last = self._stack[-1]
            self.events.append(TraceEvent(last.call, last.statement, "error", "", last.values))
        if not self.events:
            self.accesses = {0: self._log} if self._log else {}
            call = TracedCall(Tracer.trace.__code__, "", None, NO_SOURCE, 1, 0)
            self.events.append(TraceEvent(call, NO_SOURCE, "error", "", {}))
        elif self.program.adapter:
            self.by_the_adapter += self._log

    def _note(self, running: "_RunningCall", kind: EventKind, detail: Any) -> None:
        statement, resumed, events = running.statement, running.resumed, self.events
        if statement.only_tests and not resumed:
            changed: tuple[str, ...] = ()
        elif statement.only_binds and not resumed and running.read_cell(statement.only_binds[0]):
            changed = statement.only_binds
        else:
            changed = self._read_changes(running)
        if self._log:
            self.accesses[len(events)] = self._log.copy()
            self._log.clear()
        if printed := self.guard.printed:
            self.prints[len(events)] = "".join(printed)
            printed.clear()
        running.resumed = True
        events.append(
            TraceEvent(running.call, statement, kind, detail, running.values, changed, resumed, running.parts_run)
        )

    def _read_changes(self, running: "_RunningCall") -> tuple[str, ...]:
        """Note what a statement did to the containers, and give the names of the variables that it changed."""
        statement = running.statement
        changed: tuple[str, ...] = ()
        if running.resumed:  # A call has ended, and it may have had the same names for other things.
            running.follow_all("rescoped")
            changed = running.read_bindings(None, "rebound")
        elif statement.binds != ():
            changed = running.read_bindings(statement.binds, "rebound")
        if statement.stores or (running.globals and not statement.is_for):
            running.follow_all("rebound")
        change = None
        for watch in self.watchlist.active:
            if len(watch.live) != watch.length or statement.rearranges:
                change = self._look_at(watch, running) or change
        return running.read_contents(changed) if change or statement.edits or running.resumed else changed

    def _look_at(self, watch: Watch, running: "_RunningCall") -> ContainerChange | None:
        if change := watch.change(running.statement.stores, running.live.values()):
            self.changes.append((len(self.events), change))
            self._entries += len(change.put) + len(change.splices)
            if self._entries > MOST_ENTRIES:
                self.guard.stop("endless", f"{watch.name} grew or changed more than can be recorded")
        return change


class _RunningCall:
    """A call under way: the statement that it is at, and snapshots of its variables."""

    def __init__(self, call: TracedCall, frame: FrameType, function: ListedFunction, watchlist: Watchlist) -> None:
        self.call, self.frame, self.statements = call, frame, function.statements
        self.statement = self.statements.get(frame.f_lineno, NO_SOURCE)  # A generator goes on where it left off.
        self.has_begun = self.resumed = False
        self.parts_run = 0
        self.values: Values = {}  # Never changed, only replaced, so that events can keep it.
        self._watchlist, self._declared_global = watchlist, function.globals
        self.live: dict[str, Any] = {}
        self._mutable: list[str] = []
        self.globals = [name for name in frame.f_code.co_names if is_mutable(frame.f_globals.get(name))]
        self._read_fields(self.read_bindings(None, "rescoped"))
        self.follow_all("rescoped")
        call.arguments = self.values

    def read_contents(self, changed: tuple[str, ...]) -> tuple[str, ...]:
        """The `changed` names, and those of the containers and objects whose contents have changed."""
        for name in self._mutable:
            value, was = self.live[name], self.values[name]
            if type(value) in (set, deque) and len(value) > MOST_ENTRIES_SHOWN:  # Only its length shows.
                if len(value) != was.size:
                    self.values = self.values | {name: ContainerSnapshot(was.kind, len(value), None, was.identity)}
                    changed += (name,)
                continue
            if (copy := snapshot(value)) != was:
                self.values = self.values | {name: copy}
                changed += (name,)
                if type(value) not in (set, deque):  # It may have grown into a grid, or got a new field.
                    self._follow(name, value, self.call.depth, "edited")
        return self._read_fields(changed) if "self" in changed else changed

    def read_bindings(self, names: Sequence[str] | None, cause: Cause) -> tuple[str, ...]:
        """The variables that are bound to another object now. Only these `names` are read, or with None all."""
        now, live = self.frame.f_locals, self.live
        if self._declared_global:
            now = {name: self.frame.f_globals.get(name, UNSET) for name in self._declared_global} | dict(now)
        changed: tuple[str, ...] = ()
        for name in {**now, **live} if names is None else names:
            if (value := now.get(name, UNSET)) is live.get(name, UNSET):
                continue
            if not changed:
                values = self.values = self.values.copy()
            changed += (name,)
            if value is UNSET:
                del live[name], values[name]
                self._rebind(name, None, cause)
            else:
                live[name] = value
                values[name] = copy = snapshot(value)
                if copy is not value or name in self._mutable:
                    self._rebind(name, value, cause)
        return changed

    def read_cell(self, name: str) -> bool:
        """A short cut for the commonest step of all, in which a variable goes on from one cell to another."""
        value, was = self.frame.f_locals.get(name), self.live.get(name)
        if value is was or type(was) is not tuple or not is_pair(value):
            return False
        self.values = self.values.copy()
        self.values[name] = self.live[name] = value
        return True

    def _read_fields(self, changed: tuple[str, ...]) -> tuple[str, ...]:
        """Add the fields of `self` that have changed, since `self.count` is a variable like any other."""
        fields: Sequence[tuple[str, Value]] = getattr(self.values.get("self"), "fields", ())
        new = {f"self.{name}": value for name, value in fields if self.values.get(f"self.{name}", UNSET) != value}
        self.values = self.values | new if new else self.values
        return *changed, *new

    def _rebind(self, name: str, value: Any, cause: Cause) -> None:
        self._mutable = [each for each in self._mutable if each != name] + [name] * is_mutable(value)
        self._follow(name, value, self.call.depth, cause)

    def follow_all(self, cause: Cause) -> None:
        now = self.frame.f_locals
        for name in self._mutable:
            if now.get(name) is self.live[name]:
                self._follow(name, self.live[name], self.call.depth, cause)
        for name in self.globals:
            self._follow(name, self.frame.f_globals.get(name), 1, "rebound")

    def _follow(self, name: str, value: Any, depth: int, cause: Cause) -> None:
        for path, held in _reachable(name, value):
            self._watchlist.name(path, held, depth, cause)


def _reachable(name: str, value: Any, levels: int = 2) -> Iterator[tuple[str, Any]]:
    """The value, and what the student's objects and records hold in it, as `self.todo.items` or `state['shown']`."""
    yield name, value
    if levels and type(value) is dict and len(value) <= MOST_FIELDS:
        for key, held in value.items():
            if type(key) is str and key.isidentifier() and is_mutable(held):
                yield from _reachable(f"{name}[{key!r}]", held, levels - 1)
    if levels:
        for attribute, held in fields_of(value):
            yield from _reachable(f"{name}.{attribute}", held, levels - 1)
