"""Pieces of the solver's sentences."""

from collections.abc import Sequence

from ..engine.cells import Cell
from ..engine.sentence import Sentence

MAX_NAMED = 4  # A sentence names this many things, and counts the rest.


def listed(things: Sequence[str | Cell | Sentence]) -> Sentence:
    """For example "a, b and c", or "a, b, c, d and 7 more"."""
    if len(things) > MAX_NAMED + 1:
        things = [*things[:MAX_NAMED], f"{len(things) - MAX_NAMED} more"]
    pieces = [things[0]]
    for thing in things[1:-1]:
        pieces += [", ", thing]
    if len(things) > 1:
        pieces += [" and ", things[-1]]
    return Sentence.of(*pieces)


def percent(chance: float) -> str:
    """A chance in words. Only what is certain reads as 0% or 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}"
