"""Blank cells at the edge of a spreadsheet, which are either part of the map or a margin around it."""

from ...engine.cells import with_ring
from ...engine.labels import from_rows, is_any
from .symbols import BLANK, MINES
from .tables import Lines


def without_margin(rows: list[str]) -> list[str]:
    """The rows without the blank cells around them, unless those are how this sheet writes its empty cells."""
    block = without_blank_ends(rows)
    used = set().union(*block)
    if block == rows or not used or BLANK in used or is_ragged(block):
        return rows
    is_aligned = len({len(row) - len(row.lstrip(BLANK)) for row in rows if row.strip(BLANK)}) == 1
    spells_empty_cells = not used.isdisjoint(".0")
    if is_ragged(rows):
        is_margin = is_aligned or spells_empty_cells
    else:
        is_margin = is_aligned and (spells_empty_cells or _counts_stop_short(rows))
    return block if is_margin else rows


def without_blank_ends(rows: list[str]) -> list[str]:
    """The rows without the blank cells at their ends, and without the blank rows above and below."""
    return "\n".join(row.strip(BLANK) for row in rows).strip("\n").split("\n")


def is_ragged(rows: list[str]) -> bool:
    """Whether the rows differ in length."""
    return len(set(map(len, rows))) > 1


def _counts_stop_short(rows: list[str]) -> bool:
    """Whether the map gives counts, and yet leaves a cell beside a mine blank."""
    if not all(row.isascii() for row in rows):
        return False
    labels = from_rows(rows)
    beside_a_mine = with_ring(is_any(labels, MINES + "9"))
    return bool(is_any(labels, "12345678").any() and is_any(labels[beside_a_mine], BLANK).any())


def filled(line: list[str]) -> list[str]:
    """The words that are not blank."""
    return [word for word in line if word != BLANK]


def trimmed(lines: Lines, nothing: str = "") -> Lines:
    """The lines from the first to the last that holds a word other than `nothing`."""
    kept = [number for number, line in enumerate(lines) if any(word != nothing for word in line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []
