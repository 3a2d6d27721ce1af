"""A run's own files. A program can read the real ones, but nothing that it does changes them.

What it writes with `open` goes into a temporary folder. Any other library is stopped by an audit hook, which Python
calls before a file is changed or a program is started. That call is then tried on the run's own file, or else gives an
inert value, and the run goes on. This prevents accidents, and is no defence against malice.
"""

import ast
import builtins
import errno
import inspect
import os
import shutil
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from traceback import walk_stack
from typing import IO, Any

from .guard import running_guard
from .interpreter import is_importer
from .stand_ins import INERT, SHIELD, STREAM
from .syntax import rewritten
from .text import FILE

OWN_PREFIX = "minesweeper-run-"
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
OUTSIDE_EVENTS = {
    *("open", "os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.link", "os.symlink", "os.chdir"),
    *("os.chmod", "os.chown", "os.utime", "shutil.rmtree", "tempfile.mkstemp", "tempfile.mkdtemp", "sqlite3.connect"),
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "subprocess.Popen", "webbrowser.open"),
    *("socket.connect", "socket.getaddrinfo", "socket.bind", "socket.sendto", "socket.sendmsg"),
}
READING_EVENTS = {"open", "os.listdir", "os.scandir"}
COMMON_METHODS = {"append", "add", "pop", "popleft", "count", "reveal", "is_revealed", "is_mine", "neighbors"}
_this_thread = threading.local()  # Its `was_refused` tells why a call failed, however a library words the error.


class ReadingLimit:
    """The files and folders that this process may read. Only a process that marks has such a limit."""

    def __init__(self) -> None:
        self._allowed: set[Path] = set()

    def allow_only(self, paths: Iterable[Path]) -> None:
        self._allowed = {Path(os.path.realpath(path)) for path in paths}

    def lift(self) -> None:
        self._allowed = set()

    def check(self, file: object) -> None:
        """Raise the error that the system would, if there is such a file and it may not be read."""
        if self._allowed and isinstance(file, str | bytes | os.PathLike):
            path = Path(os.path.realpath(os.fsdecode(file)))
            if self._allowed.isdisjoint([path, *path.parents]) and path.exists():
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(file))


READING_LIMIT = ReadingLimit()


class OwnFiles:
    """The files that one program has written. A relative path starts from the `folder` of the student's file."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or Path()
        self._root: Path | None = None  # A temporary folder, in which each file lies under its whole real path.

    def open(self, file: Any, mode: str = "r", *rest: Any, **options: Any) -> IO[Any]:
        """The program's `open`."""
        if type(file) is int:
            return STREAM if file <= 2 else os.fdopen(file, mode, *rest, **options)
        path = self._if_written(file) or self._folder / os.fsdecode(file)
        if set(mode) & set("wax+") and not _is_own(path):
            real, path = path, self._own(file)
            if set(mode) & set("ar") and real.is_file():
                READING_LIMIT.check(real)
                shutil.copyfile(real, path)
        READING_LIMIT.check(path)
        return path.open(mode, *rest, **options)

    def shield(self, function: Any) -> Any:
        """What a program calls in place of a function that may be a library's."""
        if getattr(getattr(function, "__code__", None), "co_filename", None) == FILE:
            return function
        if function is builtins.open:
            return self.open
        if inspect.ismethod(function) and isinstance(function.__self__, Path):
            return partial(self._attempt, function.__func__, function.__self__)
        return partial(self._attempt, function)

    def remove(self) -> None:
        if self._root:
            shutil.rmtree(self._root, ignore_errors=True)

    def _attempt(self, function: Callable[..., object], /, *arguments: Any, **keywords: object) -> object:
        """Call a library's function, whose first argument may be a path."""
        first, *rest = arguments or [None]
        if own := self._if_written(first):
            arguments = own, *rest
        try:
            return function(*arguments, **keywords)
        except Exception:
            if not getattr(_this_thread, "was_refused", False):
                raise
            with suppress(Exception):
                return function(self._own(first), *rest, **keywords) if isinstance(first, str | Path) else INERT
            return INERT
        finally:
            _this_thread.was_refused = False

    def _if_written(self, file: object) -> Path | None:
        own = self._in_root(self._root, file) if self._root and isinstance(file, str | os.PathLike) else None
        return own if own and _is_own(own) and os.path.isfile(own) else None  # noqa: PTH113

    def _own(self, file: Any) -> Path:
        """Where the program may write this file."""
        if not self._root or not _is_own(self._root):  # A fork that marks has another temporary folder than its parent.
            self._root = Path(tempfile.mkdtemp(prefix=OWN_PREFIX))
            weakref.finalize(self, shutil.rmtree, self._root, ignore_errors=True)
        path = self._in_root(self._root, file)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _in_root(self, root: Path, file: Any) -> Path:
        path = Path(os.path.abspath(self._folder / os.fsdecode(file)))  # noqa: PTH100
        return path if _is_own(path) else root.joinpath(*path.parts[1:])


def _is_own(path: object) -> bool:
    prefix = f"{tempfile.gettempdir()}{os.sep}{OWN_PREFIX}"
    return isinstance(path, str | Path) and os.path.abspath(path).startswith(prefix)  # noqa: PTH100


@lru_cache(maxsize=256)
def shielded(statement: ast.stmt) -> Any:
    """The statement with each call `f(x)` made `shield(f)(x)`."""

    def shield_call(node: Any) -> Any:
        if isinstance(node, ast.Call) and not _is_called_directly(node.func):
            shield = ast.copy_location(ast.Name(SHIELD, ast.Load()), node.func)
            node.func = ast.copy_location(ast.Call(shield, [node.func], []), node.func)
        return node

    return rewritten(statement, shield_call)


def _is_called_directly(function: ast.expr) -> bool:
    """Builtins such as `super` work only if they are called directly, and a search's commonest calls must be quick."""
    return hasattr(builtins, getattr(function, "id", "")) or getattr(function, "attr", "") in COMMON_METHODS


@cache
def watch_libraries() -> None:
    """Install the audit hook. It can never be removed and slows Python a little, so it waits until it is needed."""
    tempfile.gettempdir()  # The first call writes a file, which the hook would in turn ask it about.
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in OUTSIDE_EVENTS:
        if _reaches_outside(event, arguments) and _is_for_a_program():
            _this_thread.was_refused = True
            raise PermissionError(f"a check lets no code change files or start programs ({event})")
    elif event == "import" and (guard := running_guard()):
        guard.note_import()
    if event in READING_EVENTS:
        READING_LIMIT.check(arguments[0])


def _reaches_outside(event: str, arguments: tuple[Any, ...]) -> bool:
    first = arguments[0]
    if event == "open":
        return bool(arguments[2] & WRITING) and not (isinstance(first, int) or first == os.devnull or _is_own(first))
    if event in ("os.mkdir", "os.remove", "tempfile.mkdtemp", "sqlite3.connect"):
        return not (first == ":memory:" or _is_own(first))
    return True


def _is_for_a_program() -> bool:
    """Whether a program caused the event, in any thread. A library that is being imported may write its caches."""
    for frame, _ in walk_stack(sys._getframe()):
        if is_importer(frame):
            return False
        if SHIELD in frame.f_builtins:
            return True
    guard = running_guard()
    return guard is not None and not guard.has_an_adapter
