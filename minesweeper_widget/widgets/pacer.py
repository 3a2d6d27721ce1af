"""Jupyter's server drops output past 1,000 messages a second, so a loop of moves must not send them all."""

from collections.abc import Callable
from threading import Timer
from time import monotonic

from .base import LOCK

BURST_SECONDS = 0.5  # How far sending may run ahead of its pace.


class Pacer:
    """Sends at once while requests are few. In a burst it sends now and then, and always once after the last."""

    def __init__(self, send: Callable[[], None]) -> None:
        self._send = send
        self._free_at = 0.0
        self._timer: Timer | None = None

    def request(self, pause: float) -> None:
        """`pause` is the time that this send should keep others waiting, on average."""
        with LOCK:
            if self._timer:
                return
            now = monotonic()
            wait = self._free_at - now - BURST_SECONDS
            self._free_at = max(self._free_at, now) + pause
            if wait <= 0 or not self._send_after(wait):
                self._send()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _send_after(self, wait: float) -> bool:
        timer = Timer(wait, self._on_time)
        timer.daemon = True
        try:
            timer.start()
        except RuntimeError:  # Pyodide has no threads, and no server to protect either.
            return False
        self._timer = timer
        return True

    def _on_time(self) -> None:
        with LOCK:
            self._timer = None
            self._send()
