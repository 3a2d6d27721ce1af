"""What a program gets in place of the modules and functions that wait, plot, log or end the process.

They reach it through its own builtins and its own `__import__`, so the real ones stay as they are.
"""

import builtins
import dis
import getpass
import inspect
import io
import itertools
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

import numpy as np

from .guard import Stop, running_guard
from .outcome import Ending
from .syntax import package_of

SHIELD = "<shield>"  # The name of `OwnFiles.shield` among a program's builtins. No student can write it.
# The packages that only draw, log or talk to the notebook. They need not even be installed.
INERT_PACKAGES = {
    *("matplotlib", "pylab", "seaborn", "plotly", "turtle", "tkinter", "pygame", "logging", "loguru", "warnings"),
    *("IPython", "ipykernel", "ipywidgets", "anywidget", "marimo"),
}


class Inert(int):
    """A figure, a logger or the like that takes any call and does nothing. It will do for a number or a path too."""

    def __call__(self, *_: object, **__: object) -> "Inert":
        return INERT

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return INERT

    def __iter__(self) -> Iterator["Inert"]:
        """It has as many items as the caller unpacks, as in `figure, (left, right) = plt.subplots(1, 2)`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return itertools.repeat(INERT, count if dis.opname[operation] == "UNPACK_SEQUENCE" else 1)

    def subplots(self, nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_: object) -> object:
        """The axes have their true shape, since a search may share a loop with them."""
        axes = np.empty((nrows, ncols), dtype=object)
        axes.fill(INERT)
        return INERT, axes.squeeze()[()] if squeeze else axes

    def __mro_entries__(self, _bases: object) -> tuple[()]:
        return ()

    def __fspath__(self) -> str:
        return "inert"

    def __bool__(self) -> bool:
        return True

    def __exit__(self, *_: object) -> None:
        pass

    __setattr__ = __setitem__ = __exit__
    __getitem__ = __enter__ = __add__ = __radd__ = __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __call__


class _Display(Inert):
    """IPython, its module `display`, and the function `display` in that, which prints."""

    @property
    def display(self) -> "_Display":
        return self

    def __call__(self, *values: object, **_: object) -> Inert:
        print(*values)
        return INERT


INERT, DISPLAY = Inert(), _Display()


def _stopping(ending: Ending, cause: str) -> Callable[..., NoReturn]:
    def stop(*_: object, **__: object) -> NoReturn:
        if guard := running_guard():
            guard.stop_here(ending, cause)
        raise Stop  # It ends a thread that the fill has started.

    return stop


_input = _stopping("blocked", "it waits for someone to type, with input()")
_exit = _stopping("exited", "it called exit(), which ends the whole program (a SystemExit)")
_breakpoint = _stopping("blocked", "it waits at a breakpoint()")


class _Printed(io.RawIOBase):
    """What lies under a run's standard streams, as `sys.stdout.buffer`. It stays open for the next run."""

    name = "<captured>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if guard := running_guard():
            guard.note_printed(bytes(data).decode(errors="replace"))
        return len(data)

    def close(self) -> None:
        pass


class _Stream(io.TextIOWrapper):
    read = readline = readlines = __next__ = _input

    def __reduce__(self) -> str:
        return "STREAM"


STREAM = _Stream(_Printed(), encoding="utf-8", errors="replace", newline="", write_through=True)


@contextmanager
def captured_streams() -> Iterator[None]:
    """Give the run the standard streams themselves, since libraries such as `pprint` write to those."""
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = sys.stdout = sys.stderr = STREAM
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams


def _time_to_wait(must_wait: bool, timeout: float | None, call: str) -> float | None:
    """How long to wait for a queue or an event. Unless the fill has started threads, nobody can end the wait."""
    guard = running_guard()
    if not must_wait or not guard or guard.has_started_threads:
        return timeout
    if timeout is None:
        guard.stop_here("blocked", f"it called {call}, which waits for ever")
    return 0


class Queue(queue.Queue[Any]):
    """A queue that ends the run where it would wait for ever. Students see its name in the stepper."""

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        return super().get(block, _time_to_wait(block and self.empty(), timeout, "get() on an empty queue"))

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        super().put(item, block, _time_to_wait(block and self.full(), timeout, "put() on a full queue"))

    def join(self) -> None:
        _time_to_wait(self.unfinished_tasks > 0, None, "join() on a queue with unfinished tasks")
        super().join()


class LifoQueue(Queue, queue.LifoQueue[Any]):
    pass


class PriorityQueue(Queue, queue.PriorityQueue[Any]):
    pass


class _Event(threading.Event):
    def wait(self, timeout: float | None = None) -> bool:
        return super().wait(_time_to_wait(not self.is_set(), timeout, "wait() on an event"))


def _counted(endless: Callable[..., Iterator[object]]) -> Callable[..., Iterator[object]]:
    """Each item of such an iterator counts as a line, or `list(count())` would never come back from C."""

    def counted(item: object) -> object:
        if guard := running_guard():
            guard.count_a_line()
        return item

    return lambda *arguments, **keywords: map(counted, endless(*arguments, **keywords))


def _self_shielding(module: ModuleType, *names: str) -> dict[str, object]:
    """Functions that put their own calls through the run's shield, for code that has no text in which to add it."""

    def stand_in(function: Callable[..., object]) -> Callable[..., object]:
        @wraps(function)
        def call(*arguments: object, **keywords: object) -> object:
            shield = sys._getframe(1).f_builtins.get(SHIELD)
            return (shield(function) if shield else function)(*arguments, **keywords)

        return call

    return {name: stand_in(getattr(module, name)) for name in names}


def _set_recursion_limit(limit: int) -> None:
    if guard := running_guard():
        guard.recursion_limit = limit


def _recursion_limit() -> int:
    return guard.recursion_limit if (guard := running_guard()) else sys.getrecursionlimit()


REPLACED: dict[ModuleType, dict[str, object]] = {
    builtins: {"input": _input, "exit": _exit, "quit": _exit, "breakpoint": _breakpoint}
    | {"display": DISPLAY, "get_ipython": INERT},
    getpass: {"getpass": _input},
    itertools: {name: _counted(getattr(itertools, name)) for name in ("count", "cycle", "repeat")},
    os: {"_exit": _exit, "system": lambda command: 0}
    | _self_shielding(os, "remove", "unlink", "rmdir", "removedirs", "rename", "replace", "mkdir", "makedirs", "chdir"),
    queue: {"Queue": Queue, "SimpleQueue": Queue, "LifoQueue": LifoQueue, "PriorityQueue": PriorityQueue},
    shutil: _self_shielding(shutil, "rmtree", "move", "copy", "copy2", "copyfile", "copytree"),
    subprocess: _self_shielding(subprocess, "run", "call", "check_call", "check_output"),
    sys: {"setrecursionlimit": _set_recursion_limit, "getrecursionlimit": _recursion_limit}
    | dict.fromkeys(["stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"], STREAM),
    threading: {"Event": _Event},
    time: {"sleep": INERT},
}


class _Module(ModuleType):
    """A standard module with some names replaced. All runs share it, so none can change it."""

    def __init__(self, real: ModuleType) -> None:
        super().__init__(real.__name__)
        vars(self).update(vars(real) | REPLACED[real])

    def __setattr__(self, name: str, value: object) -> None:
        pass

    def __reduce__(self) -> tuple[Callable[[str], object], tuple[str]]:
        return module_stand_in, (self.__name__,)


MODULES: dict[str, object] = {real.__name__: _Module(real) for real in REPLACED}
BUILTINS = vars(builtins) | REPLACED[builtins]


def module_stand_in(name: str) -> Any:
    """What a program gets for the module of this name, or None if it gets the real one."""
    if (package := package_of(name)) in INERT_PACKAGES:
        return DISPLAY if package == "IPython" else INERT
    return MODULES.get(name)


@cache
def all_names_of(name: str) -> object:
    """What `from name import *` takes from a module of an inert package. Only the real one knows its names."""
    with suppress(ImportError):
        return SimpleNamespace(**{key: stand_in_for(value) for key, value in vars(import_module(name)).items()})
    return INERT


def stand_in_for(value: Any) -> Any:
    """What a program gets for a value that the notebook has imported or made. Most values stand for themselves."""
    if inspect.ismodule(value):
        return module_stand_in(value.__name__) or value
    for module, replaced in REPLACED.items():
        for name in replaced:
            if value is vars(module).get(name, INERT):
                return replaced[name]
    if type(value).__name__.endswith("ExitAutocall"):  # IPython's `exit`, which would end the kernel.
        return _exit
    if isinstance(value, io.IOBase) and not isinstance(value, io.StringIO | io.BytesIO):  # A file that is open.
        return INERT
    origins = [value] if inspect.isroutine(value) or inspect.isclass(value) else type(value).__mro__
    is_inert = any(package_of(str(getattr(each, "__module__", ""))) in INERT_PACKAGES for each in origins)
    return INERT if is_inert else value
