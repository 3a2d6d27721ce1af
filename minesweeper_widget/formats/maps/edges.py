"""What may stand at the edges of a map's cells: its size, the numbers of its rows and columns, and a blank margin."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import NamedTuple

from ...engine.cells import with_ring
from ...engine.errors import MinesweeperError
from ...engine.game_data import GameData
from ...engine.labels import from_rows, is_any
from . import symbols
from .symbols import BLANK
from .tables import Table

Lines = list[list[str]]
# Three counts in a line cannot run 0 1 2 or 1 2 3 from a corner, so from three on such a line is never cells.
SURELY_NUMBERS = 3


class Reading(NamedTuple):
    """One way to read a map."""

    name: str
    rows: list[str]
    size: tuple[int, int] | None = None  # What a first line says that it is.

    def board(self) -> GameData:
        board = symbols.board(self.rows)
        if self.size not in (None, (board.size.rows, board.size.cols)):
            raise MinesweeperError(
                "the first line says {}x{}, but the map is {}x{}".format(*self.size, board.size.rows, board.size.cols)
            )
        return board


def readings(table: Table) -> list[Reading]:
    """Each way to read the table, the likeliest first."""
    lines = _trimmed(table.lines)
    if table.has_header and lines and not _filled(lines[0]):  # Markdown has no table without a header.
        lines = lines[1:]
    if not lines:
        return [Reading("", [])]
    found = [Reading("with every line as cells", _rows(lines))]
    first_line, *body = _trimmed(lines, BLANK) or lines
    if body and not table.has_header and (size := _size(first_line)):
        sized = Reading("with its first line as its size", _rows(body, size), size)
        is_a_row = len("".join(first_line)) == len("".join(body[0])) and size[0] != len(body)
        is_a_heading = _counts(_filled(first_line), len(found[0].rows[0])) and len(found[0].rows) == len(body)
        found = [*found, sized] if is_a_row or is_a_heading else [sized, *found]
    elif body and table.has_header and len(first_line) < SURELY_NUMBERS and _counts(first_line, len(body[0])):
        found.append(Reading("with its first line as the numbers of its columns", _rows(body)))
    return found


def _size(line: list[str]) -> tuple[int, int] | None:
    words = _filled(line)
    if len(words) == 2 and all(word.isdecimal() and len(word) < 10 for word in words):
        return int(words[0]), int(words[1])
    return None


def _rows(lines: Lines, size: tuple[int, int] | None = None) -> list[str]:
    """The rows of cells. Where numbers or a size tell how wide the map is, blank cells at its edge count."""
    if numbered := _inside_both_numbers(lines):
        return numbered
    rows = ["".join(line) for line in lines]
    if len(lines) >= SURELY_NUMBERS:
        rows = next(_after_row_numbers(lines, may_touch=False), rows)
    if len(rows) > 1 and len(lines[0]) >= SURELY_NUMBERS and _counts(lines[0], len(rows[1])):
        return rows[1:]
    if size is None:
        return _without_margin(rows)
    return rows if size == (len(rows), len(rows[0])) else _without_blank_ends(rows)


def _inside_both_numbers(lines: Lines) -> list[str] | None:
    """The rows of cells, if there are numbers along the top and down the left."""
    heading, *body = _trimmed(lines, BLANK) or lines
    if len(heading) > 2 and len(heading[0]) > 1 and heading[0][0].isalpha():
        heading = [BLANK, *heading[1:]]  # The corner holds a word, such as "row".
    numbered = list(_after_row_numbers(body, may_touch=False))
    # "01" over "10" is four cells, and not column 01 with row 1.
    if len(_filled(heading)) > 1 or _is_ragged(["".join(_filled(line)) for line in [heading, *body]]):
        numbered += _after_row_numbers(body, may_touch=True)
    for rows in numbered:
        if heading[:1] == [BLANK] and _counts(_filled(heading), len(rows[0])):
            return rows
        rows = _without_blank_ends(rows)
        if _counts(_filled(heading), len(rows[0])):
            return rows
    return None


def _after_row_numbers(lines: Lines, may_touch: bool) -> Iterator[list[str]]:
    """The cells after each line's number, for each way in which the lines count up."""
    texts = [" ".join(line).lstrip(BLANK + " ") for line in lines]
    for numbers in _numberings(len(lines)):
        rows = []
        for number, text in zip(numbers, texts, strict=True):
            first, _, rest = text.partition(" ")
            if rest and _plain(first) == number:
                rows.append(rest.replace(" ", ""))
            elif may_touch and text.startswith(number):
                rows.append(text.removeprefix(number).replace(" ", ""))
        if rows and len(rows) == len(lines):
            yield rows


def _counts(heading: list[str], cols: int) -> bool:
    """Whether the heading counts this many columns: "0 1 2", "01 02 03", "012" or "A B C"."""
    words = [_plain(word) for word in heading]
    return cols > 0 and any(words == numbers or heading == ["".join(numbers)] for numbers in _numberings(cols))


def _numberings(count: int) -> list[list[str]]:
    numberings = [[str(number) for number in range(first, first + count)] for first in (0, 1)]
    return [*numberings, list(ascii_uppercase[:count])] if count <= len(ascii_uppercase) else numberings


def _plain(number: str) -> str:
    return number.upper().removesuffix(":").lstrip("0") or "0"


def _without_margin(rows: list[str]) -> list[str]:
    """The rows without the blank cells around them, unless those are how this sheet writes its empty cells."""
    block = _without_blank_ends(rows)
    used = set().union(*block)
    if block == rows or not used or BLANK in used or _is_ragged(block):
        return rows
    is_aligned = len({len(row) - len(row.lstrip(BLANK)) for row in rows if row.strip(BLANK)}) == 1
    spells_empty_cells = not used.isdisjoint(".0")
    if _is_ragged(rows):
        is_margin = is_aligned or spells_empty_cells
    else:
        is_margin = is_aligned and (spells_empty_cells or _counts_stop_short(rows))
    return block if is_margin else rows


def _without_blank_ends(rows: list[str]) -> list[str]:
    return "\n".join(row.strip(BLANK) for row in rows).strip("\n").split("\n")


def _is_ragged(rows: list[str]) -> bool:
    return len(set(map(len, rows))) > 1


def _counts_stop_short(rows: list[str]) -> bool:
    """Whether the map gives counts, and yet leaves a cell beside a mine blank."""
    if not all(row.isascii() for row in rows):
        return False
    labels = from_rows(rows)
    beside_a_mine = with_ring(is_any(labels, symbols.MINES + "9"))
    return bool(is_any(labels, "12345678").any() and is_any(labels[beside_a_mine], BLANK).any())


def _filled(line: list[str]) -> list[str]:
    return [word for word in line if word != BLANK]


def _trimmed(lines: Lines, nothing: str = "") -> Lines:
    """The lines from the first to the last that holds a word other than `nothing`."""
    kept = [number for number, line in enumerate(lines) if any(word != nothing for word in line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []
