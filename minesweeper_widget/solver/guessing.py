"""Choosing a guess. The safest cell is not always the best: one that leads to safe moves can be worth more risk."""

from contextlib import suppress
from heapq import nsmallest
from itertools import combinations

import numpy as np

from ..engine.grid import Cell, count_neighbors
from .odds import Odds, as_grid, combine
from .position import Clue, Position
from .regions import TooMuchWorkError, Work, split, tally

ENDGAME_LAYOUTS = 1000  # With no more layouts than this, search to the end of the game.
FRONTIER_TRIES, OUTSIDE_TRIES = 10, 3  # How many cells of each kind to look ahead from.
PROGRESS_BONUS = 0.1
Layouts = int  # A set of layouts: bit i stands for layout i.


def safest_guess(position: Position, odds: Odds) -> Cell:
    """The lowest chance of a mine. Of equals, the cell with the fewest unknown neighbours is likeliest to flood."""
    chances = np.where(position.unknown, as_grid(position, odds), np.inf)
    crowding = np.where(chances == chances.min(), count_neighbors(position.unknown), 9)
    return position.cell(int(crowding.argmin()))


def best_guess(position: Position, odds: Odds) -> Cell:
    if odds.layouts is not None:
        lookahead = Lookahead(position, odds, odds.layouts)
        for search in (lookahead.to_the_end, lookahead.coin_toss, lookahead.one_move):
            with suppress(TooMuchWorkError):
                if (place := search()) is not None:
                    return position.cell(place)
    return safest_guess(position, odds)


class Lookahead:
    """Three ways to choose a guess, each of which gives None where it has nothing to offer."""

    def __init__(self, position: Position, odds: Odds, layouts: int) -> None:
        unknown = np.flatnonzero(position.unknown).tolist()
        self.around = dict(zip(unknown, position.unknown_around(unknown), strict=True))
        self.clues, self.mines, self.odds, self.layouts = position.clues(), position.mines_left, odds, layouts
        self.work = Work()

    def chance(self, place: int) -> float:
        return self.odds.frontier.get(place, self.odds.outside)

    def to_the_end(self) -> int | None:
        if self.layouts > ENDGAME_LAYOUTS:
            return None
        return best_endgame_guess(self.clues, self.around, self.mines, Work(300_000))

    def coin_toss(self) -> int | None:
        """One of two cells that share one mine and that no number will ever tell apart.

        That toss cannot be avoided, so it is best made first: what it opens may spare another guess.
        """
        for clue in self.clues:
            if clue.mines == 1 and len(clue.cells) == 2:
                one, other = sorted(clue.cells)
                witnesses = (self.around[one] ^ self.around[other]) - clue.cells
                alike = all(len(clue.cells & rival.cells) != 1 for rival in self.clues)
                if alike and all(self.chance(place) == 1 for place in witnesses):
                    return one
        return None

    def one_move(self) -> int | None:
        """The cell with the best chance to survive both this move and the next."""
        best_score, best = 0.0, None
        for place in self._candidates():
            if (1 - self.chance(place)) * (1 + PROGRESS_BONUS) <= best_score:
                break
            if (score := self._score(place)) > best_score:
                best_score, best = score, place
        return best

    def _candidates(self) -> list[int]:
        frontier = self.odds.frontier.keys()
        outside = [place for place in self.around if place not in frontier]
        # Outside, a number says most where it has few neighbours that no other number touches.
        tries = nsmallest(OUTSIDE_TRIES, outside, key=lambda place: len(self.around[place] - frontier))
        tries += nsmallest(FRONTIER_TRIES, frontier, key=lambda place: (self.chance(place), len(self.around[place])))
        return sorted((place for place in tries if self.chance(place) < 1), key=self.chance)

    def _score(self, place: int) -> float:
        survival = progress = 0.0
        outcomes = self._outcomes(place)
        for share, odds in outcomes:
            outside = len(self.around) - 1 - len(odds.frontier)
            chances = list(odds.frontier.values()) + [odds.outside] * min(outside, 2)
            safest, second = nsmallest(2, [*chances, 1, 1])  # Where no cell is left, it counts as a mine.
            if safest == 0:
                progress += share
                survival += share
            elif safest == 1:  # Only mines are left.
                survival += share
            else:  # A second good cell is worth something, since the best may tell nothing.
                survival += share * (1 - 0.8 * safest - 0.2 * second)
        if len(outcomes) == 1 and not progress:
            return survival / 2  # Its number is known already, so it is a risk for nothing.
        return survival * (1 + PROGRESS_BONUS * progress)

    def _outcomes(self, place: int) -> list[tuple[float, Odds]]:
        """For each number that the cell can show, its share of the layouts and the odds that would follow."""
        clues = [clue._replace(cells=clue.cells - {place}) if place in clue.cells else clue for clue in self.clues]
        shown = Clue(place, self.around[place], 0)
        regions, outcomes = split([*clues, shown]), []
        for mines in range(len(shown.cells) + 1):
            tallies = [
                tally(tuple(shown._replace(mines=mines) if clue is shown else clue for clue in region), self.work)
                for region in regions
            ]
            if all(tallies):
                odds = combine(list(filter(None, tallies)), len(self.around) - 1, self.mines, self.work)
                if odds and odds.layouts:
                    outcomes.append((odds.layouts / self.layouts, odds))
        return outcomes


