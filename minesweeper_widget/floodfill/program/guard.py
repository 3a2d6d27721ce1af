"""The guard: one run of a fill, within limits on its lines, depth, memory and time.

The guard is a trace function, and stops a fill by raising `Stop` in it. A bare `except:` catches that too, so the
guard goes on raising it on every line until the fill has none left to catch it with.
"""

import random
import sys
import warnings
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import RLock, active_count, get_ident
from time import perf_counter
from traceback import walk_stack
from types import CodeType, CoroutineType, FrameType
from typing import Any, NoReturn

import numpy as np

from ...errors import describe
from .interpreter import (
    errors_from_signals,
    has_a_silent_loop,
    is_importer,
    is_library,
    stack_is_full,
    trace_setter,
    without_collecting,
)
from .outcome import Ending, ErrorLog, Outcome
from .resources import AllocationLimit, MemoryGauge, Stopwatch
from .text import Place, ProgramText

MAX_DEPTH = 1000  # Python's default limit. Hosts set their own, up to 3,000, and a lesson should run the same in all.
HOSTS_LIMIT, RAISED_DEPTH = 3000, 2600  # A student who has raised the limit gets room for the largest board.
CLEAN_UP_LINES = 100  # What a stopped fill gets for its `finally` and `with` blocks.
# The line count of a run whose time or memory ran out. Its real count would depend on the machine.
SPENT_LINES = 1_000_000
RECENT_LINES = 2000  # In which to look for the loop that never ends.
# Seconds until the first reading of memory and time, and between the others. To copy a large value takes longer.
FIRST_POLL, POLL_INTERVAL = 0.002, 0.008
MUCH_MEMORY = 10_000_000  # Bytes. What a run leaves of that much is freed before the next one.
STACK_CHECK_EVERY = 16  # Calls.
ADAPTER = "the code that calls it"
ADAPTER_LINES = 500_000  # That an adapter may run between two lines of the fill's.
MAX_PRINTED = 100_000  # Characters.
ONE_AT_A_TIME = RLock()  # The streams and the limits belong to the whole process.
ALLOCATION_LIMIT = AllocationLimit()
_hosts_limits: list[int] = []  # The host's recursion limit, while the process is `prepared`.
_guards: list["Guard"] = []  # The runs under way. A fill may itself run a check.


@dataclass(frozen=True)
class Limits:
    """How many lines a run may take, and how many bytes of memory."""

    lines: int
    bytes: int = field(default=100_000_000, kw_only=True)


class Observer:
    """Follows a run through the student's own code. A subclass overrides the events that it needs."""

    guard: "Guard"  # Set as the run begins. Its `stop` ends the run.

    def on_call(self, frame: FrameType) -> None: ...
    def on_line(self, frame: FrameType) -> None: ...
    def on_opcode(self, frame: FrameType) -> None: ...  # Only in a frame whose `f_trace_opcodes` it has set.
    def on_error(self, frame: FrameType, error: BaseException) -> None: ...
    def on_return(self, frame: FrameType, value: object) -> None: ...


def running_guard() -> "Guard | None":
    """The guard of the run that is under way on this thread."""
    return _guards[-1] if _guards and _guards[-1].thread == get_ident() else None


@contextmanager
def prepared() -> Iterator[None]:
    """Set the process up for runs, and put it back afterwards. Many runs in one such block share the cost."""
    with ONE_AT_A_TIME:
        if _hosts_limits:
            yield
            return
        limit, random_state, numpy_state = sys.getrecursionlimit(), random.getstate(), np.random.get_state()
        try:
            _hosts_limits.append(limit)
            sys.setrecursionlimit(min(limit, HOSTS_LIMIT) + 3 * RAISED_DEPTH)  # So that our own limit comes first.
            with errors_from_signals(_on_signal), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                yield
        finally:
            _hosts_limits.clear()
            ALLOCATION_LIMIT.lift()
            sys.setrecursionlimit(limit)
            random.setstate(random_state)
            np.random.set_state(numpy_state)


def _on_signal(error: BaseException, frame: FrameType | None) -> None:
    if not (guard := running_guard()):
        raise error
    guard.on_signal(error, frame)


