"""The cells of one game, and what each move does to them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .cells import Cell, Mask, neighbors, with_ring
from .flood import count_openings, flood
from .labels import (
    COUNTS,
    COVERED,
    DETONATED,
    EMPTY,
    FLAG,
    MINE,
    QUESTION,
    UNOPENED,
    Labels,
    at_the_end,
    is_any,
    mine_map,
    to_codes,
    to_text,
)
from .settings import Rules, Size

Status = Literal["ready", "playing", "won", "lost"]
OVER: tuple[Status, ...] = "won", "lost"
TALLIED = UNOPENED + DETONATED


@dataclass(frozen=True, slots=True)
class Change:
    """Some cells' labels before and after: enough to make the change, or to take it back."""

    places: NDArray[np.intp]  # row * cols + col
    before: str
    after: str
    flooded_from: Cell | None = None


class Board:
    """Moves return the changes that they made, and none if they did nothing."""

    def __init__(self, size: Size, layout: Mask | None = None, labels: Labels | None = None) -> None:
        self.size = size
        self.labels = np.full((size.rows, size.cols), ord(COVERED), np.uint8) if labels is None else labels.copy()
        # Kept up as cells change, so that no move has to read the whole board.
        self._tally = {label: int(np.count_nonzero(self.labels == ord(label))) for label in TALLIED}
        self.lay(layout)

    def lay(self, layout: Mask | None) -> None:
        """Put these mines under the cells, or with None take the mines up."""
        self.layout = layout
        self.beneath = mine_map(np.zeros(self.labels.shape, np.bool_) if layout is None else layout)

    @property
    def flags(self) -> int:
        return self._tally[FLAG]

    @property
    def opened(self) -> int:
        """How many safe cells are open."""
        return self.size.cells - sum(self._tally.values())

    @property
    def status(self) -> Status:
        if self._tally[DETONATED]:
            return "lost"
        if self.opened == self.size.cells - self.size.mines:
            return "won"
        return "playing" if self.opened else "ready"

    @property
    def over(self) -> bool:
        return self.status in OVER

    def label(self, cell: Cell) -> str:
        return chr(self.labels[cell])

    def shown(self) -> Labels:
        """What the player sees."""
        return at_the_end(self.labels, self.layout) if self.over and self.layout is not None else self.labels

    def bbbv(self) -> int:
        """One reveal for each opening, and one for each number that no opening takes in."""
        empty = self.beneath == ord(EMPTY)
        apart = ~with_ring(empty) & (self.beneath != ord(MINE))
        return count_openings(empty) + int(np.count_nonzero(apart))

    def can_reveal(self, cell: Cell) -> bool:
        return self.label(cell) in (COVERED, QUESTION)

    def reveal(self, cell: Cell, rules: Rules) -> list[Change]:
        if not self.can_reveal(cell):
            return []
        found = chr(self.beneath[cell])
        if found == EMPTY:
            return [self._flood(cell, rules)]
        return [self._relabel(cell, DETONATED if found == MINE else found)]

    def flag(self, cell: Cell, rules: Rules) -> list[Change]:
        cycle = {COVERED: FLAG, FLAG: QUESTION if rules.question_marks else COVERED, QUESTION: COVERED}
        label = self.label(cell)
        return [self._relabel(cell, cycle[label])] if label in cycle else []

    def chord(self, cell: Cell, rules: Rules) -> list[Change]:
        around = neighbors(cell, self.size.rows, self.size.cols)
        unflagged = [neighbor for neighbor in around if self.label(neighbor) != FLAG]
        if self.label(cell) != COUNTS[len(around) - len(unflagged)]:
            return []
        return [change for neighbor in unflagged for change in self.reveal(neighbor, rules)]

    def apply(self, change: Change) -> Change:
        self._write(change.places, change.before, change.after)
        return change

    def revert(self, change: Change) -> None:
        self._write(change.places, change.after, change.before)

    def _write(self, places: NDArray[np.intp], old: str, new: str) -> None:
        self.labels.put(places, to_codes(new))
        for label in TALLIED:
            self._tally[label] += new.count(label) - old.count(label)

    def _relabel(self, cell: Cell, label: str) -> Change:
        row, col = cell
        return self.apply(Change(np.array([row * self.size.cols + col]), self.label(cell), label))

    def _flood(self, start: Cell, rules: Rules) -> Change:
        gives_way = UNOPENED if rules.flood_clears_flags else COVERED + QUESTION

        def passable(row: int) -> Mask:
            return is_any(self.beneath[row], EMPTY) & is_any(self.labels[row], gives_way)

        band, reached = flood(start, self.size.rows, passable)
        opens = reached & is_any(self.labels[band], gives_way)
        places = np.flatnonzero(opens) + band.start * self.size.cols
        return self.apply(Change(places, to_text(self.labels[band][opens]), to_text(self.beneath[band][opens]), start))
