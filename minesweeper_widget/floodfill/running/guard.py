"""One run of a fill, on a budget of lines, depth and time.

The guard is a trace function, and stops a fill by raising `Stop` in it. A bare `except:` catches that too, so the
guard goes on raising it on every line until the fill has none left to catch it with.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from threading import RLock
from traceback import walk_stack
from types import CodeType, CoroutineType, FrameType
from typing import Any, NoReturn

from .authorship import Fill, file_of, is_students
from .budget import Budget
from .interpreter import errors_from_signals, loops_unseen, set_trace, stack_is_full
from .outcome import Ending, Outcome, Place
from .raised import Raised, Stop, comes_from_outside
from .stand_ins import StandIns

MAX_DEPTH = 1000  # Python's default limit. Hosts set their own, up to 3,000, and a lesson should run the same in all.
HOSTS_LIMIT, RAISED_DEPTH = 3000, 2600  # A student who has raised the limit gets room for the largest board.
MAX_SECONDS = 3.0
ONE_AT_A_TIME = RLock()  # The stand-ins are for the whole process.


class _WhenDropped:
    """When a trace function raises, Python turns tracing off and drops the frame's `f_trace`. This notices."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __del__(self) -> None:
        self._action()


class Guard:
    """A subclass can follow the run through the four `on_` methods."""

    def __init__(self, fill: Fill, max_lines: int, seconds: float = MAX_SECONDS) -> None:
        self.fill, self._budget = fill, Budget(max_lines, seconds)
        self._stand_ins = StandIns(self._stop_here)
        self.printed = self._stand_ins.printed.pieces
        self._home = file_of(fill)
        self._students: dict[CodeType, bool] = {}
        self._libraries: set[str] = set()
        self._depth = self._deepest = 0
        self._running: dict[CodeType, int] = {}
        self._recursed = self._tracing = False
        self._instruction = 0, 0
        self._raised = Raised()
        self._stopped: Outcome | None = None
        self._interrupt: BaseException | None = None

    def on_call(self, frame: FrameType) -> None: ...
    def on_line(self, frame: FrameType) -> None: ...
    def on_error(self, frame: FrameType, error: BaseException) -> None: ...
    def on_return(self, frame: FrameType, value: object) -> None: ...

    def run(self, arguments: Sequence[object]) -> Outcome:
        """Interrupts and a test runner's timeout are raised again, even where the fill caught them."""
        trace, limit, set_limit = sys.gettrace(), sys.getrecursionlimit(), sys.setrecursionlimit
        with ONE_AT_A_TIME, errors_from_signals(self._on_signal), self._stand_ins:
            set_limit(limit + 3 * RAISED_DEPTH)  # So that our own limit comes first.
            try:
                outcome = next(self._traced(arguments))
            finally:
                self._tracing = False
                set_trace(trace)
                set_limit(limit)
        if self._interrupt:
            raise self._interrupt
        swallowed, lines = self._raised.swallowed(outcome), self._budget.lines
        return replace(outcome, swallowed=swallowed, lines=lines, deepest=self._deepest, recursed=self._recursed)

    def stop(self, ending: Ending, cause: str, place: Place | None = None) -> None:
        """End the run at its next line. The first cause stands."""
        if not self._stopped:
            self._stopped = Outcome(ending, cause, place=place)
            self._budget.end()

    def _traced(self, arguments: Sequence[object]) -> Iterator[Outcome]:
        """A generator, since that has its own "error being handled", which a stop inside `except` leaves set."""
        self._tracing = True
        set_trace(self._trace_call)
        try:
            returned = self.fill(*arguments)
            self._tracing = False
            if isinstance(returned, CoroutineType):
                returned.close()  # Or Python warns that it was never awaited.
            outcome = Outcome("finished", returned=returned)
        except BaseException as error:
            self._tracing = False
            outcome = self._failure(error)
        yield self._stopped or outcome

    def _trace_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename in self._libraries:  # Most calls are the board's, and a name is quicker to find than code.
            return None
        students = self._students.get(code)
        if students is None:
            students = self._students[code] = is_students(frame, self._home)
            if students:
                self._stand_ins.cover(frame)
            elif code.co_filename != "<string>":
                self._libraries.add(code.co_filename)
        if not (students and self._tracing):
            return None
        self._depth += 1
        running = self._running[code] = self._running.get(code, 0) + 1
        self._recursed |= running > 1
        if self._depth > self._deepest:
            self._go_deeper()
        if loops_unseen(code):
            frame.f_trace_opcodes = True
        if not self._stopped:
            self.on_call(frame)
        return self._trace

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" or (event == "opcode" and self._spins_in_place(frame)):
            if self._budget.spend(self._depth, frame.f_code, frame.f_lineno):
                self._check_budget(frame)
            if not self._stopped:
                self.on_line(frame)
        elif event == "return":
            self._depth -= 1
            self._running[frame.f_code] -= 1
            if not self._stopped:
                self.on_return(frame, argument)
        elif event == "exception" and not self._stopped:
            self._note_error(frame, argument[1])
        return self._trace

    def _spins_in_place(self, frame: FrameType) -> bool:
        last, self._instruction = self._instruction, (self._budget.lines, frame.f_lasti)
        return last == self._instruction

    def _go_deeper(self) -> None:
        most = RAISED_DEPTH if self._stand_ins.recursion_limit > HOSTS_LIMIT else MAX_DEPTH
        if self._depth > most or (self._depth % 16 == 0 and stack_is_full()):
            self.stop(
                "too-deep", f"its calls went {self._deepest:,} deep, which overflows Python's stack (a RecursionError)"
            )
        else:
            self._deepest = self._depth

    def _check_budget(self, frame: FrameType) -> None:
        if not self._stopped and (used_up := self._budget.used_up()):
            loop = self._budget.turning_loop(
                50 if self._recursed else 3
            )  # A recursion's loops turn for each neighbour.
            self.stop("endless", f"it was still running after {used_up}", loop)
        if self._stopped:
            self._allow_clean_up()
            frame.f_trace = _WhenDropped(lambda: self._trace_again(frame))  # type: ignore[assignment]
            raise Stop

    def _trace_again(self, frame: FrameType) -> None:
        frame.f_trace = self._trace
        set_trace(self._trace_call)

    def _stop_here(self, ending: Ending, cause: str) -> NoReturn:
        frame = next((frame for frame, _ in walk_stack(sys._getframe()) if self._students.get(frame.f_code)), None)
        self.stop(ending, cause, Place.of(frame.f_code, frame.f_lineno) if frame else None)
        self._allow_clean_up()
        raise Stop

    def _allow_clean_up(self) -> None:
        if self._interrupt:  # The fill might wait again, and there is no second interrupt.
            self._budget.end()
        else:
            self._budget.allow_clean_up()

    def _on_signal(self, error: BaseException, frame: FrameType | None) -> None:
        self._interrupt = error
        self.stop("exited", "it was interrupted")
        self._allow_clean_up()
        # Raised in a trace function, it would turn tracing off. Anywhere else, it may have a wait to end.
        in_guard = Guard._trace.__code__, Guard._trace_call.__code__, _WhenDropped.__del__.__code__
        if self._tracing and not any(each.f_code in in_guard for each, _ in walk_stack(frame)):
            raise error

    def _note_error(self, frame: FrameType, error: BaseException) -> None:
        if isinstance(error, StopIteration | GeneratorExit):  # These end every loop over a generator.
            return
        self._raised.note(error, frame)
        self.on_error(frame, error)
        if not isinstance(error, Exception) or isinstance(error, RecursionError):  # No fill gets to catch these.
            self._stopped = self._failure(error)
            self._allow_clean_up()

    def _failure(self, error: BaseException) -> Outcome:
        if comes_from_outside(error):
            self._interrupt = self._interrupt or error
        return self._raised.as_outcome(error)
