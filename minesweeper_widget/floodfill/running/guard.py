"""Running a student's code so that it cannot hang the kernel or overflow its stack."""

import inspect
import io
import linecache
import os
import site
import sys
import sysconfig
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Literal

from ...engine.cells import Cell
from ...engine.errors import describe
from ..problems.board import Board, Fill

MAX_DEPTH = 1000  # Python's default limit. Hosts set their own, and a lesson should run the same in all of them.
MAX_SECONDS = 15  # For loops that sleep or wait, and so take for ever to use up their lines.
# Up to Python 3.11 a one-line `while True: pass` gives no line events, so there a run of opcodes counts too.
NEEDS_OPCODES, LONGEST_LINE = sys.version_info < (3, 12), 2000
LIBRARIES = (
    "<frozen",
    f"{Path(__file__).parents[2]}{os.sep}",
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
)

Ending = Literal["finished", "endless", "too-deep", "raised"]


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    cause: str = ""  # Why it did not finish, as part of a sentence.
    error: BaseException | None = None
    line: str = ""  # The student's own line that raised the error, if its source is known.


class Stop(BaseException):  # Not an Exception, so that a student's `except Exception` lets it through.
    pass


def name_of(fill: Fill) -> str:
    return str(getattr(fill, "__name__", None) or getattr(getattr(fill, "func", type(fill)), "__name__", "fill"))


def _file_of(fill: Fill) -> str | None:
    """It counts as the student's even where it is installed among the libraries, as our own fills are."""
    function = inspect.unwrap(getattr(fill, "func", fill))
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code.co_filename if code else None


class Guard:
    """One run of a fill. A subclass can follow the run through the four `on_` methods."""

    def __init__(self, fill: Fill, max_lines: int) -> None:
        self.fill, self.max_lines = fill, max_lines
        self.printed = io.StringIO()
        self.deepest, self.recursed = 0, False
        self._home = _file_of(fill)
        self._lines = self._opcodes = self._depth = 0
        self._running: Counter[CodeType] = Counter()
        self._stopped: Outcome | None = None

    def on_call(self, frame: FrameType) -> None: ...
    def on_line(self, frame: FrameType) -> None: ...
    def on_error(self, frame: FrameType, error: BaseException) -> None: ...
    def on_return(self, frame: FrameType) -> None: ...

    def run(self, board: Board, start: Cell) -> Outcome:
        outcome = Outcome("finished")
        trace, recursion_limit = sys.gettrace(), sys.getrecursionlimit()
        self._deadline = monotonic() + MAX_SECONDS
        try:
            with redirect_stdout(self.printed):
                sys.setrecursionlimit(recursion_limit + 2 * MAX_DEPTH)  # So that our own limit comes first.
                sys.settrace(self._trace_call)
                try:
                    self.fill(board, start)
                finally:
                    sys.settrace(trace)
                    sys.setrecursionlimit(recursion_limit)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            outcome = self._failure(error)
        return self._stopped or outcome

    def stop(self, ending: Ending, cause: str) -> None:
        self._stopped = Outcome(ending, cause)  # Kept here, since the student's code may swallow the exception.
        raise Stop

    def _is_students(self, frame: FrameType) -> bool:
        if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):  # Its generated code has no file.
            return False
        file = frame.f_code.co_filename
        return file == self._home or not file.startswith(LIBRARIES)

    def _trace_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self._is_students(frame):
            return None
        if self._depth == MAX_DEPTH:
            self.stop(
                "too-deep", f"its calls went {MAX_DEPTH:,} deep, which overflows Python's stack (a RecursionError)"
            )
        self._depth += 1
        self.deepest = max(self.deepest, self._depth)
        self.recursed |= self._running[frame.f_code] > 0
        self._running[frame.f_code] += 1
        frame.f_trace_opcodes = NEEDS_OPCODES
        self.on_call(frame)
        return self._trace

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "opcode":
            self._opcodes += 1
            if self._opcodes > LONGEST_LINE:
                self._count_line(frame)
        elif event == "line":
            self._opcodes = 0
            self._count_line(frame)
        elif event == "exception":
            self.on_error(frame, argument[1])
        elif event == "return":
            self._depth -= 1
            self._running[frame.f_code] -= 1
            self.on_return(frame)
        return self._trace

    def _count_line(self, frame: FrameType) -> None:
        self.on_line(frame)
        self._lines += 1
        if self._lines > self.max_lines:
            self.stop("endless", f"it was still running after {self.max_lines:,} lines")
        if monotonic() > self._deadline:
            self.stop("endless", f"it was still running after the limit of {MAX_SECONDS} seconds")

    def _failure(self, error: BaseException) -> Outcome:
        if isinstance(error, RecursionError):
            return Outcome("too-deep", "its calls overflowed Python's stack (a RecursionError)")
        line, traceback = "", error.__traceback__
        while traceback:
            frame = traceback.tb_frame
            if self._is_students(frame):
                line = linecache.getline(frame.f_code.co_filename, traceback.tb_lineno, frame.f_globals).strip()
            traceback = traceback.tb_next
        return Outcome("raised", f"it raised {describe(error)}", error, line)
