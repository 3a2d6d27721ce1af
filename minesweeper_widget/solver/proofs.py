"""Why a cell is safe, in a sentence that names the numbers it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ..engine.cells import Cell, neighbors
from ..engine.labels import Labels
from .position import Clue, Position
from .regions import by_cell, split, tally
from .work import TooMuchWorkError, Work

MAX_NAMED = 4  # A sentence names this many numbers, and counts the rest.
MAX_CLUES = 20_000  # On a huge board, only so many numbers are searched for a proof.


@dataclass(frozen=True)
class Hint:
    cell: Cell
    probability: float  # Of a mine under the cell.
    reason: str
    numbers: tuple[Cell, ...] = ()  # The open cells that the reason rests on.
    exact: bool = True  # False where the probability is an estimate.


class Prover:
    """It marks only mines, as a player flags them, so that each proof stands on what the view shows."""

    def __init__(self, labels: Labels, mines: int) -> None:
        self.position = position = Position(labels, mines)
        self.full = position.live & (position.needs == position.room)
        self.shown_by: dict[int, list[int]] = {}  # The numbers behind each mine that takes more than one to find.
        position.mark(position.forced_mines())

    def simple_proof(self) -> Hint | None:
        """A proof that a person would find: from one number, from two, or from the mine count."""
        position, searched = self.position, 0
        while searched < MAX_CLUES:
            if (satisfied := position.satisfied()).any():
                return self._by_one_number(int(np.where(satisfied, position.counts, 9).argmin()))
            clues, mined = position.clues(limit=MAX_CLUES), np.zeros_like(position.mined)
            for clue, other in _telling_pairs(clues):
                if clue.cells - other.cells:
                    return self._by_two_numbers(clue, other)
                for place in other.cells - clue.cells:
                    mined.flat[place] = True
                    self.shown_by.setdefault(place, [clue.place, other.place, *self._behind(clue.place, other.place)])
            if not mined.any():
                return self._by_mine_count(clues)
            position.mark(mined)
            searched += len(clues)
        return None

    def by_all_layouts(self, safe: Sequence[Cell]) -> Hint:
        """For one of these cells, which counting has shown to be safe."""
        position, work = self.position, Work()
        places = [position.place(cell) for cell in safe]
        clues = position.clues(limit=MAX_CLUES)
        place, fits = places[0], [f"the mine count of {position.mines}"]
        with suppress(TooMuchWorkError):
            if cleared := _cleared_by(clues, work):  # The numbers are enough, so keep only those that it takes.
                place, fits = min(cleared), []
                clues = next(list(region) for region in split(clues) if any(place in clue.cells for clue in region))
                for spare in sorted(clues, key=lambda clue: -self._distance(clue.place, place)):
                    if place in _cleared_by(rest := [clue for clue in clues if clue is not spare], work):
                        clues = rest
        numbers = sorted((clue.place for clue in clues), key=lambda number: self._distance(number, place))
        numbers = list(dict.fromkeys(numbers + self._behind(*numbers)))
        fits += [position.name(number) for number in numbers]
        return self._safe(place, f"it is clear in all layouts that fit {_listed(fits)}", numbers)

    def _by_one_number(self, number: int) -> Hint:
        position = self.position
        has = f"already has its {self._known_mines(number)}" if position.counts.flat[number] else "touches no mine"
        place = min(position.unknown_around([number])[0])
        return self._safe(place, f"{position.name(number)} {has}", [number, *self._behind(number)])

    def _by_two_numbers(self, clue: Clue, other: Clue) -> Hint:
        pair, known = (clue.place, other.place), self._mines_around(clue.place, other.place)
        mines = f"{clue.mines}{' more' if known else ''} {'mine' if clue.mines == 1 else 'mines'}"
        because = (
            f"{self.position.name(other.place)} must have {mines} in the cells that it shares with "
            f"{self.position.name(clue.place)}, which needs no more than that"
        )
        if known:
            because += f", given the {self._known_mines(*pair)}"
        return self._safe(min(clue.cells - other.cells), because, [*pair, *self._behind(*pair)])

    def _by_mine_count(self, clues: list[Clue]) -> Hint | None:
        """Where numbers that share no cells need all the mines that are left, every other cell is safe."""
        position = self.position
        apart, others = [], position.unknown.copy()
        for clue in sorted(clues, key=lambda clue: (-clue.mines, len(clue.cells))):
            if others.take(list(clue.cells)).all():
                apart.append(clue)
                others.put(list(clue.cells), False)
        if sum(clue.mines for clue in apart) != position.mines_left or not others.any():
            return None
        numbers = [clue.place for clue in apart]
        because = f"the mine count is {position.mines}"
        if known := position.mines - position.mines_left:
            because += f", the numbers already place {known}" if apart else ", and the numbers already place that many"
        if apart:
            names = _listed([position.name(place) for place in numbers])
            because += f", and {names} must have {'the rest' if known else 'that many'} elsewhere"
        return self._safe(int(others.argmax()), because, numbers)

    def _safe(self, place: int, because: str, numbers: Iterable[int]) -> Hint:
        cell = self.position.cell(place)
        return Hint(cell, 0.0, f"{cell} is safe: {because}.", tuple(map(self.position.cell, dict.fromkeys(numbers))))

    def _known_mines(self, *numbers: int) -> str:
        mines, behind = self._mines_around(*numbers), self._behind(*numbers)
        where = _listed([str(self.position.cell(mine)) for mine in mines])
        proof = f", proved by {_listed([self.position.name(place) for place in behind])}" if behind else ""
        return f"{'mine' if len(mines) == 1 else 'mines'} at {where}{proof}"

    def _behind(self, *numbers: int) -> list[int]:
        """The numbers that prove the mines already known around these numbers."""
        behind = []
        for mine in self._mines_around(*numbers):
            behind += self.shown_by.get(mine) or [place for place in self._around(mine) if self.full.flat[place]][:1]
        return list(dict.fromkeys(behind))

    def _mines_around(self, *numbers: int) -> list[int]:
        around = {place for number in numbers for place in self._around(number)}
        return sorted(place for place in around if self.position.mined.flat[place])

    def _around(self, place: int) -> list[int]:
        position = self.position
        return list(map(position.place, neighbors(position.cell(place), position.rows, position.cols)))

    def _distance(self, one: int, other: int) -> int:
        return max(abs(a - b) for a, b in zip(self.position.cell(one), self.position.cell(other), strict=True))


def _telling_pairs(clues: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """Pairs in which the second, even with a mine on each cell of its own, needs all the first one's mines."""
    touching = by_cell(clues)
    for clue in clues:
        for other in sorted({other for cell in clue.cells for other in touching[cell]}):
            if other.mines - len(other.cells - clue.cells) == clue.mines:
                yield clue, other


def _cleared_by(clues: list[Clue], work: Work) -> set[int]:
    """The cells that are safe in every layout that fits these clues."""
    tallies = filter(None, (tally(region, work) for region in split(clues)))
    return {cell for counted in tallies for cells, mined in counted.boxes if not any(mined) for cell in cells}


def _listed(words: Sequence[str]) -> str:
    if len(words) > MAX_NAMED + 1:
        words = [*words[:MAX_NAMED], f"{len(words) - MAX_NAMED} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
