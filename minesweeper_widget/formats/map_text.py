"""A map's text, in the forms in which people type, print and save one.

The text is split into a table once, and is read only if every line is accounted for in exactly one way: as a row of
cells, a caption, a frame's rule, the size or the columns' labels. Below, _ is a blank cell.

    the text    without its    split into    without its
                captions       a table       labels
    Week 3
    ,0,1,2      ,0,1,2         _ 0 1 2
    0,,1,*      0,,1,*         0 _ 1 *       _1*
    1,,1,1      1,,1,1         1 _ 1 1       _11
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.serialization import GameData
from ..engine.settings import MAX_SIDE
from ..errors import MinesweeperError, quoted
from .captions import is_caption, is_comment, is_rule, without_captions, without_end_comment
from .maps import BLANK, CELLS, MINES, board_of, check_size, of_value, read_array
from .tables import MIN_LABELS, Table, are_labels, cells_of, filled, separator_of, split
from .unwrap import check_length, is_file_name, printed_rows, unquoted, with_newlines

MapSource = str | Sequence[str] | Sequence[Sequence[bool | float | str | None]] | NDArray[Any]
Readings = dict[str, Callable[[], GameData]]  # The ways to read a text, by the names that an error gives them.

FOR_A_FILE = "to read a file, give Game.load a pathlib.Path"
WITH_SPACES = "with a space as a safe cell"
MAX_LINES = 4 * MAX_SIDE  # Each row may have a rule and a comment of its own.
MAX_LINE = 32 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell.
MAP_CHARACTERS = set(CELLS + '+-=|:[],;"`')
BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | str.maketrans("─━═│┃║", "---|||")
FENCE = re.compile(r"^[ \t]*(```|~~~)[`~]*[a-z]* *$", re.MULTILINE)
SEP_LINE = re.compile(r'\s*"?sep=(.)"?[,; ]*$', re.IGNORECASE | re.MULTILINE)
# How a printed list starts: "[[", "board = np.array([" or a notebook's "Out[3]: array([". But "(Week 3)" is a title.
PRINTED = re.compile(r"(?:\w+ *= *|Out\[\d+\]: *)?((?:[\w.]+\()?[\[({])(?![A-Za-z][\w ]*\))")


def resembles(text: str) -> bool:
    """Whether the text is a printed list, or is mostly what maps are made of once its captions are gone."""
    lines = text[-2000:].splitlines()
    lines = [line for line in lines if not is_caption(line)] or lines
    sample = "".join(map(of_value, re.findall(r"\w+|\S", " ".join(lines))))
    is_mostly_cells = 2 * sum(character in MAP_CHARACTERS for character in sample) > len(sample)
    return is_mostly_cells or bool(PRINTED.match(text.lstrip()))


def read_any(source: MapSource) -> GameData:
    """Read a text, a list of rows, nested lists of cells or a 2-D array."""
    if isinstance(source, PathLike):
        raise TypeError(f"a map must be text, a list of rows or a 2-D array: {FOR_A_FILE}")
    if isinstance(source, str):
        check_length(source)
        try:
            return read(unquoted(source))
        except MinesweeperError as error:
            if is_file_name(source):
                raise MinesweeperError(f"{quoted(source)} is not a map: {FOR_A_FILE}") from error
            raise
    if isinstance(source, np.ndarray) and source.ndim == 1 and source.dtype.kind == "U":
        source = source.tolist()
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        text = "\n".join(str(row).rstrip("\r\n") for row in source)
        check_length(text)
        return read(unquoted(text), spaces_are_meant=True)
    return read_array(source)


def read(text: str, spaces_are_meant: bool = False) -> GameData:
    """Read a text. Spaces at the ends of its lines are meant as cells if each line was a string of its own."""
    text = with_newlines(text).replace("\u00a0", " ").replace("\u2212", "-")  # A no-break space and a minus sign.
    text = text.replace(BLANK, "\ufffd")  # This character marks blank cells below, so the text may not bring its own.
    text = FENCE.sub("", text)
    if printed := _printed_list(text):
        return read_any(printed_rows(printed))
    lines = _lines(text)
    separator = separator_of([line for line in lines if line.strip(" ") and not is_caption(line)])
    lines = without_captions(lines, separator)
    readings = _readings_of(*_table_of(lines, separator))
    framed = _inside_frame(lines)
    if spaced := _with_spaces_as_cells(framed or lines):
        if set("".join(lines)).isdisjoint("12345678"):  # Without counts, any other reading finds only mines.
            return board_of(spaced)
        readings[WITH_SPACES] = partial(board_of, spaced)
    return _the_only_board(readings, spaces_are_meant or bool(framed))


def _printed_list(text: str) -> str | None:
    """The printed list or array, if the text holds one and only captions stand around it."""
    lines = [line.strip() for line in text.split("\n", MAX_LINES)]
    inside = [number for number, line in enumerate(lines) if _may_be_in_a_list(line)]
    if not inside or not (start := PRINTED.match(lines[inside[0]])):
        return None
    return "\n".join(lines[inside[0] : inside[-1] + 1])[start.start(1) :]


def _may_be_in_a_list(line: str) -> bool:
    """Whether the line is no caption. "array([" and "dtype=int8)" have real words, and yet belong to the list."""
    if not line or is_comment(line):
        return False
    return bool(PRINTED.match(line)) or "]" in line or "dtype=" in line or not is_caption(line)


def _lines(text: str) -> list[str]:
    """The lines, with plain characters for a drawn frame, and semicolons for what a sep= line names."""
    if named := SEP_LINE.match(text):
        text = text[named.end() :].replace(named[1], ";")
    lines = text.rstrip("\n").split("\n", MAX_LINES)
    check_size(len(lines), MAX_LINES, "rows")
    check_size(max(map(len, lines)), MAX_LINE, "columns")
    return [without_end_comment(line).translate(BOX_DRAWING) for line in lines]


def _table_of(lines: list[str], separator: str) -> tuple[Table, bool]:
    """The words of each line but the rules, and whether the first is a Markdown header. A frame's rule has +."""
    padding = " " if separator == "\t" else " \t"
    shown = [number for number, line in enumerate(lines) if line.strip(padding)]
    lines = lines[shown[0] : shown[-1] + 1] if shown else []
    rules = [number for number, line in enumerate(lines) if is_rule(line)]
    table = [split(line, separator) for number, line in enumerate(lines) if number not in rules]
    return table, rules == [1] and not lines[1].lstrip().startswith("+")


