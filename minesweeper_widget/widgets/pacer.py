"""A limit on how often snapshots are sent, since Jupyter's server drops output past 1,000 messages a second."""

from collections.abc import Callable
from threading import Timer
from time import monotonic

from IPython.core.getipython import get_ipython

from ..session.protocol import LOCK

BURST_SECONDS = 0.5  # How far sending may run ahead of its pace.


class Pacer:
    """Calls `send` at once while requests are few. In a burst it calls now and then, and always after the last.

    A send that is held back goes out when its time comes or when the cell ends, whichever is first: Colab may not
    show what a thread sends after that.
    """

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._shell = get_ipython()
        self._free_at = 0.0
        self._timer: Timer | None = None

    def request(self, pause: float) -> None:
        """Ask for a send. `pause` is the time in seconds that it should keep others waiting, on average."""
        with LOCK:
            if self._timer:
                return
            now = monotonic()
            wait = self._free_at - now - BURST_SECONDS
            self._free_at = max(self._free_at, now) + pause
            if wait <= 0 or not self._hold_back(wait):
                self._send()

    def cancel(self) -> None:
        """Drop the send that is held back, if there is one."""
        with LOCK:
            if not self._timer:
                return
            self._timer.cancel()
            self._timer = None
            if self._shell:
                self._shell.events.unregister("post_execute", self._flush)

    def _hold_back(self, seconds: float) -> bool:
        timer = Timer(seconds, self._flush)
        timer.daemon = True
        try:
            timer.start()
        except RuntimeError:  # Pyodide has no threads, and no server to protect either.
            return False
        self._timer = timer
        if self._shell:
            self._shell.events.register("post_execute", self._flush)
        return True

    def _flush(self) -> None:
        with LOCK:
            if not self._timer:
                return
            try:
                self._send()
            finally:
                self.cancel()  # Only now, or the cell could end without waiting for a send that is under way.
