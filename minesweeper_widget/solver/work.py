"""Counting layouts can blow up, so it runs on a budget: of work and not of time, so that results repeat."""

from ..engine.errors import MinesweeperError

MAX_WORK = 2_000_000  # In steps of about a microsecond each.


class TooMuchWorkError(MinesweeperError):
    pass


class Work:
    def __init__(self, limit: int = MAX_WORK) -> None:
        self.limit, self.spent = limit, 0

    def spend(self, steps: int) -> None:
        """Call it before doing the steps. Steps that are refused cost nothing."""
        if self.spent + steps > self.limit:
            raise TooMuchWorkError(
                f"this position has too many layouts to count exactly within the limit of {self.limit:,} steps of work"
            )
        self.spent += steps
