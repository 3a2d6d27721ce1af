"""The ways to read a table, by what may stand at the edges of its cells: a size, numbers and a blank margin."""

from typing import NamedTuple

from ...engine.errors import MinesweeperError
from ...engine.game_data import GameData
from . import symbols
from .margins import filled, trimmed, without_blank_ends, without_margin
from .numbering import after_row_numbers, counts_columns, inside_both_numbers
from .symbols import BLANK
from .tables import Lines, Table

# Three counts in a line cannot run 0 1 2 or 1 2 3 from a corner, so from three on such a line is never cells.
SURELY_NUMBERS = 3


class Reading(NamedTuple):
    """One way to read a map."""

    name: str
    rows: list[str]
    size: tuple[int, int] | None = None  # What a first line says that it is.

    def board(self) -> GameData:
        """The board that this reading gives. If it gives none, the error says why."""
        board = symbols.board(self.rows)
        rows, cols = board.size.rows, board.size.cols
        if self.size and self.size != (rows, cols):
            raise MinesweeperError(f"the first line says {self.size[0]}x{self.size[1]}, but the map is {rows}x{cols}")
        return board


def readings(table: Table) -> list[Reading]:
    """Each way to read the table, the likeliest first."""
    lines = trimmed(table.lines)
    has_header = table.has_header
    if has_header and lines and not filled(lines[0]):  # Markdown has no table without a header.
        lines, has_header = lines[1:], False
    if not lines:
        return [Reading("", [])]
    found = [Reading("with every line as cells", _rows(lines))]
    first_line, *body = trimmed(lines, BLANK) or lines
    if body and not table.has_header and (size := _size(first_line)):
        sized = Reading("with its first line as its size", _rows(body, size), size)
        is_a_row = len("".join(first_line)) == len("".join(body[0])) and size[0] != len(body)
        is_a_heading = counts_columns(filled(first_line), len(found[0].rows[0])) and len(found[0].rows) == len(body)
        found = [*found, sized] if is_a_row or is_a_heading else [sized, *found]
    elif body and has_header and len(first_line) < SURELY_NUMBERS and counts_columns(first_line, len(body[0])):
        found.append(Reading("with its first line as the numbers of its columns", _rows(body)))
    return found


def _size(line: list[str]) -> tuple[int, int] | None:
    words = filled(line)
    if len(words) == 2 and all(word.isdecimal() and len(word) < 10 for word in words):
        return int(words[0]), int(words[1])
    return None


def _rows(lines: Lines, size: tuple[int, int] | None = None) -> list[str]:
    """The rows of cells. Where numbers or a size tell how wide the map is, blank cells at its edge count."""
    if numbered := inside_both_numbers(lines):
        return numbered
    rows = ["".join(line) for line in lines]
    if len(lines) >= SURELY_NUMBERS:
        rows = next(after_row_numbers(lines, may_touch=False), rows)
    if len(rows) > 1 and len(lines[0]) >= SURELY_NUMBERS and counts_columns(lines[0], len(rows[1])):
        return rows[1:]
    if size is None:
        return without_margin(rows)
    return rows if size == (len(rows), len(rows[0])) else without_blank_ends(rows)
