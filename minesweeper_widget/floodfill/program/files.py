"""A run's own files. A program can read the real ones, but nothing that it does changes them.

What it writes with `open` or a `Path` stays in memory, and it can read that back. Any other library is stopped by an
audit hook, which Python calls before a file is changed or a program is started. The call that got so far then gives an
inert value, and the run goes on. This prevents accidents, and is no defence against malice.
"""

import ast
import builtins
import io
import os
import sys
import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path, PosixPath, WindowsPath
from traceback import walk_stack
from typing import IO, Any

from .guard import running_guard
from .stand_ins import INERT, STREAM
from .syntax import rewritten
from .text import FILE

SHIELD = "<shield>"  # The name of `OwnFiles.shield` among a program's builtins. No student can write it.
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
OUTSIDE_EVENTS = {
    *("open", "os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.link", "os.symlink", "os.chdir"),
    *("os.chmod", "os.chown", "os.utime", "shutil.rmtree", "tempfile.mkstemp", "tempfile.mkdtemp", "sqlite3.connect"),
    *("os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "subprocess.Popen", "webbrowser.open"),
    *("socket.connect", "socket.getaddrinfo"),
}
COMMON_METHODS = {"append", "add", "pop", "popleft", "count", "reveal", "is_revealed", "is_mine", "neighbors"}
_this_thread = threading.local()  # Its `was_refused` tells why a call failed, however a library words the error.


class _OwnFile(io.BytesIO):
    name = ""

    def close(self) -> None:
        """It stays open, since the program may open it again."""


class OwnFiles:
    """The files that one program has written. A relative path starts from the `folder` of the student's file."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._written: dict[Path, _OwnFile] = {}

    def open(self, file: Any, mode: str = "r", buffering: int = -1, *rest: Any, **options: Any) -> IO[Any]:
        """The program's `open`."""
        if file in (0, 1, 2):
            return STREAM
        path = Path(self._folder or "", os.fsdecode(file)).absolute()
        if path not in self._written:
            if not set(mode) & set("wax+"):
                return path.open(mode, buffering, *rest, **options)
            self._written[path] = _OwnFile(path.read_bytes() if set(mode) & set("ar") and path.is_file() else b"")
        own = self._written[path]
        own.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
        if "w" in mode:
            own.truncate()
        options["write_through"] = True  # So that a file which is never closed has all that was written.
        return own if "b" in mode else io.TextIOWrapper(own, *rest, **options)

    def shield(self, function: Any) -> Any:
        """What a program calls in place of a function that may be a library's."""
        if getattr(getattr(function, "__code__", None), "co_filename", None) == FILE:
            return function
        if function is builtins.open:
            return self.open
        path = getattr(function, "__self__", None)
        if type(path) in (PosixPath, WindowsPath) and function.__name__.startswith(("open", "read_", "write_")):
            return getattr(self._own_path(path), function.__name__)
        return partial(_attempt, function)

    def _own_path(self, path: Any) -> Any:
        """The path, with this `open`. Its methods that read and write all go through that."""
        own: Any = type("Path", (type(path),), {"open": partial(self.open, path)})
        return own(path)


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


def _attempt(function: Callable[..., object], /, *arguments: object, **keywords: object) -> object:
    """Call a library's function. If the audit hook refused it, return an inert value in place of the error."""
    try:
        return function(*arguments, **keywords)
    except Exception:
        if getattr(_this_thread, "was_refused", False):
            return INERT
        raise
    finally:
        _this_thread.was_refused = False


@cache
def watch_libraries() -> None:
    """Install the audit hook. It can never be removed and slows Python a little, so it waits until it is needed."""
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in OUTSIDE_EVENTS:
        if _reaches_outside(event, arguments) and _is_for_a_program():
            _this_thread.was_refused = True
            raise PermissionError(f"a check lets no code change files or start programs ({event})")
    elif event == "import" and (guard := running_guard()):
        guard.note_import()


def _reaches_outside(event: str, arguments: tuple[Any, ...]) -> bool:
    if event == "open":
        path, _, flags = arguments
        return bool(flags & WRITING) and not isinstance(path, int) and path != os.devnull
    return (event, *arguments[:1]) != ("sqlite3.connect", ":memory:")


def _is_for_a_program() -> bool:
    """Whether a program caused the event, in any thread. A library that is being imported may write its caches."""
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return False
        if SHIELD in frame.f_builtins:
            return True
    return running_guard() is not None
