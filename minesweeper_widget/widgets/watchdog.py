"""A timeout for messages from the page, which does not count the time in which a cell keeps them waiting."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

LATE_SECONDS = 0.5


class Watchdog:
    """Calls `action` once so many seconds have passed without a `restart`.

    It runs on the event loop that delivers the messages, so it cannot fire while a cell holds them up. Where a host
    delivers them without such a loop, it never fires.
    """

    def __init__(self, seconds: float, action: Callable[[], None]) -> None:
        self._seconds, self._action = seconds, action
        self._timer: asyncio.TimerHandle | None = None

    def restart(self) -> None:
        self.cancel()
        with suppress(RuntimeError):
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(self._seconds, self._fire, loop, loop.time() + self._seconds)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _fire(self, loop: asyncio.AbstractEventLoop, due: float) -> None:
        if loop.time() > due + LATE_SECONDS:  # The kernel was busy, and messages may be waiting.
            self.restart()
        else:
            self._action()
