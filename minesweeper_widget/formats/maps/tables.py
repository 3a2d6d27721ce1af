"""Cutting a map's lines into words, whether spaces, a spreadsheet's separators or a frame's bars set them apart."""

import re
from typing import NamedTuple

from ...engine.settings import MAX_SIDE
from ..wrapping import QUOTES
from .symbols import BLANK, DECIMAL, WORDS, check_size, of_value

SEPARATORS = "|,;\t"  # A line is cut at the first of these that it holds.
FRAME = "+-=|:"
MAX_ROWS = MAX_WORDS = MAX_SIDE + 100  # Room for the numbers at the edges, and for a margin.
MAX_WORD = 3 * MAX_SIDE  # The numbers of all the columns, run together.
BOLD_NUMBER = re.compile(r"\*\*([0-9]+)\*\*(?= *\|)")
BOX_DRAWING = dict.fromkeys(range(0x2500, 0x2580), "+") | {ord(bar): "|" for bar in "\u2502\u2503\u2551"}
# Quotes go, and so does the backslash that Markdown puts before a *.
PLAIN = BOX_DRAWING | dict.fromkeys(map(ord, QUOTES + "\\")) | {ord(BLANK): "\ufffd"}

Lines = list[list[str]]


class Table(NamedTuple):
    """The words of each line. A word is a cell, a run of cells such as "..*", or the number of a row or a column."""

    lines: Lines
    has_header: bool  # Whether a Markdown rule stands under the first line.


def cut(lines: list[str]) -> Table:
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


def inside_frame(lines: list[str]) -> list[str] | None:
    """The rows as they stand between the sides of a frame, if nothing but that frame is drawn."""
    rows = [line.translate(BOX_DRAWING).strip() for line in lines]
    if len(rows) > 2 and _is_rule(rows[0]) and _is_rule(rows[-1]):
        rows = rows[1:-1]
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
    return field.isdigit() or (len(of_value(field)) == 1 and field not in (",", ";"))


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
