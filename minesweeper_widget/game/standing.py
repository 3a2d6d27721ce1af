"""Whether a game can enter the best times."""

from collections.abc import Callable
from dataclasses import dataclass


def _nobody() -> None:
    """Nobody keeps a game until a move is made in it by hand."""


@dataclass
class Standing:
    seed_chosen: bool  # Someone gave this game's seed, or one that it follows from, so the board can be learnt.
    counts: bool = False  # Every move so far was made by hand, on mines that nobody chose or saw, and none ended it.
    rank: int | None = None  # Its place among the best times, if its win took one.
    on_change: Callable[[], None] = _nobody  # Called after each change, and before the watchers.

    def disqualify(self) -> None:
        if self.counts:
            self.counts = False
            self.on_change()
