"""The flood: a scanline fill, which takes a whole run of empty cells at a time.

Each row is a bytearray, so finding and filling a run happens in C. Python only visits runs, not cells.
"""

from collections.abc import Callable

import numpy as np

from .grid import Cell, Mask, with_ring

WALL, DRY, WET = b"\0", b"\1", b"\2"  # The first two are also NumPy's False and True.


class _Lines(dict[int, bytearray]):
    """The rows of a board, each read when the flood first comes to it, so that a small flood is cheap."""

    def __init__(self, passable: Callable[[int], Mask]) -> None:
        self.passable = passable

    def __missing__(self, row: int) -> bytearray:
        line = self[row] = bytearray(self.passable(row).tobytes() + WALL)  # The wall ends the last run.
        return line


def _spread(lines: _Lines, rows: int, start: Cell) -> None:
    """Wet every dry cell that is joined to the start, by a side or a corner."""
    row, col = start
    todo = [(row, col, col + 1)]  # Stretches of a row in which to look for dry cells.
    while todo:
        row, left, right = todo.pop()
        if not 0 <= row < rows:
            continue
        line = lines[row]
        while (col := line.find(DRY, left, right)) != -1:
            first, end = line.rfind(WALL, 0, col) + 1, line.find(WALL, col)
            line[first:end] = WET * (end - first)
            reach = first - 1 if first else 0
            todo.append((row - 1, reach, end + 1))
            todo.append((row + 1, reach, end + 1))


def flood(start: Cell, rows: int, passable: Callable[[int], Mask]) -> tuple[slice, Mask]:
    """The cells that a flood from `start` runs through, and the ring around them.

    `passable(row)` says which cells of a row let it through. The result is the band of rows that it reached,
    and a mask of that band.
    """
    lines = _Lines(passable)
    _spread(lines, rows, start)
    band = b"".join(lines[row] for row in sorted(lines))
    wet = np.frombuffer(band, np.uint8).reshape(len(lines), -1)[:, :-1] == ord(WET)
    return slice(min(lines), max(lines) + 1), with_ring(wet)


def count_openings(empty: Mask) -> int:
    """How many separate floods it takes to run through every empty cell."""
    lines, openings = _Lines(lambda row: empty[row]), 0
    for row in range(len(empty)):
        while (col := lines[row].find(DRY)) != -1:
            _spread(lines, len(empty), (row, col))
            openings += 1
    return openings
