"""Whether a game can enter the best times, and who keeps it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


def _nobody(game: object) -> None:
    """Nobody keeps a game until a move is made in it by hand."""


@dataclass
class Standing:
    seed_chosen: bool  # Someone gave this game's seed, or one that it follows from, so the board can be learnt.
    counts: bool = False  # Every move was made by hand, on mines that nobody chose or saw, and no result is entered.
    rank: int | None = None  # Its place among the best times, if its win took one.
    keep: Callable[[Any], None] = _nobody  # Called with the game after each change, and before the watchers.
    set_aside: "Standing | None" = None  # That of the game before a restart, which has the same mines.
