"""What a guard needs of the interpreter, where Pythons and hosts differ."""

import dis
import gc
import os
import signal
import site
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

# The interrupt, and those with which test runners end a test. Each platform has only some.
SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGALRM", "SIGVTALRM") if hasattr(signal, name)]
PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"
LIBRARIES = (
    "<frozen",
    PACKAGE,
    sysconfig.get_path("stdlib"),
    *(entry for entry in sys.path if Path(entry).match("python3*.zip")),  # Pyodide's standard library.
    *filter(None, [site.getusersitepackages()]),  # Pyodide has none.
    *site.getsitepackages(),
)


def is_library(file: str) -> bool:
    """Whether a file is part of Python, of an installed package or of this one, and so is not the student's."""
    return file.startswith(LIBRARIES)


def is_importer(frame: FrameType) -> bool:
    """Whether a frame belongs to Python's import system, so that the calls above it are a module being loaded."""
    return frame.f_code.co_filename.startswith("<frozen importlib")


def trace_setter() -> Callable[[Any], None]:
    """`sys.settrace`, past the wrapper with which Jupyter's debugger warns of it."""
    debugger = getattr(sys.modules.get("pydevd_tracing"), "TracingFunctionHolder", None)
    return getattr(debugger, "_original_tracing", None) or sys.settrace


@lru_cache(maxsize=256)
def has_a_silent_loop(code: CodeType) -> bool:
    """Whether it has a jump to itself, such as `while True: pass`, which up to Python 3.11 gives no line events."""
    instructions = zip(map(dis.opname.__getitem__, code.co_code[::2]), code.co_code[1::2], strict=True)
    return sys.version_info < (3, 12) and any(
        each in (("JUMP_BACKWARD", 1), ("JUMP_ABSOLUTE", index)) for index, each in enumerate(instructions)
    )


@contextmanager
def opcode_events(receive: Callable[[FrameType], None]) -> Iterator[Callable[[FrameType], None]]:
    """Gives a function that turns on events for a frame's instructions. They reach the trace function or `receive`.

    In Python 3.12, to set `f_trace_opcodes` once slows all later tracing, so from there on this uses `sys.monitoring`.
    """
    if sys.version_info < (3, 12):
        yield lambda frame: setattr(frame, "f_trace_opcodes", True)
    else:
        monitoring, codes = sys.monitoring, []
        tool = next(number for number in (4, 3, 2, 1, 0) if not monitoring.get_tool(number))

        def turn_on(frame: FrameType) -> None:
            if not monitoring.get_local_events(tool, frame.f_code):
                codes.append(frame.f_code)
                monitoring.set_local_events(tool, frame.f_code, monitoring.events.INSTRUCTION)

        monitoring.use_tool_id(tool, "minesweeper_widget")
        try:
            monitoring.register_callback(tool, monitoring.events.INSTRUCTION, lambda *_: receive(sys._getframe(1)))
            yield turn_on
        finally:
            for code in codes:
                monitoring.set_local_events(tool, code, 0)
            monitoring.register_callback(tool, monitoring.events.INSTRUCTION, None)
            monitoring.free_tool_id(tool)


@contextmanager
def without_collecting() -> Iterator[None]:
    """Pause the garbage collector."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def stack_is_full() -> bool:
    """In a browser, calls that pass through C overflow its stack before Python's, and that ends the kernel.

    That stack cannot be measured, but C's own grows with it. Chromium's overflows once C has used 160 kB or more.
    """
    if sys.platform != "emscripten":
        return False
    runtime = import_module("pyodide_js")._module
    return bool(runtime._emscripten_stack_get_base() - runtime._emscripten_stack_get_current() > 120_000)


@contextmanager
def errors_from_signals(receive: Callable[[BaseException, FrameType | None], None]) -> Iterator[None]:
    """Hand `receive` whatever the installed signal handlers raise. No signal is set or sent."""

    def relay(handler: Callable[..., object], number: int, frame: FrameType | None) -> None:
        try:
            handler(number, frame)
        except BaseException as error:
            receive(error, frame)

    gets_signals = threading.current_thread() is threading.main_thread()
    handlers = {number: each for number in SIGNALS if gets_signals and callable(each := signal.getsignal(number))}
    try:
        for number, handler in handlers.items():
            signal.signal(number, partial(relay, handler))
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
