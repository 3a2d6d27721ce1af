"""Maps: a board drawn cell by cell, in the forms in which people type, print and save one.

A text goes through four steps, each with a module. Here _ is a blank cell:

    the text    captions drop    tables cut it    edges take off    symbols find
                the title        into words       the numbers       the mines
    Week 3
    ,0,1,2      ,0,1,2           _ 0 1 2
    0,,1,*      0,,1,*           0 _ 1 *          _1*               ..*
    1,,1,1      1,,1,1           1 _ 1 1          _11               ...

A list or an array, real or printed, has no captions or edges to lose, and goes straight to the last step.
"""

from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.cells import Mask
from ...engine.errors import MinesweeperError, quoted
from ...engine.game_data import GameData
from ...engine.labels import EMPTY, MINE, to_rows
from ...engine.settings import Size
from ..other_files import is_file_name
from ..wrapping import check_length, unquoted
from . import captions, edges, printed, symbols, tables
from .edges import Reading

NAME = "map"
FOR_A_FILE = "to read a file, give Game.load a pathlib.Path"
MAP_CHARACTERS = set(symbols.CELLS + tables.FRAME + '[],;"')

MapSource = str | Sequence[str] | Sequence[Sequence[bool | float | str | None]] | NDArray[Any]


def write(layout: Mask) -> str:
    """The layout as a line a row, with "*" for a mine and "." for a safe cell."""
    return "\n".join(to_rows(np.where(layout, ord(MINE), ord(EMPTY)).astype(np.uint8)))


def resembles(text: str) -> bool:
    """Whether the text is a printed list, or is mostly what maps are made of once its captions are gone."""
    lines = [line for line in text[-2000:].splitlines() if not captions.is_caption(line)]
    sample = "".join("".join(lines).split())
    return bool(printed.find(text)) or 2 * sum(character in MAP_CHARACTERS for character in sample) > len(sample)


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
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        text = "\n".join(str(row).rstrip("\r\n") for row in source)
        check_length(text)
        return read(unquoted(text), spaces_are_meant=True)
    return _read_array(source)


def read(text: str, spaces_are_meant: bool = False) -> GameData:
    """Read a text. Spaces at the ends of its lines are meant as cells if each line was a string of its own."""
    text = captions.inside_fence(text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " "))
    if printed_list := printed.find(text):
        return read_any(printed.parse(printed_list))
    lines = captions.without_captions(text)
    readings = edges.readings(tables.cut(lines))
    framed = tables.inside_frame(lines)
    by_spaces = _spaces_as_cells(framed or lines)
    if by_spaces is None:
        return _the_only_board(readings)
    if not any(character.isdigit() for character in set().union(*lines)):
        return by_spaces.board()  # Read in any other way, it is all mines.
    if framed or spaces_are_meant:
        readings = [by_spaces] if _possible([by_spaces]) else readings
    elif any(" " in line.strip() for line in lines) or not _possible(readings):  # Otherwise they are an indent.
        readings.append(by_spaces)
    return _the_only_board(readings)


def _spaces_as_cells(lines: list[str]) -> Reading | None:
    """The reading in which a space is an empty cell, if the map has mines and no other way to write such a cell."""
    used = set().union(*lines)
    if " " not in used or used.isdisjoint(symbols.MINES) or not used <= set(symbols.MINES + "12345678 "):
        return None
    return Reading("with a space as a safe cell", [line.replace(" ", "0") for line in lines])


def _possible(readings: list[Reading]) -> dict[str, GameData]:
    """The board of each reading that gives one, by the reading's name."""
    boards = {}
    for reading in readings:
        with suppress(MinesweeperError):
            boards[reading.name] = reading.board()
    return boards


def _the_only_board(readings: list[Reading]) -> GameData:
    boards = _possible(readings)
    if not boards:
        return readings[0].board()  # Raises the fault of the likeliest reading.
    if len(boards) == 1:
        return boards.popitem()[1]
    first, second, *_ = (f"{board.size.rows}x{board.size.cols} {name}" for name, board in boards.items())
    raise MinesweeperError(
        f"the map is ambiguous: it is {first}, and {second}. Write only the cells, as '*' and '.', to be clear"
    )


def _read_array(source: object) -> GameData:
    if isinstance(source, list | tuple):  # NumPy would copy a huge list before anything could refuse it.
        Size(len(source), max(len(row) if isinstance(row, list | tuple) else 1 for row in source), 0)
    try:
        array = np.asarray(source)
    except ValueError:
        raise MinesweeperError("the rows of a map must all be of one length") from None
    if array.ndim == 0:
        raise TypeError(f"a map must be text, a list of rows or a 2-D array, not {quoted(source)}")
    if array.ndim == 1 and array.dtype.kind == "U":
        return read_any(array.tolist())
    if array.ndim != 2:
        raise MinesweeperError(f"a map must have 2 dimensions, not {array.ndim}")
    Size(array.shape[0], array.shape[1], 0)
    if array.dtype == np.bool_:
        return GameData.of_layout(array.copy())
    return symbols.board(symbols.of_values(array.tolist()))
