"""Telling others what has happened to a game."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from threading import local
from typing import Literal, get_args

from ..errors import quoted

# A "click" is a move by hand, and a "move" is one by code.
ChangeEvent = Literal["click", "move", "undo", "redo", "restart", "pause", "resume", "rules"]
# These two leave the board as it is. After an "exposure" someone may have seen the mines, in a save for example.
Event = ChangeEvent | Literal["help", "exposure"]
Listener = Callable[[Event], object]
Callback = Callable[[], object]

CHANGES = frozenset(get_args(ChangeEvent))
MOST_NESTED = 3
_HELD_BACK: ContextVar[list[Callback] | None] = ContextVar("held_back", default=None)


class Listeners(list[Listener]):
    """All who listen to one game."""

    def add(self, listener: Listener) -> Callable[[], None]:
        """Returns a function that takes the listener off again."""
        self.append(listener)

        def stop() -> None:
            with suppress(ValueError):  # It was taken off before.
                self.remove(listener)

        return stop

    def tell(self, event: Event) -> None:
        if self:
            _call_all([partial(listener, event) for listener in self])


class Watcher(local):
    """The listener behind `Game.watch`, which calls a user's function after each change.

    A function that makes a move is called again from inside itself. A bot would overflow the stack that way, so past
    a few calls the next ones wait until the innermost has returned. Each thread has its own counts.
    """

    def __init__(self, function: Callback, listeners: Listeners) -> None:
        if not callable(function):
            raise TypeError(f"a watcher must be a function that takes no arguments, not {quoted(function)}")
        self._function, self._listeners, self._nested, self._owed = function, listeners, 0, 0

    def __call__(self, event: Event) -> None:
        if event in CHANGES:
            call_or_hold(self._call)

    def _call(self) -> None:
        self._owed += 1
        if self._nested == MOST_NESTED:
            return
        self._nested += 1
        try:
            while self._owed and self in self._listeners:  # Any watcher may end any watch.
                self._owed -= 1
                self._function()
        finally:
            self._nested, self._owed = self._nested - 1, 0


@contextmanager
def held_back() -> Iterator[None]:
    """Keep the user's callbacks on this thread for the end, so that a click can show before a bot answers it."""
    held: list[Callback] = []
    token = _HELD_BACK.set(held)
    try:
        yield
    finally:
        _HELD_BACK.reset(token)
        _call_all(partial(call_or_hold, callback) for callback in held)


def call_or_hold(callback: Callback) -> None:
    """Call it now, or inside `held_back` at the end."""
    if (held := _HELD_BACK.get()) is None:
        callback()
    else:
        held.append(callback)


def _call_all(callbacks: Iterable[Callback]) -> None:
    """Call them all, whatever they raise, and then raise the first error again."""
    errors: list[BaseException] = []
    for callback in callbacks:
        try:
            callback()
        except BaseException as error:
            errors.append(error)
    if errors:  # An interrupt goes before any error, or the key that asks to stop would go unheard.
        raise next((error for error in errors if not isinstance(error, Exception)), errors[0])
