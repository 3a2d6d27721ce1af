"""Telling others that a game has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..engine.errors import quoted

Watcher = Callable[[], object]
_HELD_BACK: ContextVar[list["Watchers"] | None] = ContextVar("held_back", default=None)


class Watchers:
    def __init__(self) -> None:
        self._watchers: dict[object, Watcher] = {}  # Each watch has its own key, since one function may watch twice.

    def add(self, watcher: Watcher) -> Callable[[], None]:
        if not callable(watcher):
            raise TypeError(f"a watcher must be a function that takes no arguments, not {quoted(watcher)}")
        key = object()
        self._watchers[key] = watcher

        def stop() -> None:
            self._watchers.pop(key, None)

        return stop

    def tell(self) -> None:
        """Call them all, whatever they raise, and then raise the first error again."""
        if not self._watchers:
            return
        if (held := _HELD_BACK.get()) is not None:
            held.append(self)
            return
        errors: list[BaseException] = []
        for key, watcher in self._watchers.copy().items():
            try:
                if key in self._watchers:  # An earlier watcher may have ended this watch.
                    watcher()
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
