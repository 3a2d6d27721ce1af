"""Telling others that a game has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from threading import local

from ..engine.errors import quoted

Watcher = Callable[[], object]
_HELD_BACK: ContextVar[list["Watchers"] | None] = ContextVar("held_back", default=None)
MOST_NESTED = 3


class _Watch(local):
    """A watcher that makes a move is called again from inside itself. A bot would overflow the stack that way, so past
    a few calls the next ones wait until the innermost has returned. Each thread has its own counts.
    """

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._nested, self._owed = watcher, 0, 0

    def call(self, is_on: Callable[[], bool]) -> None:
        self._owed += 1
        if self._nested == MOST_NESTED:
            return
        self._nested += 1
        try:
            while self._owed and is_on():
                self._owed -= 1
                self._watcher()
        finally:
            self._nested, self._owed = self._nested - 1, 0


class Watchers:
    def __init__(self) -> None:
        self._watches: list[_Watch] = []

    def add(self, watcher: Watcher) -> Callable[[], None]:
        if not callable(watcher):
            raise TypeError(f"a watcher must be a function that takes no arguments, not {quoted(watcher)}")
        self._watches.append(watch := _Watch(watcher))

        def stop() -> None:
            with suppress(ValueError):  # It was ended before.
                self._watches.remove(watch)

        return stop

    def tell(self) -> None:
        """Call them all, whatever they raise, and then raise the first error again."""
        if not self._watches:
            return
        if (held := _HELD_BACK.get()) is not None:
            held.append(self)
            return
        errors: list[BaseException] = []
        for watch in tuple(self._watches):
            try:
                watch.call(partial(self._watches.__contains__, watch))  # Any watcher may end any watch.
            except BaseException as error:
                errors.append(error)
        _raise_the_first(errors)


@contextmanager
def held_back() -> Iterator[None]:
    """Tell the watchers of this thread's changes only at the end, so that a click can show before a bot answers it."""
    held: list[Watchers] = []
    token = _HELD_BACK.set(held)
    try:
        yield
    finally:
        _HELD_BACK.reset(token)
        errors: list[BaseException] = []
        for watchers in held:
            try:
                watchers.tell()
            except Exception as error:
                errors.append(error)
        _raise_the_first(errors)


def _raise_the_first(errors: list[BaseException]) -> None:
    """An interrupt goes before any error, or the key that asks to stop would go unheard."""
    if errors:
        interrupts = [error for error in errors if not isinstance(error, Exception)]
        raise (interrupts or errors)[0]
