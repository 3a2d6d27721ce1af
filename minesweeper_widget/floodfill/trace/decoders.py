"""Which of a fill's values are cells, judged by the cells that the code accesses around the same time.

A *decoder* is one way to get a cell out of a value's numbers. For (5, 2, 3) it could give (5, 2), (2, 5), (2, 3) or
(3, 2). If the code takes that value from a heap and then reads cell (2, 3), and so on for the other values, the third
decoder is the right one. If no decoder stays near what the code accesses, the values are not cells.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple, TypeVar

from ...engine.grid import Cell
from ..problems.case import Case
from .tracer import TracedCall, TraceEvent

Numbers = tuple[int, ...]
Decoder = Callable[[Numbers], Cell | None]
Each = TypeVar("Each")
MOST_SAMPLES, MOST_NUMBERS = 48, 6
GOLDEN_RATIO = (1 + 5**0.5) / 2  # The fractional parts of its multiples spread evenly, and never repeat.
NEIGHBOURHOOD = 9  # A cell and its neighbours.
NEAR = 2  # Two neighbours of one cell are at most this far apart.
OFFSETS_WITHIN = [list(product(range(-distance, distance + 1), repeat=2)) for distance in range(NEAR + 1)]
MOST, NEARLY_ALL = 0.75, 0.9


class Sample(NamedTuple):
    """Values that appeared at one step. The code may have accessed their cells from step `since` to step `until`."""

    values: Sequence[Numbers]
    step: int
    since: int
    until: int


class Places(NamedTuple):
    """Where the row and the column are, in a value that has this many numbers."""

    length: int
    row: int
    col: int


class Layout(NamedTuple):
    """The ways in which values may stand for cells, besides a plain `(row, col)`."""

    may_be_flat: bool = False  # As in `todo.append(r * cols + c)`.
    is_a_grid: bool = False  # Then it may have a border of its own, as in `seen[r + 1][c + 1] = True`.
    written: Collection[Places] = ()  # What the text shows. On a small grid several decoders fit, and this decides.


class Fit(NamedTuple):
    """How well a decoder's cells match those that the code accessed. Each field is a share, from 0 to 1."""

    adjacent: float  # The samples that lie on or beside a cell that was accessed at the time.
    near: float  # The samples that lie within `NEAR` of such a cell.
    accessed: float  # The cells that were accessed at any time.
    distinct: float  # The values that decode to a cell of their own.


class AccessHistory:
    """Which cells the code accessed, and when. It is the evidence by which decoders are judged."""

    def __init__(
        self, case: Case, events: Sequence[TraceEvent], accessed: dict[int, list[Cell]], border: int = 0
    ) -> None:
        """`accessed` has the cells by the index of their event. Values may count from a `border` round the grid."""
        self._case, self._events, self._border = case, events, border
        self._steps: list[int] = []
        self._cells: list[Cell] = []
        self._by_call: dict[TracedCall, list[int]] = defaultdict(list)  # Indexes into the two lists above.
        for step, cells in sorted(accessed.items()):
            if len(cells) <= NEIGHBOURHOOD or len(set(cells)) < case.size:  # To read it all is to single out no cell.
                self._steps += [step] * len(cells)
                self._cells += cells
                self._by_call[events[step].call].append(len(self._cells) - 1)
        self._ever_accessed = {*self._cells, case.start, case.goal}

    def best_decoder(self, samples: Sequence[Sample], taken: Sequence[Sample], layout: Layout) -> Decoder | None:
        """The decoder that fits the samples best, if any fits. Those `taken` from a container only help to choose."""
        values = [numbers for sample in samples for numbers in sample.values if numbers]
        if not values or (not taken and _are_directions(values)):
            return None
        if not self._cells:
            return self.decoder_by_the_map(values, layout, self._border)
        lengths = set(map(len, values))
        length = min(lengths - {1} or lengths)  # `set((r, c))` leaves two single numbers among the pairs.
        values = [numbers for numbers in values if len(numbers) >= length]
        samples = [sample for sample in samples if any(len(numbers) >= length for numbers in sample.values)]
        pairs = _pair_decoders(length, layout, [self._border, 1 if layout.is_a_grid else 0])
        flat = self._flat_decoders(values, length) if layout.may_be_flat else []
        nearby = [(sample.values, self._accessed_around(sample)) for sample in samples]
        scores: dict[Decoder, float] = {}  # The plainest decoders come first, and so win a tie.
        for decoder in (*pairs, *flat):
            fit = self._fit(decoder, values, nearby)
            if _suits_a_pair(fit) if decoder in pairs else _suits_a_flat_index(fit, may_repeat=bool(taken)):
                begins_at_the_start = bool(taken) and decoder(values[0]) == self._case.start  # As a queue does.
                scores[decoder] = sum(fit) + self._share_accessed_next(decoder, taken) + begins_at_the_start
        return max(scores, key=scores.__getitem__, default=None)

    def decoder_by_the_map(self, values: Sequence[Numbers], layout: Layout, border: int) -> Decoder | None:
        """With no accesses to judge by, the decoder that keeps the values on the map, and on the fewest colours of it.

        A fill may read the grid only once, as in `land = {(r, c) for ... if grid[r][c]}`, and then use `land` alone.
        """
        case, scores = self._case, {}
        decoders = _pair_decoders(min(map(len, values), default=0), layout, [border, 0])
        for decoder in decoders[:1] if layout.is_a_grid else decoders:
            cells = set(filter(None, map(decoder, values)))
            inside = {(row, col) for row, col in cells if 0 <= row < case.rows and 0 <= col < case.cols}
            is_on_the_map = all(-1 <= row <= case.rows and -1 <= col <= case.cols for row, col in cells)
            if is_on_the_map and (len(inside) > 1 or case.start in inside):
                scores[decoder] = case.start in inside, len(inside) - len(cells), -len(set(map(case.at, inside)))
        return None if _are_directions(values) else max(scores, key=scores.__getitem__, default=None)

    def _flat_decoders(self, values: Sequence[Numbers], length: int) -> list[Decoder]:
        rows, cols = self._case.rows, self._case.cols
        # Small numbers may be rows alone, as in `todo_rows.append(r)`. They would all decode to the top row.
        places = [at for at in range(min(length, 2)) if any(numbers[at] >= max(rows, cols) for numbers in values)]
        decoders: list[Decoder] = [partial(_row_major, at, cols) for at in places]
        if places and length == 1:
            decoders.append(partial(_column_major, rows))
        return decoders

    def _fit(
        self, decoder: Decoder, values: Sequence[Numbers], nearby: Sequence[tuple[Sequence[Numbers], set[Cell]]]
    ) -> Fit:
        distances = [_distance(map(decoder, numbers), accessed) for numbers, accessed in nearby]
        cells = set(map(decoder, values))
        return Fit(
            adjacent=sum(distance <= 1 for distance in distances) / len(distances),
            near=sum(distance <= NEAR for distance in distances) / len(distances),
            accessed=len(cells & self._ever_accessed) / len(cells),
            distinct=len(cells) / len(values),
        )

    def _accessed_around(self, sample: Sample) -> set[Cell]:
        """The cells accessed between its steps, the one before and the one after, and the last of its own call."""
        first, last = bisect_left(self._steps, sample.since), bisect_right(self._steps, sample.until)
        cells = set(self._cells[max(first - 1, 0) : last + 1])
        call: TracedCall | None = self._events[sample.step].call
        while call:
            if earlier := bisect_left(self._by_call[call], last):
                cells.add(self._cells[self._by_call[call][earlier - 1]])
                break
            call = call.caller
        rows, cols = self._case.rows, self._case.cols  # A negative index counts from the end.
        return {(r, c) for row, col in cells for r in (row, row - rows) for c in (col, col - cols)}

    def accessed_between(self, first_step: int, last_step: int) -> list[Cell]:
        return self._cells[bisect_left(self._steps, first_step) : bisect_right(self._steps, last_step)]

    def _share_accessed_next(self, decoder: Decoder, taken: Sequence[Sample]) -> float:
        """How often a taken value is the very next cell accessed, as in `r, c = todo.pop()` and then `grid[r][c]`."""
        hits = sum(decoder(each.values[0]) in self.accessed_between(each.step, each.until)[:1] for each in taken)
        return hits / max(len(taken), 1)


