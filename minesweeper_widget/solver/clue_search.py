"""Searching the clues for the few that prove a cell safe."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from .position import Clue
from .regions import by_cell, split, tally
from .work import TooMuchWorkError, Work


def fewest_clues(clues: list[Clue], distance: Callable[[int, int], int]) -> tuple[int, list[Clue]] | None:
    """A cell that the clues clear without the mine count, and only those that it takes. The farthest go first."""
    work, found = Work(), None
    with suppress(TooMuchWorkError):
        if cleared := _cleared_by(clues, work):
            place = min(cleared)
            needed = next(list(region) for region in split(clues) if any(place in clue.cells for clue in region))
            found = place, needed
            for spare in sorted(needed, key=lambda clue: -distance(clue.place, place)):
                if place in _cleared_by([clue for clue in needed if clue is not spare], work):
                    needed.remove(spare)
    return found


def telling_pairs(clues: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """Pairs in which the second, even with a mine on each cell of its own, needs all the first one's mines."""
    touching = by_cell(clues)
    for clue in clues:
        for other in sorted({other for cell in clue.cells for other in touching[cell]}):
            if other.mines - len(other.cells - clue.cells) == clue.mines:
                yield clue, other


def _cleared_by(clues: list[Clue], work: Work) -> set[int]:
    """The cells that are safe in every layout that fits these clues."""
    tallies = filter(None, (tally(region, work) for region in split(clues)))
    return {cell for region in tallies for cells, mined in region.boxes if not any(mined) for cell in cells}
