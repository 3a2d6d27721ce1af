"""Telling others that a game has changed."""

from collections.abc import Callable

from ..engine.errors import quoted

Watcher = Callable[[], object]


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
        errors: list[BaseException] = []
        for key, watcher in self._watchers.copy().items():
            try:
                if key in self._watchers:  # An earlier watcher may have ended this watch.
                    watcher()
            except BaseException as error:
                errors.append(error)
        if errors:
            interrupts = [error for error in errors if not isinstance(error, Exception)]
            raise (interrupts or errors)[0]
