"""Telling which cell some numbers stand for, from the cells that the code touches around that time.

A *reading* is one way to get a cell out of a value's numbers. For (5, 2, 3) it could be (5, 2), (2, 5), (2, 3) or
(3, 2). If the code takes that value from a heap and then asks about (2, 3), and so on for the other values, the third
reading is the one. Where no reading stays near what the code touches, the values are no cells.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from ...engine.cells import Cell
from ..problems.problem import Case

Numbers = tuple[int, ...]
Reading = Callable[[Numbers], Cell | None]
Each = TypeVar("Each")
MOST_SAMPLES, MOST_NUMBERS = 48, 6
NEAR = 2  # Two neighbours of one cell are at most this far apart.
MOST, NEARLY_ALL = 0.75, 0.9


class Sample(NamedTuple):
    """Values that turned up together at a step, and the steps between which the code may have touched their cells."""

    values: Sequence[Numbers]
    step: int
    since: int
    until: int


class Evidence:
    def __init__(self, case: Case, touched: Sequence[tuple[int, Cell]], anchors: Sequence[Cell | None]) -> None:
        """`touched` has steps and cells in order. `anchors` has, for each step, the last cell of its own call."""
        self._case, self._anchors = case, anchors
        self._steps, self._cells = [step for step, _ in touched], [cell for _, cell in touched]
        self._ever = set(self._cells)

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self._case.rows and 0 <= cell[1] < self._case.cols

    def best_reading(
        self, samples: Sequence[Sample], taken: Sequence[Sample] = (), flat: bool = False, framed: bool = False
    ) -> Reading | None:
        """The reading that fits the samples best, if any fits. Those `taken` from a container only help to choose.

        With `flat`, one number may stand for a cell. With `framed`, the cells may be counted from 1.
        """
        values = [numbers for sample in samples for numbers in sample.values]
        if not values or _are_directions(values):
            return None
        length = min(map(len, values))
        pairs, indexes = _pairs(length, framed), self._flat_indexes(length) if flat else []
        around = [[(sample.values, self._around(sample)) for sample in each] for each in (samples, taken)]
        best, best_score, pair_fits = None, 0.0, False
        for reading in (*pairs, *indexes):  # The plainest come first, and stay unless another fits better.
            put, out = ([_distance(map(reading, values), cells) for values, cells in each] for each in around)
            cells = {reading(numbers) for numbers in values}
            touched, distinct = len(cells & self._ever) / len(cells), len(cells) / len(values)
            score = _share(put, 1) + _share(put, NEAR) + touched + distinct
            score += (_share(put, 0) >= NEARLY_ALL) + (_share(out, 0) >= NEARLY_ALL)
            if reading in pairs:
                fits = touched > 0 and _share(put, NEAR) >= MOST
                pair_fits |= fits and touched >= NEARLY_ALL
            else:  # Any small numbers would pass for cells of the top row, so this takes more.
                fits = not pair_fits and min(1 if taken else distinct, touched, _share(put, NEAR)) >= NEARLY_ALL
            if fits and score > best_score:
                best, best_score = reading, score
        return best or next((reading for reading in pairs[:2] if self._all_alike(reading, values)), None)

    def _flat_indexes(self, length: int) -> list[Reading]:
        rows, cols = self._case.rows, self._case.cols
        by_rows = [partial(_flat, at, cols, False) for at in range(min(length, 2))]
        return [*by_rows, partial(_flat, 0, rows, True)] if length == 1 else [*by_rows]

    def _around(self, sample: Sample) -> set[Cell]:
        """The cells touched between its steps, the one before and the one after, and that of its own call."""
        first, last = bisect_left(self._steps, sample.since), bisect_right(self._steps, sample.until)
        anchor = self._anchors[sample.step]
        return {*self._cells[max(first - 1, 0) : last + 1], *([anchor] if anchor else [])}

    def _all_alike(self, reading: Reading, values: Sequence[Numbers]) -> bool:
        """For a fill that reads the grid only once, into its own sets: whether these are all cells of one colour."""
        cells = set(map(reading, values))
        digits = {self._case.at(cell) if cell and self.on_board(cell) else None for cell in cells}
        return not self._cells and len(digits) == 1 and None not in digits


def spread(items: Sequence[Each]) -> Sequence[Each]:
    """Enough of them to judge by, from the whole run."""
    return items[
        :: 1 + len(items) // MOST_SAMPLES | 1
    ]  # An odd stride, so that it keeps no pace with a loop of 4 or 8.


def _pairs(length: int, framed: bool) -> list[Reading]:
    places = [each for at in range(min(length, MOST_NUMBERS) - 1) for each in ((at, at + 1), (at + 1, at))]
    return [partial(_pair, *each, margin) for margin in range(1 + framed) for each in places]


def _pair(row_at: int, col_at: int, margin: int, numbers: Numbers) -> Cell | None:
    return (numbers[row_at] - margin, numbers[col_at] - margin) if len(numbers) > max(row_at, col_at) else None


def _flat(at: int, length: int, by_columns: bool, numbers: Numbers) -> Cell | None:
    if len(numbers) <= at:
        return None
    line, place = divmod(numbers[at], length)
    return (place, line) if by_columns else (line, place)


def _share(distances: Sequence[int], most: int) -> float:
    return sum(distance <= most for distance in distances) / max(len(distances), 1)


def _distance(cells: Iterator[Cell | None], others: set[Cell]) -> int:
    """How near the nearest of the cells comes to the others, up to one more than is near."""
    found = {cell for cell in cells if cell}
    for distance in range(NEAR + 1):
        reach = range(-distance, distance + 1)
        if any((row + down, col + right) in others for row, col in found for down in reach for right in reach):
            return distance
    return NEAR + 1


def _are_directions(values: Sequence[Numbers]) -> bool:
    steps = {number for numbers in values for number in numbers[-2:]}
    return -1 in steps and steps <= {-1, 0, 1}
