"""Stand-ins for the calls with which a fill would wait, end the process, or write, log or plot past the checker."""

import builtins
import getpass
import inspect
import io
import logging
import os
import queue
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from types import FrameType
from typing import Any, ClassVar, NoReturn

import numpy as np

from .outcome import Ending

MAX_PRINTED = 100_000  # Characters.
PYPLOT = "matplotlib.pyplot"
_GET, _PUT, _JOIN = queue.Queue.get, queue.Queue.put, queue.Queue.join
_WAIT, _SYSTEM = threading.Event.wait, os.system
_originals: list[tuple[object, str, object]] = []
_stand_ins: dict[int, tuple[object, object]] = {}  # By the id of the original, which is kept so that its id is too.


class Surroundings:
    """What one run has in place of the process: its output, its recursion limit, and the ends of its waits.

    It is the `current` one for the length of a `with` block. `stop(ending, cause)` ends the run.
    """

    current: ClassVar["Surroundings | None"] = None

    def __init__(self, stop: Callable[[Ending, str], NoReturn], recursion_limit: int) -> None:
        self.stop, self.recursion_limit = stop, recursion_limit
        self.printed: list[str] = []
        self.thread, self._threads = threading.get_ident(), threading.active_count()
        self._room = MAX_PRINTED
        self._globals: list[tuple[dict[str, Any], str, object, object]] = []

    def __enter__(self) -> None:
        self._outer, Surroundings.current = Surroundings.current, self

    def __exit__(self, *_: object) -> None:
        Surroundings.current = self._outer
        for names, name, original, stand_in in self._globals:
            if names.get(name) is stand_in:
                names[name] = original

    def cover(self, frame: FrameType) -> None:
        """Replace the globals that this code uses too, since `from time import sleep` has kept the real one."""
        for name in frame.f_code.co_names:
            value = frame.f_globals.get(name)
            if name in (PYPLOT, "pyplot") and PYPLOT not in sys.modules and find_spec("matplotlib"):
                _install(_plotting(import_module(PYPLOT)))
            elif value is not None and (stand_in := _stand_in_for(value)):
                self._globals.append((frame.f_globals, name, value, stand_in))
                frame.f_globals[name] = stand_in

    def write(self, text: str) -> int:
        if self._room > 0:
            self.printed.append(text if len(text) < self._room else f"{text[: self._room]}\n(and more)\n")
            self._room -= len(text)
        return len(text)

    def patience(self, hopeless: bool, timeout: float | None, cause: str) -> float | None:
        """How long to wait for a queue or an event. Unless the fill has started threads, nobody can end the wait."""
        if not hopeless or threading.active_count() > self._threads:
            return timeout
        if timeout is None:
            self.stop("blocked", f"it called {cause}, which waits for ever")
        return 0


@contextmanager
def installed() -> Iterator[None]:
    """Put the stand-ins in place. Outside a run, and in other threads, each passes its calls on to the original."""
    try:
        _replace(builtins, "display", getattr(builtins, "display", _nothing))  # Notebooks take it for granted.
        _install(_replacements())
        for name in "stdin", "stdout", "stderr", "__stdout__", "__stderr__":
            if stream := getattr(sys, name):
                _replace(sys, name, _Stream(stream))
        _replace(queue, "SimpleQueue", queue.Queue)  # It is written in C, so its own `get` cannot be replaced.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        _stand_ins.clear()
        while _originals:
            owner, name, original = _originals.pop()
            delattr(owner, name) if original is None else setattr(owner, name, original)


Replacement = tuple[object, str, Callable[..., object]]  # The call gets the run's surroundings first.


def _replacements() -> Iterator[Replacement]:
    yield time, "sleep", _nothing
    yield builtins, "input", _read
    yield getpass, "getpass", _read
    yield builtins, "breakpoint", lambda run, *_, **__: run.stop("blocked", "it waits at a breakpoint()")
    yield queue.Queue, "get", _get
    yield queue.Queue, "put", _put
    yield queue.Queue, "join", _join
    yield threading.Event, "wait", _wait
    yield builtins, "exit", _exit
    yield builtins, "quit", _exit
    yield os, "_exit", _exit
    yield os, "system", lambda run, command: 0 if command in ("clear", "cls") else _SYSTEM(command)
    yield sys, "setrecursionlimit", lambda run, limit: setattr(run, "recursion_limit", limit)
    yield sys, "getrecursionlimit", lambda run: run.recursion_limit
    for stream in {sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__}:  # The fill may hold one from before.
        if hasattr(stream, "__dict__"):
            yield stream, "write", Surroundings.write
    yield builtins, "display", _display
    for module in map(sys.modules.get, ("IPython.display", "IPython.core.display_functions")):
        yield module, "display", _display
        yield module, "update_display", _display
        yield module, "clear_output", _nothing
    for name in "basicConfig", "disable", "captureWarnings":
        yield logging, name, _nothing
    for name in "isEnabledFor", "handle", "addHandler", "removeHandler", "setLevel":
        yield logging.Logger, name, _nothing
    yield warnings, "simplefilter", _nothing
    yield warnings, "filterwarnings", _nothing
    if PYPLOT in sys.modules:
        yield from _plotting(sys.modules[PYPLOT])


