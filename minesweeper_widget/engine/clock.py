"""The game's clock."""

from time import monotonic

from .board import Status


class Clock:
    def __init__(self, elapsed: float = 0.0) -> None:
        # One tuple, so that a reader on another thread never sees half of an update.
        self._state: tuple[float, float | None] = (elapsed, None)

    @property
    def elapsed(self) -> float:
        banked, running_since = self._state
        return banked if running_since is None else banked + monotonic() - running_since

    def follow(self, status: Status) -> None:
        """Stand at zero while the game is ready, run while it is being played, and stop at its end."""
        self._state = (0.0 if status == "ready" else self.elapsed, monotonic() if status == "playing" else None)