def best_endgame_guess(clues: list[Clue], around: dict[int, frozenset[int]], mines: int, work: Work) -> int | None:
    """The cell that wins against the most layouts, or None where no cell would tell anything.

    `around` maps each unknown cell to its unknown neighbours.
    """
    layouts = _all_layouts(clues, frozenset(around), mines, work)
    work.spend(len(layouts) * len(around))
    # For each cell: the layouts in which it is safe, and those split by the number that it would show.
    outcomes = {}
    for cell, neighbors in around.items():
        by_count = [0] * 9
        for index, layout in enumerate(layouts):
            if cell not in layout:
                by_count[len(layout & neighbors)] |= 1 << index
        outcomes[cell] = sum(by_count), [part for part in by_count if part]
    known: dict[Layouts, tuple[int, int | None]] = {}

    def best(left: Layouts) -> tuple[int, int | None]:
        """Against how many of the layouts best play wins, and the cell that it starts with."""
        if left in known:
            return known[left]
        work.spend(len(outcomes))
        choices = []
        for cell, (safe, parts) in outcomes.items():
            split = [part & left for part in parts if part & left]
            if len(split) > 1:
                if left & safe == left:  # It tells something for free, so nothing is better.
                    choices = [(left.bit_count(), cell, split)]
                    break
                choices.append(((left & safe).bit_count(), cell, split))
        most, first = 0, None
        for wins, cell, split in sorted(choices, key=lambda choice: -choice[0]):
            for part in split:  # Start from winning against every layout that it survives, and take off the losses.
                if wins > most and part.bit_count() > 1:
                    wins -= part.bit_count() - best(part)[0]
            if wins > most:
                most, first = wins, cell
        known[left] = max(most, 1), first  # Even a blind player wins against one layout.
        return known[left]

    return best((1 << len(layouts)) - 1)[1]


def _all_layouts(clues: list[Clue], unknown: frozenset[int], mines: int, work: Work) -> list[frozenset[int]]:
    layouts: list[frozenset[int]] = [frozenset()]
    undecided = set(unknown)
    for _, cells, needed in [*clues, Clue(-1, unknown, mines)]:  # The mine count is a clue about every cell.
        work.spend(10 * len(layouts))
        fresh = sorted(cells & undecided)
        undecided -= cells
        layouts = [
            layout.union(more)
            for layout in layouts
            if 0 <= (lacking := needed - len(layout & cells)) <= mines - len(layout)
            for more in combinations(fresh, lacking)
        ]
    return layouts
