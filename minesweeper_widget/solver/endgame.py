"""Perfect play, for when few enough layouts are left to try every line against all of them."""

from itertools import combinations

from .position import Clue
from .work import Work

Layouts = int  # A set of layouts: bit i stands for layout i.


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
