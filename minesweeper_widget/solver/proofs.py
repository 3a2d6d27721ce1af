"""Why a cell is safe, in a sentence that names the numbers it rests on."""

from collections.abc import Sequence

import numpy as np

from ..engine.cells import Cell, neighbors
from ..engine.labels import Labels
from ..engine.sentence import Sentence
from ..engine.words import counted
from .advice import Hint, hint_saying
from .clue_search import fewest_clues, telling_pairs
from .position import Clue, Position
from .wording import listed

MAX_CLUES = 20_000  # On a huge board, only so many numbers are searched for a proof.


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
            for clue, other in telling_pairs(clues):
                if clue.cells - other.cells:
                    return self._by_two_numbers(clue, other)
                for place in other.cells - clue.cells:
                    pair = [clue.place, other.place]
                    mined.flat[place] = True
                    self.shown_by.setdefault(place, pair + self._behind(self._mines_around(*pair)))
            if not mined.any():
                return self._by_mine_count(clues)
            position.mark(mined)
            searched += len(clues)
        return None

    def by_all_layouts(self, safe: Sequence[Cell]) -> Hint:
        """For one of these cells, which counting has shown to be safe."""
        position = self.position
        if found := fewest_clues(position.clues(limit=MAX_CLUES), self._distance):
            place, numbers = found[0], [clue.place for clue in found[1]]
            mines, mine_count = self._mines_around(*numbers), []
        else:
            place, numbers = position.place(safe[0]), np.flatnonzero(position.live).tolist()
            mines, mine_count = self._all_mines(), [f"the mine count of {position.mines}"]
        numbers.sort(key=lambda number: self._distance(number, place))
        named = list(dict.fromkeys(numbers + self._behind(mines)))
        fits = listed([*mine_count, *map(position.name, named)])
        return self._safe(place, Sentence.of("it is clear in all layouts that fit ", fits), numbers, mines)

    def _by_one_number(self, number: int) -> Hint:
        position, mines = self.position, self._mines_around(number)
        has = Sentence.of(" already has its ", self._known(mines)) if mines else " touches no mine"
        place = min(position.unknown_around([number])[0])
        return self._safe(place, Sentence.of(position.name(number), has), [number], mines)

    def _by_two_numbers(self, clue: Clue, other: Clue) -> Hint:
        mines = self._mines_around(clue.place, other.place)
        because = Sentence.of(
            self.position.name(other.place),
            f" must have {counted(clue.mines, 'more mine' if mines else 'mine')} in the cells that it shares with ",
            self.position.name(clue.place),
            ", which needs no more than that",
        )
        if mines:
            because = Sentence.of(because, ", given the ", self._known(mines))
        return self._safe(min(clue.cells - other.cells), because, [clue.place, other.place], mines)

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
        numbers, mines = [clue.place for clue in apart], self._all_mines()
        because = Sentence.of(f"the mine count is {position.mines}")
        if mines:
            placed = (
                f", the numbers already place {len(mines)}" if apart else ", and the numbers already place that many"
            )
            because = Sentence.of(because, placed)
        if apart:
            names = listed([position.name(place) for place in numbers])
            because = Sentence.of(
                because, ", and ", names, f" must have {'the rest' if mines else 'that many'} elsewhere"
            )
        return self._safe(int(others.argmax()), because, numbers, mines)

    def _safe(self, place: int, because: Sentence, numbers: list[int], mines: list[int]) -> Hint:
        """The hint for a proof that rests on these numbers, and on these mines with the numbers behind them."""
        cell = self.position.cell
        return hint_saying(
            Sentence.of(cell(place), " is safe: ", because, "."),
            cell(place),
            numbers=tuple(map(cell, dict.fromkeys(numbers + self._behind(mines)))),
            mines=tuple(map(cell, mines)),
        )

    def _known(self, mines: list[int]) -> Sentence:
        """For example "mine at (0, 1), proved by the 1 at (0, 0)"."""
        where = Sentence.of("mine at " if len(mines) == 1 else "mines at ", listed([*map(self.position.cell, mines)]))
        if behind := self._behind(mines):
            return Sentence.of(where, ", proved by ", listed([*map(self.position.name, behind)]))
        return where

    def _behind(self, mines: list[int]) -> list[int]:
        """The numbers that prove these mines."""
        behind = []
        for mine in mines:
            behind += self.shown_by.get(mine) or [place for place in self._around(mine) if self.full.flat[place]][:1]
        return list(dict.fromkeys(behind))

    def _all_mines(self) -> list[int]:
        mines: list[int] = np.flatnonzero(self.position.mined).tolist()
        return mines

    def _mines_around(self, *numbers: int) -> list[int]:
        around = {place for number in numbers for place in self._around(number)}
        return sorted(place for place in around if self.position.mined.flat[place])

    def _around(self, place: int) -> list[int]:
        position = self.position
        return list(map(position.place, neighbors(position.cell(place), position.rows, position.cols)))

    def _distance(self, one: int, other: int) -> int:
        return max(abs(a - b) for a, b in zip(self.position.cell(one), self.position.cell(other), strict=True))