def _plotting(pyplot: object) -> Iterator[Replacement]:
    for name, value in list(vars(pyplot).items()):
        if inspect.isfunction(value) and not name.startswith("_"):
            yield pyplot, name, _subplots if name == "subplots" else _Inert()


def _install(replacements: Iterator[Replacement]) -> None:
    for owner, name, call in replacements:
        if original := getattr(owner, name, None):
            _replace(owner, name, _stand_in(call, original))


def _replace(owner: object, name: str, stand_in: object) -> None:
    _originals.append((owner, name, vars(owner).get(name)))  # None for a method, which is its class's.
    if (original := getattr(owner, name, None)) is not None:
        _stand_ins[id(original)] = original, stand_in
    setattr(owner, name, stand_in)


def _stand_in(call: Callable[..., object], original: Callable[..., object]) -> object:
    @wraps(original, assigned=("__module__", "__name__"), updated=())
    def stand_in(*arguments: object, **keywords: object) -> object:
        run = Surroundings.current
        if run and run.thread == threading.get_ident():
            return call(run, *arguments, **keywords)
        return original(*arguments, **keywords)

    return stand_in


def _stand_in_for(value: object) -> object:
    kind = type(value)
    if kind.__name__.endswith("ExitAutocall"):  # IPython's `exit` ends the kernel, and raises nothing.
        return _stand_in(_exit, _nothing)
    if kind.__module__.startswith(("matplotlib.", "IPython.core.display_functions")):  # A figure, or a display handle.
        return _Inert()
    if inspect.isroutine(value) and id(stream := getattr(value, "__self__", None)) in _stand_ins:  # `stdout.write`.
        return getattr(_stand_ins[id(stream)][1], value.__name__)
    return _stand_ins.get(id(value), (None, None))[1]


class _Stream:
    """A standard stream that belongs to the run, while there is one."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(_CAPTURED if Surroundings.current else self._real, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def write(self, text: str) -> int:
        """It is spelled out, since a fill may keep `sys.stdout.write` from one run to the next."""
        return int((Surroundings.current or self._real).write(text))


class _CapturedBytes(io.RawIOBase):
    """What lies under the run's streams, as `sys.stdout.buffer`."""

    name = "<captured>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if run := Surroundings.current:
            run.write(bytes(data).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        """It stays open for the next run."""


class _CapturedText(io.TextIOWrapper):
    def read(self, size: int | None = -1) -> NoReturn:
        assert Surroundings.current
        _read(Surroundings.current)

    readline = readlines = read


_CAPTURED = _CapturedText(_CapturedBytes(), encoding="utf-8", write_through=True)


class _Inert:
    """A figure, an axis or a display handle that takes any call and draws nothing."""

    def __call__(self, *_: object, **__: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator["_Inert"]:
        yield self  # As in `line, = plt.plot(xs)`.

    def __exit__(self, *_: object) -> None:
        pass

    __getitem__ = __enter__ = __call__


def _subplots(run: Surroundings, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_: object) -> object:
    axes = np.empty((nrows, ncols), dtype=object)
    axes.fill(_Inert())
    return _Inert(), axes.squeeze()[()] if squeeze else axes


def _display(run: Surroundings, *values: object, **_: object) -> _Inert:
    print(*values)
    return _Inert()


def _nothing(*_: object, **__: object) -> None:
    pass


def _read(run: Surroundings, *_: object, **__: object) -> NoReturn:
    run.stop("blocked", "it waits for someone to type, with input()")


def _exit(run: Surroundings, *_: object, **__: object) -> NoReturn:
    run.stop("exited", "it called exit(), which ends the whole program (a SystemExit)")


def _get(run: Surroundings, todo: Any, block: bool = True, timeout: float | None = None) -> object:
    return _GET(todo, block, run.patience(block and todo.empty(), timeout, "get() on an empty queue"))


def _put(run: Surroundings, todo: Any, item: object, block: bool = True, timeout: float | None = None) -> None:
    _PUT(todo, item, block, run.patience(block and todo.full(), timeout, "put() on a full queue"))


def _join(run: Surroundings, todo: Any) -> None:
    run.patience(todo.unfinished_tasks > 0, None, "join() on a queue with unfinished tasks")
    _JOIN(todo)


def _wait(run: Surroundings, event: threading.Event, timeout: float | None = None) -> bool:
    return _WAIT(event, run.patience(not event.is_set(), timeout, "wait() on an event"))
