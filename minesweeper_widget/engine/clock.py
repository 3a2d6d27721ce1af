"""The game's clock."""

from time import monotonic
from typing import NamedTuple


class Clock(NamedTuple):
    """It never changes: starting or stopping gives another one, so no reader sees half of an update."""

    banked: float = 0.0
    running_since: float | None = None

    @property
    def running(self) -> bool:
        return self.running_since is not None

    @property
    def elapsed(self) -> float:
        return self.banked if self.running_since is None else self.banked + (monotonic() - self.running_since)

    def started(self) -> "Clock":
        return self if self.running else Clock(self.banked, monotonic())

    def stopped(self) -> "Clock":
        return Clock(self.elapsed)