class Stop(BaseException):
    """Ends a fill. It is no Exception, so that a student's `except Exception` lets it through."""


@dataclass(slots=True)
class _Calls:
    """How many calls of one of the student's functions are under way."""

    code: CodeType
    has_a_silent_loop: bool
    count: int = 0


class Guard:
    """The trace function of one run, and what it has counted.

    Most lines are only counted. It polls, which means that it notes the line and checks the limits, near the end of
    those limits and whenever some time has passed. A guard is used once, while the process is `prepared`.
    """

    def __init__(
        self, text: ProgramText, limits: Limits, observer: Observer | None = None, own_builtins: object = None
    ) -> None:
        """A run through an adapter gives the program's `own_builtins`. Code that has any others is the adapter's."""
        self._text, self._limits, self._observer = text, limits, observer
        self._own_builtins, self.has_an_adapter = own_builtins, own_builtins is not None
        self._adapter_lines: Counter[int] = Counter()  # By the number of the fill's lines that came before them.
        self.thread, self._threads = get_ident(), active_count()
        self.recursion_limit = _hosts_limits[0]  # As the program sees it and sets it.
        self.printed: list[str] = []
        self._room_to_print = MAX_PRINTED
        self._set_trace, self._local_trace = trace_setter(), self._trace
        self._calls: dict[int, _Calls] = {}  # By the id of the code, which is quicker to find than the code.
        self._libraries: set[str] = set()
        self._lines = self._depth = self._deepest = 0
        self._line_limit, self._poll_from_line = limits.lines, limits.lines - RECENT_LINES
        self._stopwatch, self._memory = Stopwatch(limits.lines, is_observed=bool(observer)), MemoryGauge()
        self._next_poll = perf_counter() + FIRST_POLL
        self._recent: deque[tuple[int, int, int]] = deque(maxlen=RECENT_LINES)  # Depth, line number, id of the code.
        self._recursed = self._tracing = self._cleaning_up = self._is_out_of_resources = self._has_imported = False
        self._instruction = 0, 0
        self._errors = ErrorLog()
        self._stopped: Outcome | None = None
        self._interrupt: BaseException | None = None
        if observer:
            observer.guard = self

    def run(self, action: Callable[[], object]) -> Outcome:
        """Call `action`, and say how that ended.

        An interrupt or a test runner's timeout is raised again afterwards, even where the fill caught it.
        """
        # In a full kernel a collection takes longer than a small run may, and its finalizers are not the program's.
        with without_collecting():
            try:
                _guards.append(self)
                ALLOCATION_LIMIT.impose()
                (outcome,) = self._traced(action)
            finally:
                _guards.remove(self)
                self._observer = None  # It refers to this guard, and a cycle would keep all that it has noted.
                self._memory.close()
        if self._interrupt:
            raise self._interrupt
        outcome.swallowed, outcome.was_costly = self._errors.swallowed(outcome), self._was_costly
        outcome.lines = SPENT_LINES if self._is_out_of_resources else self._lines
        outcome.lines_of_adapter = self._adapter_lines.total()
        outcome.deepest, outcome.recursed = self._deepest, self._recursed
        return outcome

    def stop(self, ending: Ending, cause: str, place: Place | None = None) -> None:
        """End the run at its next line. The first cause stands."""
        if not self._stopped:
            self._stopped, self._observer = Outcome(ending, cause, place=place), None
            self._line_limit = self._poll_from_line = 0

    def stop_here(self, ending: Ending, cause: str) -> NoReturn:
        """End the run at once, from a stand-in that the fill has called."""
        frame = next((frame for frame, _ in walk_stack(sys._getframe()) if self._calls.get(id(frame.f_code))), None)
        self.stop(ending, cause, self._place_of(frame) if frame else None)
        self._allow_clean_up()
        raise Stop

    def count_a_line(self) -> None:
        """Count work that runs no line of the student's, such as a turn of `itertools.count()`."""
        self._lines += 1
        if self._lines > self._line_limit:
            self.stop_here("endless", self._still_running)

    def note_printed(self, text: str) -> None:
        if (room := self._room_to_print) > 0:
            self.printed.append(text if len(text) < room else f"{text[:room]}\n(and more)\n")
            self._room_to_print -= len(text)

    def note_import(self) -> None:
        """A library is about to load. Its time and memory are not the fill's, and may be more than the limits."""
        self._has_imported = True
        ALLOCATION_LIMIT.lift()
        self._memory.restart()

    @property
    def has_started_threads(self) -> bool:
        return active_count() > self._threads

    @property
    def _still_running(self) -> str:
        return f"it was still running after {self._limits.lines:,} lines"

    @property
    def _was_costly(self) -> bool:
        return self._is_out_of_resources or self._memory.growth > MUCH_MEMORY

    def _place_of(self, frame: FrameType) -> Place:
        return self._text.place_in(frame.f_code, frame.f_lineno)

    def _traced(self, action: Callable[[], object]) -> Iterator[Outcome]:
        """Call the fill. This is a generator only to isolate `sys.exc_info()`, which a stop in `except` leaves set."""
        trace = sys.gettrace()
        try:
            try:
                self._tracing = True
                self._set_trace(self._trace_call)
                returned = action()
            finally:  # In the frame that set it, or a coverage tool would see a call that never returns.
                self._tracing = False
                self._set_trace(trace)
            if isinstance(returned, CoroutineType):
                returned.close()  # Or Python warns that it was never awaited.
            outcome = Outcome("finished", returned=returned)
        except BaseException as error:
            outcome = self._failure(error)
            self._is_out_of_resources |= isinstance(error, MemoryError)
            if self._stopped or self._was_costly:
                error.__traceback__ = None  # It would keep the fill's variables, however large, until a collection.
        yield self._stopped or outcome

    def _trace_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename in self._libraries or not frame.f_builtins:  # A namedtuple's generated code has none.
            return None
        calls = self._calls.get(id(code)) or self._first_call(frame)
        if not (calls and self._tracing):
            is_an_adapter = self._tracing and code.co_filename not in self._libraries
            return self._trace_adapter if is_an_adapter else None
        self._depth += 1
        calls.count += 1
        if calls.count > 1:
            self._recursed = True
        if self._depth > self._deepest:
            self._go_deeper()
        if calls.has_a_silent_loop:
            frame.f_trace_opcodes = True
        if self._observer:
            self._observer.on_call(frame)
        return self._local_trace

    def _first_call(self, frame: FrameType) -> _Calls | None:
        code = frame.f_code
        if is_library(code.co_filename):
            self._libraries.add(code.co_filename)
            return None
        if self.has_an_adapter and frame.f_builtins is not self._own_builtins:
            return None
        return self._calls.setdefault(id(code), _Calls(code, has_a_silent_loop(code)))

    def _trace_adapter(self, frame: FrameType, event: str, argument: Any) -> None:
        """An adapter's lines are not the fill's, but a wrong answer, such as a circular path, can keep it running."""
        if event == "exception" and not self._depth:
            self._errors.forget(argument[1])
        self._adapter_lines[self._lines] += 1
        if self._adapter_lines[self._lines] > ADAPTER_LINES:
            self._is_out_of_resources = True
            self.stop("endless", f"{ADAPTER} never got to the end of what it gave")
            raise Stop

    def _trace(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "line" or (event == "opcode" and self._spins_in_place(frame)):
            self._lines += 1
            if self._lines > self._poll_from_line or perf_counter() > self._next_poll:
                self._poll(frame)
            if self._observer:
                self._observer.on_line(frame)
        elif event == "return":
            self._depth -= 1
            self._calls[id(frame.f_code)].count -= 1
            if self._observer:
                self._observer.on_return(frame, argument)
        elif event == "opcode" and self._observer:
            self._observer.on_opcode(frame)
        elif event == "exception" and not self._stopped:
            self._note_error(frame, argument[1])

    def _spins_in_place(self, frame: FrameType) -> bool:
        """Whether one instruction ran twice with no line event between, as in `while True: pass`."""
        last, self._instruction = self._instruction, (self._lines, frame.f_lasti)
        return last == self._instruction

    def _go_deeper(self) -> None:
        most = RAISED_DEPTH if self.recursion_limit > HOSTS_LIMIT else MAX_DEPTH
        if self._depth > most or (self._depth % STACK_CHECK_EVERY == 0 and stack_is_full()):
            self.stop(
                "too-deep", f"its calls went {self._deepest:,} deep, which overflows Python's stack (a RecursionError)"
            )
        else:
            self._deepest = self._depth

    def _poll(self, frame: FrameType) -> None:
        self._recent.append((self._depth, frame.f_lineno, id(frame.f_code)))
        if perf_counter() > self._next_poll:
            if not (self._has_imported and any(is_importer(each) for each, _ in walk_stack(frame))):
                self._check_resources()
            self._stopwatch.resume()
            self._next_poll = perf_counter() + POLL_INTERVAL
        if self._lines > self._line_limit:
            if not self._stopped:
                self.stop("endless", self._still_running, self._endless_loop())
            self._allow_clean_up()
            # When a trace function raises, Python turns tracing off and drops `f_trace`. This turns it on again.
            frame.f_trace = _WhenDropped(lambda: self._trace_again(frame))  # type: ignore[assignment]
            raise Stop

    def _check_resources(self) -> None:
        used = self._stopwatch.share_used(self._lines)
        if used > 0.5:
            self._poll_from_line = 0
        if self._memory.read() > self._limits.bytes:
            self.stop("endless", f"its memory had grown past {self._limits.bytes // 10**6} MB")
        elif used > 1:
            self.stop("endless", "it was still running after some seconds of very slow lines", self._endless_loop())
        else:
            return
        self._is_out_of_resources = self._cleaning_up = True  # Any more lines could be as costly.
        self._line_limit = 0

    def _endless_loop(self) -> Place | None:
        """The head of the outermost loop that the latest lines kept going round."""
        min_turns = 50 if self._recursed else 3  # A recursion's loops turn once for each neighbour.
        turning = [place for place, turns in Counter(self._recent).items() if turns >= min_turns]
        if not turning:
            return None
        depth, line, code = min(turning, key=lambda place: place[:2])
        is_inside_another = any(each < depth for each, _, _ in list(self._recent)[len(self._recent) // 2 :])
        return None if is_inside_another else self._text.place_in(self._calls[code].code, line)

    def _trace_again(self, frame: FrameType) -> None:
        frame.f_trace = self._local_trace
        self._set_trace(self._trace_call)

    def _allow_clean_up(self) -> None:
        if self._interrupt:  # The fill might wait again, and there is no second interrupt.
            self._line_limit = 0
        elif not self._cleaning_up:
            self._cleaning_up, self._line_limit = True, self._lines + CLEAN_UP_LINES

    def on_signal(self, error: BaseException, frame: FrameType | None) -> None:
        """End the run with what a signal handler raised."""
        self._interrupt = error
        self.stop("exited", "it was interrupted")
        self._allow_clean_up()
        # Raising it in a trace function would turn tracing off. Elsewhere it is raised, to end a blocking call.
        in_guard = Guard._trace.__code__, Guard._trace_call.__code__, _WhenDropped.__del__.__code__
        if self._tracing and not any(each.f_code in in_guard for each, _ in walk_stack(frame)):
            raise error

    def _note_error(self, frame: FrameType, error: BaseException) -> None:
        if isinstance(error, StopIteration | GeneratorExit):  # These end every loop over a generator.
            return
        self._errors.note(error, self._place_of(frame))
        if self._observer:
            self._observer.on_error(frame, error)
        if not isinstance(error, Exception) or isinstance(error, RecursionError):  # No fill gets to catch these.
            self._stopped, self._observer, self._poll_from_line = self._failure(error), None, 0
            self._allow_clean_up()

    def _failure(self, error: BaseException) -> Outcome:
        is_the_fills = isinstance(error, Exception | Stop | SystemExit) or type(error) is BaseException
        if not is_the_fills:  # An interrupt, or a test runner's timeout.
            self._interrupt = self._interrupt or error
        outcome = self._errors.as_outcome(error)
        if self.has_an_adapter and outcome.ending == "raised" and outcome.place is None:
            outcome.cause = f"{ADAPTER} raised {describe(error)}"
        return outcome


class _WhenDropped:
    """Calls an action when it is dropped, as a frame's `f_trace` is when a trace function raises."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()
