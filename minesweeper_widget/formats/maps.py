"""Maps: a line a row, as people type them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..engine.cells import Mask, count_neighbors
from ..engine.errors import MinesweeperError, quoted
from ..engine.labels import EMPTY, MINE, from_rows, is_any, to_rows
from ..engine.record import Record
from ..engine.settings import MAX_SIDE, Size
from .wrapping import check_length, unwrapped

NAME = "map"
MINES, DIGITS = "*BbMm", "012345678"
STRAY = re.compile(f"[^{MINES}{DIGITS}.]")
# Spreadsheets set cells apart with semicolons and quotes too.
AS_SPACES = str.maketrans(dict.fromkeys(',;"\t\u00a0', " "))

MapSource = str | Sequence[str] | Sequence[Sequence[bool]] | Mask


def write(layout: Mask) -> str:
    return "\n".join(to_rows(np.where(layout, ord(MINE), ord(EMPTY)).astype(np.uint8)))


def resembles(text: str) -> bool:
    """Whether most of the text is what maps are made of."""
    sample = "".join(text[-2000:].translate(AS_SPACES).split())
    return len(STRAY.findall(sample.replace("9", "0"))) <= len(sample) / 2


def read_any(source: MapSource) -> Record:
    """Read a text, a list of its rows, or a 2-D array of booleans."""
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "\n".join(str(row).rstrip("\r\n") for row in source)
    if isinstance(source, str):
        check_length(source)
        return read(unwrapped(source))
    try:
        layout = np.asarray(source)
    except ValueError:
        raise MinesweeperError("the rows of a map must all be of one length") from None
    if layout.dtype != np.bool_ or layout.ndim == 0:
        raise TypeError(f"a map must be text, a list of rows or an array of booleans, not {quoted(source)}")
    if layout.ndim != 2:
        raise MinesweeperError(f"a map must have 2 dimensions, not {layout.ndim}")
    Size(layout.shape[0], layout.shape[1], 0)  # Refuses a board that is too large before it is copied.
    return Record.of_layout(layout.copy())


def read(text: str) -> Record:
    records, errors = [], []
    for rows, declared in _readings(_lines(text)):
        try:
            records.append(_read_rows(rows, declared))
        except MinesweeperError as error:
            errors.append(error)
    if len(records) > 1:
        raise MinesweeperError("the map is ambiguous: its first line could be its size or a row. Leave the size out")
    if not records:
        raise errors[0]
    return records[0]


def _lines(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(AS_SPACES).strip()
    if not text:
        raise MinesweeperError("the map is empty")
    if text.count("\n") > MAX_SIDE + 1:  # A size and the column numbers may stand above the rows.
        raise MinesweeperError(f"a map may have from 1 to {MAX_SIDE} rows, and this one has more")
    return [line.strip() for line in text.split("\n")]


def _readings(lines: list[str]) -> Iterator[tuple[list[str], tuple[int, int] | None]]:
    """Each way to read the lines, the likeliest first: as rows of cells, and the size that is declared."""
    bodies: list[tuple[list[str], tuple[int, int] | None]] = [(lines, None)]
    if len(lines) > 1 and (size := re.fullmatch("([0-9]{1,9}) +([0-9]{1,9})", lines[0])):
        declared = int(size[1]), int(size[2])
        could_be_a_row = len(_cells(lines[0])) == len(_cells(lines[1])) and declared[0] != len(lines) - 1
        bodies.insert(could_be_a_row, (lines[1:], declared))
    for body, declared_size in bodies:
        if rows := _without_numbers(body):
            yield rows, declared_size
    for body, declared_size in bodies:
        yield [_cells(line) for line in body], declared_size


def _cells(line: str) -> str:
    return line.replace(" ", "")


def _without_numbers(lines: list[str]) -> list[str] | None:
    """The rows of cells, if there are numbers along the top and down the left."""
    heading, *body = lines
    for first in 0, 1:
        numbered = [re.match(f"0*{number}(?= )|{number}", line) for number, line in enumerate(body, first)]
        rows = [_cells(line[number.end() :]) for number, line in zip(numbered, body, strict=True) if number]
        if rows and len(rows) == len(body) and _numbers_columns(heading, len(rows[0])):
            return rows
    return None


def _numbers_columns(heading: str, cols: int) -> bool:
    """Whether the heading counts this many columns from 0 or 1: "0 1 2", "01 02 03" or "012"."""
    if not 0 < cols <= MAX_SIDE:
        return False
    words = [word.lstrip("0") or "0" for word in heading.split(maxsplit=cols)]
    counts = ([str(col) for col in range(first, first + cols)] for first in (0, 1))
    return any(words == count or heading == "".join(count) for count in counts)


def _read_rows(rows: list[str], declared: tuple[int, int] | None) -> Record:
    for row, cells in enumerate(rows):
        if stray := STRAY.search(cells):
            raise MinesweeperError(
                f"row {row}, column {stray.start()} (from 0) is {quoted(stray[0])}: "
                "a map has '*', 'B' or 'M' for a mine, and '.' or 0 to 8 for a safe cell"
            )
        if not cells:
            raise MinesweeperError(f"row {row} (from 0) is blank: blank lines may stand only around a map")
        if len(cells) != len(rows[0]):
            raise MinesweeperError(f"row {row} (from 0) is {len(cells)} long, but row 0 is {len(rows[0])}")
    size = Size(len(rows), len(rows[0]), 0)
    if declared and declared != (size.rows, size.cols):
        raise MinesweeperError(
            f"the first line says {declared[0]}x{declared[1]}, but the map is {size.rows}x{size.cols}"
        )
    labels = from_rows(rows)
    layout = is_any(labels, MINES)
    counts = count_neighbors(layout)
    for row, col in np.argwhere(is_any(labels, DIGITS) & (labels != counts + ord("0")))[:1]:
        raise MinesweeperError(
            f"row {row}, column {col} (from 0) says {rows[row][col]}, but the mines beside it number {counts[row, col]}"
        )
    return Record.of_layout(layout)
