"""A map's text, in the forms in which people type, print and save one.

One rule holds throughout: a line that holds cells is read or refused, and never dropped. A text goes through these
steps, where _ is a blank cell:

    the text    without its    cut into    without the numbers
                captions       words       at its edges
    Week 3
    ,0,1,2      ,0,1,2         _ 0 1 2
    0,,1,*      0,,1,*         0 _ 1 *     _1*
    1,,1,1      1,,1,1         1 _ 1 1     _11

Where the edges can be taken in more ways than one, each is a reading, and just one of them must give a board.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os import PathLike
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.grid import with_ring
from ..engine.labels import from_rows, is_any
from ..engine.serialization import GameData
from ..engine.settings import MAX_SIDE
from ..errors import MinesweeperError, quoted
from .captions import RowShape, is_caption, without_captions, without_fence
from .maps import BLANK, CELLS, DECIMAL, MINES, WORDS, board_of, check_size, of_value, read_array
from .unwrap import QUOTES, check_length, is_file_name, printed_rows, unquoted, with_newlines

MapSource = str | Sequence[str] | Sequence[Sequence[bool | float | str | None]] | NDArray[Any]
Lines = list[list[str]]

FOR_A_FILE = "to read a file, give Game.load a pathlib.Path"
SEPARATORS = "|,;\t"  # A line is cut at the first of these that it holds.
FRAME = "+-=|:"
MAP_CHARACTERS = set(CELLS + FRAME + '[],;"')
MAX_ROWS = MAX_WORDS = MAX_SIDE + 100  # Room for the numbers at the edges, and for a margin.
MAX_WORD = 3 * MAX_SIDE  # The numbers of all the columns, run together.
BOLD_NUMBER = re.compile(r"\*\*([0-9]+)\*\*(?= *\|)")
BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | {ord(bar): "|" for bar in "\u2502\u2503\u2551"}
# Quotes go, and so does the backslash that Markdown puts before a *.
PLAIN = BOX_DRAWING | dict.fromkeys(map(ord, QUOTES + "\\")) | {ord(BLANK): "\ufffd"}
# Three counts in a line cannot run 0 1 2 or 1 2 3 from a corner, so from three on such a line is never cells.
SURELY_NUMBERS = 3
# How a printed list starts: "[[", "board = np.array([" or a notebook's "Out[3]: array([".
PRINTED = re.compile(r"^[ \t]*(?:\w+ *= *|Out\[\d+\]: *)?((?:[\w.]+\()?[\[({])", re.MULTILINE)


class Table(NamedTuple):
    """The words of each line. A word is a cell, a run of cells such as "..*", or the number of a row or a column."""

    lines: Lines
    has_header: bool  # Whether a Markdown rule stands under the first line.


class Reading(NamedTuple):
    """One way to read a map."""

    name: str
    rows: list[str]
    size: tuple[int, int] | None = None  # What a first line says that it is.

    def board(self) -> GameData:
        """The board that this reading gives. If it gives none, the error says why."""
        board = board_of(self.rows)
        rows, cols = board.size.rows, board.size.cols
        if self.size and self.size != (rows, cols):
            raise MinesweeperError(f"the first line says {self.size[0]}x{self.size[1]}, but the map is {rows}x{cols}")
        return board


def resembles(text: str) -> bool:
    """Whether the text is a printed list, or is mostly what maps are made of once its captions are gone."""
    lines = [line for line in text[-2000:].splitlines() if not is_caption(line)]
    sample = "".join("".join(lines).split())
    return bool(_find_printed(text)) or 2 * sum(character in MAP_CHARACTERS for character in sample) > len(sample)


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
    text = without_fence(with_newlines(text).replace("\u00a0", " "))
    if start := _find_printed(text):
        rows = printed_rows(text[start.start(1) :])
        above = text[: start.start()].splitlines()
        if not above or not any(map(RowShape([" ".join(row) for row in rows]).is_in, above)):
            return read_any(rows)
    lines = without_captions(text)
    readings = _readings_of(_cut(lines))
    framed = _inside_frame(lines)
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


def _find_printed(text: str) -> re.Match[str] | None:
    """Where a printed list starts, if only captions stand above it."""
    start = PRINTED.search(text, 0, 2000)
    above = text[: start.start()].splitlines() if start else []
    return start if all(is_caption(line) or not line.strip() for line in above) else None


def _spaces_as_cells(lines: list[str]) -> Reading | None:
    """The reading in which a space is an empty cell, if the map has mines and no other way to write such a cell."""
    used = set().union(*lines)
    if " " not in used or used.isdisjoint(MINES) or not used <= set(MINES + "12345678 "):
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


# From lines to words


def _cut(lines: list[str]) -> Table:
    """The lines as words, without the rules of a frame. A field that is left empty gives a BLANK."""
    lines = ["||" if line == '""' else line.translate(PLAIN) for line in lines]  # CSV's row of one blank cell.
    is_framed = any("|" in line or (_is_rule(line) and "+" in line) for line in lines)
    has_header = len(lines) > 1 and "|" in lines[0] and _is_rule(lines[1])
    if has_header:
        lines = [BOLD_NUMBER.sub(r"\1", line) for line in lines]
    lines = [line for line in lines if not (is_framed and _is_rule(line))]
    check_size(len(lines), MAX_ROWS, "rows")
    fields = [_fields(line) for line in lines]
    # Beside a run of cells, a tab is an indent and a comma is punctuation.
    is_sheet = all(_is_one_word(field) for field in {field for line in fields if len(line) > 1 for field in line})
    words = [_words(line, keep_blanks=is_sheet) for line in fields]
    return Table(_with_values_as_symbols(words), has_header)


def _inside_frame(lines: list[str]) -> list[str] | None:
    """The rows as they stand between the sides of a frame, if nothing but that frame is drawn."""
    rows = [line.translate(BOX_DRAWING).strip() for line in lines]
    rows = [row for number, row in enumerate(rows) if 0 < number < len(rows) - 1 or not _is_rule(row)]
    return [row[1:-1] for row in rows] if all(re.fullmatch(r"\|[^|]+\|", row) for row in rows) else None


def _is_rule(line: str) -> bool:
    return not line.strip(FRAME + " \t") and bool(line.strip("|: \t"))


def _fields(line: str) -> list[str]:
    if not line.strip(" "):
        return []
    separator = next((separator for separator in SEPARATORS if separator in line), "\n")
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    check_size(line.count(separator), MAX_WORDS, "columns")
    return [field.strip() for field in line.split(separator)]


def _is_one_word(field: str) -> bool:
    """A remark counts as one, so that its error names the column in which it stands."""
    is_remark = field[:2].isalpha() and not set(field[:2]) <= set(CELLS)
    return is_remark or field.isdigit() or (len(of_value(field)) == 1 and field not in (",", ";"))


def _words(fields: list[str], keep_blanks: bool) -> list[str]:
    if keep_blanks and (len(fields) > 1 or fields == [""]):
        return [field or BLANK for field in fields]
    words = re.sub("[,;]", " ", " ".join(fields)).split()
    check_size(len(words), MAX_WORDS, "columns")
    check_size(max(map(len, words), default=0), MAX_WORD, "columns")
    return words


def _with_values_as_symbols(lines: Lines) -> Lines:
    """Spell True, -1 and the like with one character. Among runs of cells, "1.0" is one of those."""
    words = set().union(*lines)
    values = {word for word in words if word.lower() in WORDS}
    decimals = {word for word in words if DECIMAL.fullmatch(word) and not word.endswith(".")}
    has_runs = any(len(word) > 1 and not word.isdigit() for word in words - values - decimals)
    stands_alone = any(len(line) == 1 and line[0] in decimals and "+" not in line[0] for line in lines)
    if not has_runs and not stands_alone:
        values |= decimals
    return [[of_value(word) if word in values else word for word in line] for line in lines] if values else lines


# What may stand at the edges: a size, numbers that count from 0, 1 or A, and a blank margin


def _readings_of(table: Table) -> list[Reading]:
    """Each way to read the table, the likeliest first."""
    lines = _trimmed(table.lines)
    has_header = table.has_header
    if has_header and lines and not _filled(lines[0]):  # Markdown has no table without a header.
        lines, has_header = lines[1:], False
    if not lines:
        return [Reading("", [])]
    found = [Reading("with every line as cells", _rows(lines))]
    first_line, *body = _trimmed(lines, BLANK) or lines
    if body and not table.has_header and (size := _size(first_line)):
        sized = Reading("with its first line as its size", _rows(body, size), size)
        is_a_row = len("".join(first_line)) == len("".join(body[0])) and size[0] != len(body)
        is_a_heading = _counts_columns(_filled(first_line), len(found[0].rows[0])) and len(found[0].rows) == len(body)
        found = [*found, sized] if is_a_row or is_a_heading else [sized, *found]
    elif body and has_header and len(first_line) < SURELY_NUMBERS and _counts_columns(first_line, len(body[0])):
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
    if len(rows) > 1 and len(lines[0]) >= SURELY_NUMBERS and _counts_columns(lines[0], len(rows[1])):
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
        if heading[:1] == [BLANK] and _counts_columns(_filled(heading), len(rows[0])):
            return rows
        rows = _without_blank_ends(rows)
        if _counts_columns(_filled(heading), len(rows[0])):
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


def _counts_columns(heading: list[str], cols: int) -> bool:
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
    """The rows without the blank cells at their ends, and without the blank rows above and below."""
    return "\n".join(row.strip(BLANK) for row in rows).strip("\n").split("\n")


def _is_ragged(rows: list[str]) -> bool:
    """Whether the rows differ in length."""
    return len(set(map(len, rows))) > 1


def _counts_stop_short(rows: list[str]) -> bool:
    """Whether the map gives counts, and yet leaves a cell beside a mine blank."""
    if not all(row.isascii() for row in rows):
        return False
    labels = from_rows(rows)
    beside_a_mine = with_ring(is_any(labels, MINES + "9"))
    return bool(is_any(labels, "12345678").any() and is_any(labels[beside_a_mine], BLANK).any())


def _filled(line: list[str]) -> list[str]:
    """The words that are not blank."""
    return [word for word in line if word != BLANK]


def _trimmed(lines: Lines, nothing: str = "") -> Lines:
    """The lines from the first to the last that holds a word other than `nothing`."""
    kept = [number for number, line in enumerate(lines) if any(word != nothing for word in line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []
