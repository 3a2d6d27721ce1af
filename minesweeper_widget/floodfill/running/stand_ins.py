"""While a fill runs, calls that would sleep, wait for ever, write to the notebook or end the process are replaced."""

import builtins
import getpass
import io
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from .outcome import Ending

MAX_PRINTED = 100_000  # Characters.


class Printed(io.TextIOBase):
    """Takes the place of the standard streams."""

    def __init__(self, on_read: Callable[..., NoReturn]) -> None:
        self.pieces: list[str] = []
        self._room = MAX_PRINTED
        vars(self).update(read=on_read, readline=on_read)

    def write(self, text: str) -> int:
        if self._room > 0:
            self.pieces.append(text if len(text) < self._room else f"{text[: self._room]}\n(and more)\n")
            self._room -= len(text)
        return len(text)


class StandIns:
    """Puts them in place for the length of a `with` block. `stop(ending, cause)` ends the run."""

    def __init__(self, stop: Callable[[Ending, str], NoReturn]) -> None:
        self._stop = stop
        self._reads = self._stopping("blocked", "it waits for someone to type, with input()")
        self._exits = self._stopping("exited", "it called exit(), which ends the whole program (a SystemExit)")
        self.printed = Printed(self._reads)
        self.recursion_limit = sys.getrecursionlimit()  # What the fill believes it to be.
        self._threads = threading.active_count()
        self._thread: int | None = threading.get_ident()
        self._by_original: dict[int, object] = {}
        self._originals: list[tuple[object, str, object]] = []
        self._globals: list[tuple[dict[str, Any], str, object, object]] = []

    def __enter__(self) -> None:
        display = sys.modules.get("IPython.display")
        calls: list[tuple[object, str, Callable[..., object]]] = [
            (time, "sleep", _nothing),
            (builtins, "input", self._reads),
            (getpass, "getpass", self._reads),
            (builtins, "breakpoint", self._stopping("blocked", "it waits at a breakpoint()")),
            (builtins, "exit", self._exits),
            (builtins, "quit", self._exits),
            (os, "_exit", self._exits),
            (sys, "setrecursionlimit", lambda limit: setattr(self, "recursion_limit", limit)),
            (queue, "SimpleQueue", queue.Queue),  # It is written in C, so its own `get` cannot be replaced.
            (queue.Queue, "get", self._get),
            (queue.Queue, "put", self._put),
            (queue.Queue, "join", self._join),
            (builtins, "display", print),
            (display, "display", print),
            (display, "clear_output", _nothing),
        ]
        for owner, name, call in calls:
            if original := getattr(owner, name, None):
                self._by_original[id(original)] = stand_in = self._only_for_the_fill(call, original)
                self._replace(owner, name, stand_in)
        for stream in "stdin", "stdout", "stderr":
            self._replace(sys, stream, self.printed)

    def __exit__(self, *_: object) -> None:
        self._thread = None
        for owner, name, original in self._originals:
            setattr(owner, name, original)
        for names, name, original, stand_in in self._globals:
            if names.get(name) is stand_in:
                names[name] = original

    def cover(self, frame: FrameType) -> None:
        """Replace the globals that this code uses too, since `from time import sleep` has kept the real one."""
        for name in frame.f_code.co_names:
            value = frame.f_globals.get(name)
            is_ipythons_exit = type(value).__name__.endswith("ExitAutocall")  # It ends the kernel, and raises nothing.
            if stand_in := self._exits if is_ipythons_exit else self._by_original.get(id(value)):
                self._globals.append((frame.f_globals, name, value, stand_in))
                frame.f_globals[name] = stand_in

    def _replace(self, owner: object, name: str, stand_in: object) -> None:
        self._originals.append((owner, name, getattr(owner, name)))
        setattr(owner, name, stand_in)

    def _only_for_the_fill(self, call: Callable[..., object], original: Callable[..., object]) -> object:
        """Other threads get the real thing, and so does whoever still holds the stand-in after the run."""
        if isinstance(call, type):
            return call

        def stand_in(*arguments: object, **keywords: object) -> object:
            return (call if threading.get_ident() == self._thread else original)(*arguments, **keywords)

        return stand_in

    def _stopping(self, ending: Ending, cause: str) -> Callable[..., NoReturn]:
        return lambda *_, **__: self._stop(ending, cause)

    def _patience(self, hopeless: bool, block: bool, timeout: float | None, cause: str) -> float | None:
        """How long to wait for a queue. Unless the fill has started threads, nobody can end the wait."""
        if not (hopeless and block) or threading.active_count() > self._threads:
            return timeout
        if timeout is None:
            self._stop("blocked", cause)
        return 0

    def _get(self, todo: "queue.Queue[object]", block: bool = True, timeout: float | None = None) -> object:
        cause = "it called get() on an empty queue, which waits for ever"
        return _GET(todo, block, self._patience(todo.empty(), block, timeout, cause))

    def _put(self, todo: "queue.Queue[object]", item: object, block: bool = True, timeout: float | None = None) -> None:
        cause = "it called put() on a full queue, which waits for ever"
        _PUT(todo, item, block, self._patience(todo.full(), block, timeout, cause))

    def _join(self, todo: "queue.Queue[object]") -> None:
        cause = "it called join() on a queue with unfinished tasks, which waits for ever"
        self._patience(todo.unfinished_tasks > 0, True, None, cause)
        _JOIN(todo)


_GET, _PUT, _JOIN = queue.Queue.get, queue.Queue.put, queue.Queue.join


def _nothing(*_: object, **__: object) -> None:
    pass
