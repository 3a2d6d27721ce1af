"""The cells of one game, and what each move does to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .flood import count_openings, flood
from .grid import Cell, Mask, neighbors, with_ring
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
from .moves import Kind, Refusal
from .settings import Rules, Size

Status = Literal["ready", "playing", "won", "lost"]
OVER: tuple[Status, ...] = "won", "lost"


def flag_cycle(rules: Rules) -> dict[str, str]:
    """What a flag move turns each label into."""
    return {COVERED: FLAG, FLAG: QUESTION if rules.question_marks else COVERED, QUESTION: COVERED}


@dataclass(frozen=True, slots=True)
class Change:
    """Some cells' labels before and after: enough to make the change, or to take it back."""

    places: NDArray[np.intp] | Sequence[int]  # row * cols + col
    before: str
    after: str
    flooded_from: Cell | None = None

    def reversed(self) -> "Change":
        return Change(self.places, self.after, self.before)


class Minefield:
    """A grid of labels over a layout of mines. A move returns the changes that it made, if any."""

    def __init__(self, size: Size, layout: Mask | None = None, labels: Labels | None = None) -> None:
        self.size = size
        # One piece of memory: Python is quickest with a bytearray for one cell, and NumPy with a grid for many.
        self.codes = bytearray(COVERED.encode() * size.cells if labels is None else labels.tobytes())
        self.labels = np.frombuffer(self.codes, np.uint8).reshape(size.rows, size.cols)
        self.journal: list[Change] = []  # The changes since someone last emptied it.
        self.recount()
        self.lay(layout)

    def recount(self) -> None:
        """Moves keep these counts up as they go, so that none has to read the whole board."""
        self.flags = int(np.count_nonzero(self.labels == ord(FLAG)))
        self.detonated = int(np.count_nonzero(self.labels == ord(DETONATED)))
        self.opened = int(np.count_nonzero(~is_any(self.labels, UNOPENED))) - self.detonated  # Safe cells only.

    def lay(self, layout: Mask | None) -> None:
        """Put these mines under the cells, or with None take the mines up."""
        self.layout = layout
        self.contents = mine_map(np.zeros(self.labels.shape, np.bool_) if layout is None else layout)

    @property
    def status(self) -> Status:
        if self.detonated:
            return "lost"
        if self.opened == self.size.cells - self.size.mines:
            return "won"
        return "playing" if self.opened else "ready"

    @property
    def over(self) -> bool:
        return self.status in OVER

    def label(self, cell: Cell) -> str:
        return chr(self.codes[cell[0] * self.size.cols + cell[1]])

    def shown(self) -> Labels:
        """What the player sees."""
        return at_the_end(self.labels, self.layout) if self.over and self.layout is not None else self.labels

    def bbbv(self) -> int:
        """One reveal for each opening, and one for each number that no opening takes in."""
        empty = self.contents == ord(EMPTY)
        apart = ~with_ring(empty) & (self.contents != ord(MINE))
        return count_openings(empty) + int(np.count_nonzero(apart))

    def can_reveal(self, cell: Cell) -> bool:
        return self.label(cell) in (COVERED, QUESTION)

    def play(self, kind: Kind, cell: Cell, rules: Rules) -> list[Change]:
        if kind == "flag":
            return self.flag(cell, rules)
        return self.reveal(cell, rules) if kind == "reveal" else self.chord(cell, rules)

    def refusal(self, kind: Kind, cell: Cell) -> Refusal:
        """Why a move did nothing."""
        if kind != "chord":
            return "flagged" if self.label(cell) == FLAG else "open"
        if self.label(cell) in UNOPENED:
            return "covered"
        return "flags-differ" if self.revealed_by(kind, cell) else "nothing-around"

    def revealed_by(self, kind: Kind, cell: Cell) -> tuple[Cell, ...]:
        """The cells that a move asks to open."""
        if kind == "chord":
            return tuple(filter(self.can_reveal, neighbors(cell, self.size.rows, self.size.cols)))
        return (cell,) if kind == "reveal" else ()

    def reveal(self, cell: Cell, rules: Rules) -> list[Change]:
        if not self.can_reveal(cell):
            return []
        found = chr(self.contents[cell])
        if found == EMPTY:
            return [self._flood(cell, rules)]
        return [self.relabel(cell, DETONATED if found == MINE else found)]

    def flag(self, cell: Cell, rules: Rules) -> list[Change]:
        cycle, label = flag_cycle(rules), self.label(cell)
        return [self.relabel(cell, cycle[label])] if label in cycle else []

    def chord(self, cell: Cell, rules: Rules) -> list[Change]:
        around = neighbors(cell, self.size.rows, self.size.cols)
        unflagged = [neighbor for neighbor in around if self.label(neighbor) != FLAG]
        if self.label(cell) != COUNTS[len(around) - len(unflagged)]:
            return []
        return [change for neighbor in unflagged for change in self.reveal(neighbor, rules)]

    def relabel(self, cell: Cell, label: str) -> Change:
        place = cell[0] * self.size.cols + cell[1]
        return self.apply(Change((place,), chr(self.codes[place]), label))

    def apply(self, change: Change) -> Change:
        self.journal.append(change)
        old, new = change.before, change.after
        if len(new) == 1:
            self.codes[change.places[0]] = ord(new)
        else:
            self.labels.put(change.places, to_codes(new))
        flags, detonated = new.count(FLAG) - old.count(FLAG), new.count(DETONATED) - old.count(DETONATED)
        covers = new.count(COVERED) - old.count(COVERED) + new.count(QUESTION) - old.count(QUESTION)
        self.flags += flags
        self.detonated += detonated
        self.opened -= covers + flags + detonated
        return change

    def _flood(self, start: Cell, rules: Rules) -> Change:
        gives_way = UNOPENED if rules.flood_clears_flags else COVERED + QUESTION

        def passable(row: int) -> Mask:
            return is_any(self.contents[row], EMPTY) & is_any(self.labels[row], gives_way)

        band, reached = flood(start, self.size.rows, passable)
        opens = reached & is_any(self.labels[band], gives_way)
        places = np.flatnonzero(opens) + band.start * self.size.cols
        return self.apply(Change(places, to_text(self.labels[band][opens]), to_text(self.contents[band][opens]), start))