def sampled(items: Sequence[Each]) -> Sequence[Each]:
    """At most `MOST_SAMPLES` of the items, from the first. A fixed stride could fall into step with a loop."""
    if len(items) <= MOST_SAMPLES:
        return items
    return [items[at] for at in sorted({int(turn * GOLDEN_RATIO % 1 * len(items)) for turn in range(MOST_SAMPLES)})]


def _suits_a_pair(fit: Fit) -> bool:
    return fit.accessed > 0 and fit.near >= MOST


def _suits_a_flat_index(fit: Fit, may_repeat: bool) -> bool:
    """Any integer decodes to some cell, so an index such as `r * cols + c` needs a closer match than a pair does."""
    return min(fit.accessed, fit.near) >= NEARLY_ALL and (may_repeat or fit.distinct >= NEARLY_ALL)


def _pair_decoders(length: int, layout: Layout, borders: Sequence[int]) -> list[Decoder]:
    """The decoders that the text shows, or else one for each two numbers that stand side by side, in both orders."""
    beside = [pair for at in range(min(length, MOST_NUMBERS) - 1) for pair in ((at, at + 1), (at + 1, at))]
    places = sorted((each.row, each.col) for each in layout.written if each.length == length) or beside
    return [partial(_pair, *place, border) for border in dict.fromkeys(borders) for place in places]


def _pair(row_at: int, col_at: int, border: int, numbers: Numbers) -> Cell | None:
    try:
        return numbers[row_at] - border, numbers[col_at] - border
    except IndexError:
        return None


def _row_major(at: int, cols: int, numbers: Numbers) -> Cell | None:
    return divmod(numbers[at], cols) if len(numbers) > at else None


def _column_major(rows: int, numbers: Numbers) -> Cell | None:
    return (numbers[0] % rows, numbers[0] // rows) if numbers else None


def _distance(cells: Iterator[Cell | None], others: set[Cell]) -> int:
    """The least distance from one of the cells to one of the others. Anything beyond `NEAR` gives `NEAR + 1`."""
    found = {cell for cell in cells if cell}
    for distance, offsets in enumerate(OFFSETS_WITHIN):
        if any((row + down, col + right) in others for row, col in found for down, right in offsets):
            return distance
    return NEAR + 1


def _are_directions(values: Sequence[Numbers]) -> bool:
    """Whether they are offsets, as in `for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]`."""
    offsets = {number for numbers in values for number in numbers[-2:]}
    return -1 in offsets and offsets <= {-1, 0, 1}
