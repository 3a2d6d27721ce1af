"""A cell to reveal, and the simplest reason for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..engine.cells import Cell, neighbors
from ..engine.errors import MinesweeperError
from ..engine.labels import FLAG, Labels
from ..engine.settings import Rules
from .deduction import best_odds, safe_cells
from .guessing import safest_guess
from .odds import Odds, as_grid, estimated_odds
from .position import Clue, Position, read_view
from .regions import split
from .work import Work

MAX_NAMED = 4  # A sentence names this many numbers, and counts the rest.
MAX_PAIRED = 20_000  # How many numbers are searched for a telling pair, all passes together.


@dataclass(frozen=True)
class Hint:
    cell: Cell
    probability: float  # Of a mine under the cell.
    reason: str
    numbers: tuple[Cell, ...] = ()  # The open cells that the reason rests on.
    exact: bool = True  # False where the probability is an estimate.


def hint(view: Sequence[str], mines: int) -> Hint:
    """A cell that is proved safe, or else the safest guess. Flags count as covered cells."""
    labels = read_view(view, mines)
    position = Position(labels, mines)
    position.settle()
    odds, exact = best_odds(position, Work())  # First, since it refuses a view that fits no layout.
    found = (
        _Proofs(labels, mines).simplest() or _by_all_layouts(labels, position, odds) or _guess(position, odds, exact)
    )
    if labels[found.cell] != ord(FLAG):
        return found
    remark = "Take its flag off first." if found.probability else "The flag on it is wrong."
    return replace(found, reason=f"{found.reason} {remark}")


def first_hint(view: Sequence[str], rules: Rules) -> Hint:
    """The hint before the mines are laid."""
    # A corner is likeliest to flood. Where a flood is certain, one a little way in is larger and still near two edges.
    inset = 3 if rules.first_click == "opening" or rules.no_guess else 0
    row, col = min(inset, len(view) // 2), min(inset, len(view[0]) // 2)
    advice = ", once its flag is off" if view[row][col] == FLAG else ""
    return Hint((row, col), 0.0, f"The mines are not laid yet, so any cell is safe. Try {row, col}{advice}.")


def _listed(words: Sequence[str]) -> str:
    if len(words) > MAX_NAMED + 1:
        words = [*words[:MAX_NAMED], f"{len(words) - MAX_NAMED} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"


def _safe(position: Position, place: int, because: str, numbers: Iterable[int]) -> Hint:
    cell = position.cell(place)
    return Hint(cell, 0.0, f"{cell} is safe: {because}.", tuple(map(position.cell, dict.fromkeys(numbers))))


class _Proofs:
    """The proofs that a person would find, from one number, from two, or from the mine count."""

    def __init__(self, labels: Labels, mines: int) -> None:
        self.position = position = Position(labels, mines)
        self.full = position.live & (position.needs == position.room)
        self.shown_by: dict[int, list[int]] = {}  # The numbers behind each mine that takes more than one to find.
        position.mark(position.forced_mines())

    def simplest(self) -> Hint | None:
        position, searched = self.position, 0
        while searched < MAX_PAIRED:
            if (satisfied := position.satisfied()).any():
                return self._by_one_number(int(np.where(satisfied, position.counts, 9).argmin()))
            clues, mined = position.clues(limit=MAX_PAIRED), np.zeros_like(position.mined)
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

    def _around(self, place: int) -> list[int]:
        position = self.position
        return [row * position.cols + col for row, col in neighbors(position.cell(place), position.rows, position.cols)]

    def _mines_around(self, *numbers: int) -> list[int]:
        return sorted(
            {place for number in numbers for place in self._around(number) if self.position.mined.flat[place]}
        )

    def _behind(self, *numbers: int) -> list[int]:
        """The numbers that prove the mines already known around these numbers."""
        behind = []
        for mine in self._mines_around(*numbers):
            behind += self.shown_by.get(mine) or [place for place in self._around(mine) if self.full.flat[place]][:1]
        return list(dict.fromkeys(behind))

    def _known_mines(self, *numbers: int) -> str:
        mines, behind = self._mines_around(*numbers), self._behind(*numbers)
        where = _listed([str(self.position.cell(mine)) for mine in mines])
        proof = f", proved by {_listed([self.position.name(place) for place in behind])}" if behind else ""
        return f"{'mine' if len(mines) == 1 else 'mines'} at {where}{proof}"

    def _by_one_number(self, number: int) -> Hint:
        position = self.position
        has = f"already has its {self._known_mines(number)}" if position.counts.flat[number] else "touches no mine"
        place = min(position.unknown_around([number])[0])
        return _safe(position, place, f"{position.name(number)} {has}", [number, *self._behind(number)])

    def _by_two_numbers(self, clue: Clue, other: Clue) -> Hint:
        pair = clue.place, other.place
        because = (
            f"{self.position.name(other.place)} must have {_mines(clue.mines)} in the cells that it shares with "
            f"{self.position.name(clue.place)}, which needs no more than that"
        )
        if self._mines_around(*pair):
            because += f", given the {self._known_mines(*pair)}"
        return _safe(self.position, min(clue.cells - other.cells), because, [*pair, *self._behind(*pair)])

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
        return _safe(position, int(others.argmax()), because, numbers)


def _telling_pairs(clues: list[Clue]) -> Iterator[tuple[Clue, Clue]]:
    """Pairs in which the second, even with a mine on each cell of its own, needs all the first one's mines."""
    touching = defaultdict(list)
    for clue in clues:
        for cell in clue.cells:
            touching[cell].append(clue)
    for clue in clues:
        for other in sorted({other for cell in clue.cells for other in touching[cell]}):
            if other.mines - len(other.cells - clue.cells) == clue.mines:
                yield clue, other


def _by_all_layouts(labels: Labels, position: Position, odds: Odds) -> Hint | None:
    safe = [row * position.cols + col for row, col in safe_cells(position, odds)]
    if not safe:
        return None
    local = estimated_odds(position, Work()).frontier  # Its certainties take no account of the mine count.
    place = next((place for place in safe if position.safe.flat[place] or local.get(place) == 0), None)
    if place is not None:
        regions = split(Position(labels, position.mines).clues())
        numbers = [clue.place for region in regions if any(place in clue.cells for clue in region) for clue in region]
        fits = []
    else:
        place, numbers = safe[0], np.flatnonzero(position.live).tolist()
        fits = [f"the mine count of {position.mines}"]
    numbers.sort(key=lambda number: abs(np.subtract(position.cell(number), position.cell(place))).max())
    fits += [position.name(number) for number in numbers]
    return _safe(position, place, f"it is clear in all layouts that fit {_listed(fits)}", numbers)


def _guess(position: Position, odds: Odds, exact: bool) -> Hint:
    cell = safest_guess(position, odds)
    chance = float(as_grid(position, odds)[cell])
    if chance == 1 or not position.unknown.any():
        raise MinesweeperError("there is nothing left to reveal: every covered cell is a mine")
    percent = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
    if exact:
        return Hint(
            cell, chance, f"No cell is sure, so this is a guess: {cell} has the lowest chance of a mine, {percent}."
        )
    return Hint(
        cell,
        chance,
        f"There are too many layouts to count, so this is a guess: {cell} has an estimated {percent} chance of a mine.",
        exact=False,
    )