def _readings_of(table: Table, has_header: bool) -> Readings:
    """Each way to read the table, the likeliest first. They differ in what the first line is."""
    as_cells: Readings = {"with every line as cells": partial(_board, table)}
    if len(table) < 2:
        return as_cells
    first, body = filled(table[0]), table[1:]
    if has_header and not first:  # Markdown has no table without a header, so people leave it blank.
        return {"without its header": partial(_board, body)}
    if has_header and are_labels(first) and len(first) == len(body[0]) < MIN_LABELS:
        return as_cells | {"with its first line as the numbers of its columns": partial(_board, body)}
    if len(first) == 2 and all(re.fullmatch("[0-9]{1,9}", word) for word in first):
        size = int(first[0]), int(first[1])
        body = list(dropwhile(lambda row: not row, body))
        sized: Readings = {"with its first line as its size": partial(_board, body, size)}
        may_be_in_the_table = len(body[0]) == 2 or are_labels(first)
        return as_cells | sized if may_be_in_the_table else sized | as_cells
    return as_cells


def _board(table: Table, size: tuple[int, int] | None = None) -> GameData:
    """The board in the table, which must have this size if one is given."""
    board = board_of(cells_of(table, size))
    rows, cols = board.size.rows, board.size.cols
    if size and size != (rows, cols):
        raise MinesweeperError(f"the first line says {size[0]}x{size[1]}, but the map is {rows}x{cols}")
    return board


def _inside_frame(lines: list[str]) -> list[str] | None:
    """The rows as they stand between the sides of a frame, if nothing but that frame is drawn."""
    rows = [line.strip() for line in lines if line.strip()]
    rows = [row for number, row in enumerate(rows) if 0 < number < len(rows) - 1 or not is_rule(row)]
    return [row[1:-1] for row in rows] if all(re.fullmatch(r"\|[^|]+\|", row) for row in rows) else None


def _with_spaces_as_cells(lines: list[str]) -> list[str] | None:
    """The rows with 0 for each space, if the map has mines and no other way to write such a cell."""
    used, mines = set("".join(lines)), set(MINES + "9")
    if " " in used and used & mines and used <= mines | set("12345678 "):
        return [line.replace(" ", "0") for line in lines]
    return None


def _the_only_board(readings: Readings, spaces_are_meant: bool) -> GameData:
    """The board, if just one reading gives one. If none does, the error is that of the first."""
    boards, errors = {}, []
    for name, reading in readings.items():
        try:
            boards[name] = reading()
        except MinesweeperError as error:
            errors.append(error)
    if not boards:
        raise errors[0]
    if spaces_are_meant and WITH_SPACES in boards:
        return boards[WITH_SPACES]
    if len(boards) == 1:
        return boards.popitem()[1]
    first, second, *_ = (f"{board.size.rows}x{board.size.cols} {name}" for name, board in boards.items())
    raise MinesweeperError(
        f"the map is ambiguous: it is {first}, and {second}. Write only the cells, as '*' and '.', to be clear"
    )
