"""A cell to reveal: one that is proved safe, or else the safest guess."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from ..engine.grid import Cell, distance, neighbors
from ..engine.labels import FLAG, Labels
from ..engine.settings import Rules
from ..text import Sentence, counted, listed, percent
from .guessing import safest_guess
from .odds import Odds, as_grid, best_odds, nothing_left, refuse_impossible, safe_cells
from .position import Clue, Position
from .regions import TooMuchWorkError, Work, by_cell, split, tally
from .view import View, read_view

MAX_CLUES = 20_000  # On a huge board, only so many numbers are searched for a proof.


@dataclass(frozen=True)
class Hint:
    """A cell to reveal, and why.

    Attributes:
        cell: The (row, col) to reveal.
        probability: The chance that it hides a mine. It is 0 only for a cell that is sure to be safe.
        reason: The explanation, as text.
        numbers: The open cells that prove it, together with the mine count if the reason names that.
        exact: False if the probability is an estimate.
        mines: The proved mines that the reason rests on.
        sentence: The reason with its cells kept as data. `sentence.cells` lists them, and `sentence.text(first=1)`
            counts rows and columns from 1.
    """

    cell: Cell
    probability: float
    reason: str
    numbers: tuple[Cell, ...] = ()
    exact: bool = True
    # These two spell out what the fields above already say, so hints are compared without them.
    mines: tuple[Cell, ...] = field(default=(), compare=False)
    sentence: Sentence = field(default=Sentence(), compare=False, repr=False)


def hint_saying(
    sentence: Sentence,
    cell: Cell,
    probability: float = 0.0,
    *,
    numbers: tuple[Cell, ...] = (),
    exact: bool = True,
    mines: tuple[Cell, ...] = (),
) -> Hint:
    """A hint whose reason is this sentence."""
    return Hint(cell, probability, sentence.text(), numbers, exact, mines, sentence)


def hint(view: View, mines: int | None = None) -> Hint:
    """A cell that is proved safe, or else the safest guess, with the reason. Flags count as covered cells.

    Args:
        view: What the player sees: `game.view()`, `game.array()` or a position typed as text.
        mines: How many mines the whole board holds. A view that starts with a `WxHxMINES` line needs none.

    Raises:
        MinesweeperError: If no layout fits the view, or if every covered cell is a mine.

    >>> found = hint("1#1#", 1)
    >>> found.reason
    '(0, 3) is safe: the 1 at (0, 2) already has its mine at (0, 1), proved by the 1 at (0, 0).'
    >>> found.cell, found.numbers, found.mines
    ((0, 3), ((0, 2), (0, 0)), ((0, 1),))
    """
    labels, mines = read_view(view, mines)
    position, prover = Position(labels, mines), Prover(labels, mines)
    position.settle()
    if found := prover.simple_proof():
        refuse_impossible(position)
    else:
        odds, exact = best_odds(position, Work())
        safe = safe_cells(position, odds)
        found = prover.by_all_layouts(safe) if safe else _guess(position, odds, exact)
    if labels[found.cell] != ord(FLAG):
        return found
    sentence = Sentence.of(
        found.sentence, " Take its flag off first." if found.probability else " The flag on it is wrong."
    )
    return replace(found, reason=sentence.text(), sentence=sentence)


def first_hint(view: Sequence[str], rules: Rules) -> Hint:
    """The hint before the mines are laid."""
    # A corner is likeliest to flood. Where a flood is certain, one a little way in is larger and still near two edges.
    inset = 3 if rules.first_click == "opening" or rules.no_guess else 0
    row, col = min(inset, len(view) // 2), min(inset, len(view[0]) // 2)
    ending = ", once its flag is off." if view[row][col] == FLAG else "."
    return hint_saying(
        Sentence.of("The mines are not laid yet, so any cell is safe. Try ", (row, col), ending), (row, col)
    )


def _guess(position: Position, odds: Odds, exact: bool) -> Hint:
    cell = safest_guess(position, odds)
    chance = float(as_grid(position, odds)[cell])
    if chance == 1 or not position.unknown.any():
        raise nothing_left()
    if exact:
        why, risk = "No cell is sure", f"the lowest chance of a mine, {percent(chance)}"
    else:
        why, risk = "There are too many layouts to count", f"an estimated {percent(chance)} chance of a mine"
    return hint_saying(Sentence.of(f"{why}, so this is a guess: ", cell, f" has {risk}."), cell, chance, exact=exact)


class Prover:
    """Finds why a cell is safe. It marks only mines, as a player does, so each proof stands on what the view shows."""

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
        """The proof for one of these cells, which counting has shown to be safe."""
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
        """The proof where numbers that share no cells need all the mines that are left: every other cell is safe."""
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
        """Known mines in words, such as "mine at (0, 1), proved by the 1 at (0, 0)"."""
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
        return distance(self.position.cell(one), self.position.cell(other))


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
