"""Maps: a board as rows of cells, which are `*` and `.`, counts, 0 and 1, or True and False."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..engine.grid import Mask, count_neighbors
from ..engine.labels import EMPTY, MINE, Labels, from_rows, is_any, to_rows
from ..engine.serialization import GameData
from ..engine.settings import MAX_SIDE, Size
from ..errors import MinesweeperError, quoted

BLANK = "\0"  # A cell that was left empty. It is safe.
MINES = "*BbMmXx"
CELLS = MINES + ".0123456789"
WORDS = {"true": "*", "false": ".", "none": BLANK, "null": BLANK, "nan": BLANK, "-1": "9"}
DECIMAL = re.compile(r"(-1|[0-9])(\.0*|,0+|[.,]?0*[eE]\+00?)")  # 1.0, 1,0, NumPy's 1. and savetxt's 1.000e+00


@lru_cache(maxsize=64)
def of_value(word: str) -> str:
    """The symbol for a word that stands for one cell, such as "1.0" or "True". Any other word is given back."""
    if decimal := DECIMAL.fullmatch(word):
        word = decimal[1]
    return WORDS.get(word.lower(), word or BLANK)


def of_row(row: int, values: Sequence[object]) -> str:
    """The symbols for the values in this row, which must be one cell each."""
    cells = [of_value(str(value).strip()) for value in values]
    for col, cell in enumerate(cells):
        if len(cell) > 1:
            raise _stray(row, col, values[col])
    return "".join(cells)


def check_size(count: int, most: int, what: str) -> None:
    """Refuse a text that is sure to have too many rows or columns, before any more work is spent on it."""
    if count > most:
        raise MinesweeperError(f"a map may have from 1 to {MAX_SIDE} {what}, and this one has more")


def board_of(rows: list[str]) -> GameData:
    """The board that these rows of symbols draw."""
    if not rows:
        raise MinesweeperError("the map is empty")
    Size(len(rows), len(rows[0]) or 1, 0)
    used = set().union(*rows)
    mines = _mine_symbols(used)
    check_rows(rows, allowed=mines + ".0123456789" + BLANK)
    labels = from_rows(rows)
    layout = is_any(labels, mines)
    if not used.isdisjoint(set("123456789") - set(mines)):  # Where 0 is the only digit, it just means safe.
        _check_counts(labels, layout)
    return GameData.of_layout(layout)


def _mine_symbols(used: set[str]) -> str:
    """The first kind of mine that the map uses. So an X beside a * is refused, not taken for another mine."""
    for symbols in "*BbMm", "Xx", "9":
        if not used.isdisjoint(symbols):
            return symbols
    return "1" if used.isdisjoint("2345678") else "*"


def check_rows(rows: list[str], allowed: str) -> None:
    """Refuse rows that hold another symbol than those allowed, or that differ in length."""
    for row, cells in enumerate(rows):
        if rest := cells.lstrip(allowed):
            raise _stray(row, len(cells) - len(rest), rest[0])
        if not cells:
            raise MinesweeperError(
                f"row {row} (from 0) is blank, so this could be one map or two: blank lines may stand only around a map"
            )
        if len(cells) != len(rows[0]):
            raise MinesweeperError(f"row {row} (from 0) is {len(cells)} long, but row 0 is {len(rows[0])}")


def _check_counts(labels: Labels, layout: Mask) -> None:
    counts = count_neighbors(layout)
    wrong = is_any(labels, "0123456789") & ~layout & (labels != counts + ord("0"))
    if wrong.any():
        row, col = np.argwhere(wrong)[0]
        raise MinesweeperError(
            f"row {row}, column {col} (from 0) says {chr(labels[row, col])}, "
            f"but the mines beside it number {counts[row, col]}"
        )


def _stray(row: int, col: int, value: object) -> MinesweeperError:
    return MinesweeperError(
        f"row {row}, column {col} (from 0) is {quoted(value)}: "
        "a map has '*', 'B' or 'M' for a mine, and '.' or 0 to 8 for a safe cell"
    )


def write(layout: Mask) -> str:
    """The layout as a line a row, with "*" for a mine and "." for a safe cell."""
    return "\n".join(to_rows(np.where(layout, ord(MINE), ord(EMPTY)).astype(np.uint8)))


def read_array(source: object) -> GameData:
    """The board that nested lists of cells or a 2-D array hold."""
    if isinstance(source, list | tuple):  # NumPy would copy a huge list before anything could refuse it.
        Size(len(source), max(len(row) if isinstance(row, list | tuple) else 1 for row in source), 0)
    try:
        array = np.asarray(source)
    except ValueError:
        raise MinesweeperError("the rows of a map must all be of one length") from None
    if array.ndim == 0:
        raise TypeError(f"a map must be text, a list of rows or a 2-D array, not {quoted(source)}")
    if array.ndim != 2:
        raise MinesweeperError(f"a map must have 2 dimensions, not {array.ndim}")
    Size(array.shape[0], array.shape[1], 0)
    if array.dtype == np.bool_:
        return GameData.of_layout(array.copy())
    return board_of([of_row(row, values) for row, values in enumerate(array.tolist())])
