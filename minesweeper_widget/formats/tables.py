"""A map's lines as a table of words, and the cells inside that table's numbered edges and blank margin.

A word is one cell such as "*" or "1.0", a run of cells such as "..*", or the label of a row or a column.
"""

import csv
import re
from itertools import chain, dropwhile
from string import ascii_uppercase

from ..engine.grid import with_ring
from ..engine.labels import from_rows, is_any
from ..engine.settings import MAX_SIDE
from ..errors import MinesweeperError
from .maps import BLANK, CELLS, MINES, check_rows, check_size, of_row, of_value
from .unwrap import QUOTES

Table = list[list[str]]

MAX_WORDS = MAX_SIDE + 100  # This leaves room for the row's label and a margin.
MIN_LABELS = 3  # No mines give the counts 0 1 2 or 1 2 3 along a whole edge, so three labels cannot be cells.
LABEL = re.compile(r"^\**0*(\w+)[*:]*$")  # A label may be written "1", "01", "1:" or, in Markdown, "**1**".
SHORT_DECIMAL = re.compile(r"\d[.,]0*")


def separator_of(lines: list[str]) -> str:
    """The character that sets the cells apart in these lines."""
    text = "\n".join(lines)
    for separator in "|;,":
        if separator in text:
            return separator
    # Before anything longer than a cell or a number, a tab is an indent. The first line may be a size, such as "2 3".
    fields = {field.strip(' "') for line in lines[1:] or lines for field in set(line.split("\t"))}
    is_sheet = "\t" in text and all(field.isdigit() or len(of_value(field)) == 1 for field in fields)
    return "\t" if is_sheet else " "


def split(line: str, separator: str) -> list[str]:
    """The words of a line, with BLANK for each field that is left empty."""
    if separator == " " or separator not in line:
        words = line.split()
    elif separator == "|":
        fields = line.strip().removeprefix("|").removesuffix("|").split("|")
        words = [word for field in fields for word in field.split() or [""]]
    else:
        words = next(csv.reader([line], delimiter=separator))
    check_size(len(words), MAX_WORDS, "columns")
    return [word.strip(QUOTES + " \t\\") or BLANK for word in words]  # Markdown puts a backslash before a *.


def filled(words: list[str]) -> list[str]:
    """The words that are not blank."""
    return [word for word in words if word != BLANK]


def spells_safe_cells(table: Table) -> bool:
    """Whether the table writes its safe cells as "." or 0, so that a blank is not one."""
    symbols = "".join(map(of_value, set(chain(*table))))
    return "." in symbols or "0" in symbols


def are_labels(words: list[str]) -> bool:
    """Whether the words count up from 0, 1 or A."""
    labels = [LABEL.sub(r"\1", word).upper() for word in words]
    numbers = [str(number) for number in range(len(words) + 1)]
    return bool(labels) and labels in (numbers[:-1], numbers[1:], list(ascii_uppercase[: len(words)]))


def cells_of(table: Table, size: tuple[int, int] | None = None) -> list[str]:
    """The table's rows of cells, one character each. Where labels or a size give the width, every blank counts."""
    if not table:
        return []
    if rows := _inside_both_labels(_cropped(table)):
        return rows
    if len(table) >= MIN_LABELS and (body := _after_row_labels(table)):
        return _symbols(_without_margin(body))
    if rows := _under_column_labels(table):
        return rows
    return _symbols(table if size == (len(table), len(table[0])) else _without_margin(table))


def _inside_both_labels(table: Table) -> list[str] | None:
    """The rows of cells, if there are labels along the top and down the left."""
    width = len(column_labels(table[0])) if table else 0
    body = table[1:]
    if width == 0 or BLANK in table[0][1:]:
        return None
    if width == len(body) == 1:  # ",1" over "1," is four cells, not one cell with two labels.
        return None
    if all(len(row) == 1 and len(row[0]) > width for row in body):
        body = [[word[:-width], word[-width:]] for [word] in body]  # The label touches the cells, as in "0..*".
    rows = _symbols(_after_row_labels(body) or [])
    return rows if rows and len(rows[0]) == width else None


def _under_column_labels(table: Table) -> list[str] | None:
    """The rows of cells, if there are labels along the top alone."""
    table = list(dropwhile(lambda row: not filled(row), table))
    width = len(column_labels(table[0])) if table else 0
    if width < MIN_LABELS:
        return None
    for body in _without_margin(table[1:]), table[1:]:
        rows = _symbols(body)
        if rows and len(rows[0]) == width:
            return rows
    return None


def column_labels(row: list[str]) -> list[str]:
    """The row's labels, if it is a heading such as "0 1 2", "012" or "row,A,B,C". Any other row has none."""
    words = filled(row)
    if len(words) == 1:
        words = list(words[0])
    elif len(words) > 2 and len(words[0]) > 1 and words[0].isalpha():
        words = words[1:]
    return words if are_labels(words) else []


def _after_row_labels(table: Table) -> Table | None:
    """The rest of each row, if every row starts with its label."""
    rows = [list(dropwhile(lambda word: word == BLANK, row)) for row in table]
    if all(len(row) > 1 for row in rows) and are_labels([row[0] for row in rows]):
        return [row[1:] for row in rows]
    return None


def _without_margin(table: Table) -> Table:
    """The table without the blanks around it, unless a blank is how it writes a safe cell."""
    if BLANK not in chain(*table) or not (spells_safe_cells(table) or _has_a_count_missing(table)):
        return table
    cropped = _cropped(table)
    if cropped != table and BLANK in chain(*cropped):
        raise MinesweeperError(
            "the blanks around it could be safe cells or a margin, since it writes a safe cell in two ways or lacks a "
            "count beside a mine: write '.' in each safe cell"
        )
    return cropped


def _has_a_count_missing(table: Table) -> bool:
    """Whether the table gives counts, and yet leaves a cell beside a mine blank."""
    rows = _symbols(table)
    check_rows(rows, allowed=CELLS + BLANK)
    labels = from_rows(rows)
    beside_a_mine = with_ring(is_any(labels, MINES + "9"))
    return bool(is_any(labels, "12345678").any() and is_any(labels[beside_a_mine], BLANK).any())


def _cropped(table: Table) -> Table:
    """The smallest rectangle of the table that holds all of its words."""
    rows = [number for number, row in enumerate(table) if filled(row)]
    cols = {col for row in table for col, word in enumerate(row) if word != BLANK}
    return [row[min(cols) : max(cols) + 1] for row in table[rows[0] : rows[-1] + 1]] if rows else []


def _symbols(table: Table) -> list[str]:
    """Each row as one character a cell. A row's only word is a run of cells, unless every word is one value."""
    is_one_column = bool(table) and all(len(row) == 1 for row in table)
    if is_one_column and all(SHORT_DECIMAL.fullmatch(word) for [word] in table):
        raise MinesweeperError(
            f"the map is ambiguous: {table[0][0]!r} could be one number or a row of cells. Write cells as '*' and '.'"
        )
    has_runs = any(len(of_value(word)) > 1 for word in set(chain(*table)))
    return [row[0] if has_runs and len(row) == 1 else of_row(number, row) for number, row in enumerate(table)]
