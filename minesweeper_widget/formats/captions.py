"""The lines around a map that are not its rows: comments, titles, remarks and the rules of a frame.

A caption is skipped only if it could not be a row of this map with words in it. If it could, the map is refused.
"""

import re
from itertools import chain

from ..errors import MinesweeperError, quoted
from .maps import BLANK, CELLS, MINES, WORDS, of_value
from .tables import column_labels, filled, spells_safe_cells, split

# These start with "#" and are not comments: a spreadsheet's "#REF!", and a row with covered cells such as "# 1 1".
SHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
ROW_IN_PLAY = re.compile(rf'#([#?F{CELLS}]+|([\s,;"]+[#?F{CELLS}])+[,;]*)')
RULE = re.compile(r"[\s+|:]*[-=][\s+|:=-]*")
# Two or more letters, with the end of "Week3" or "luck...". A letter that was not saved as UTF-8 comes as U+FFFD.
WORD = re.compile(r"((?:[^\W\d_]|\ufffd){2,})(?:[\d.]+(?![^\s,;\"]))?")
CELL_LETTERS = set("bmxfh")  # A game in play also shows F for a flag and H for a hidden cell.
DATE_OR_BOLD_TITLE = re.compile(r"\b\d+(?:[-/:]\d+)+|^\*\*[A-Za-z][^*]*\*\*[,;\t]*$")
BLANK_ROW = re.compile(r'[ "]*[,;\t][ ",;\t]*')
NUMBER = re.compile(r"\d+(x\d+)?")
NO_CELLS = re.compile(r'[\s,;"|+:=-]*')  # A blank line, a blank row or a rule.
GAPS = re.compile(r"[\s,;|\"'`\\]+")


def is_comment(line: str) -> bool:
    """Whether the whole line is a comment."""
    text = line.strip(' \t"')
    return text.startswith(("#", "//")) and not SHEET_ERROR.match(text) and not ROW_IN_PLAY.fullmatch(text)


def is_rule(line: str) -> bool:
    """Whether the line is the edge of a frame, or the underline of a title or a Markdown header."""
    return bool(RULE.fullmatch(line))


def is_caption(line: str) -> bool:
    """Whether the line is a comment or has a real word. A row with a typing error is neither."""
    ends = f"{line[:100]} {line[-100:]}"  # A row can be long, and a word in its middle is refused as a cell anyway.
    words = {word.lower() for word in WORD.findall(ends)} - set(WORDS)
    return is_comment(line) or any(len(set(word) - CELL_LETTERS) > 1 for word in words)


def without_end_comment(line: str) -> str:
    """The line without a comment that follows its cells, as in "..*  # the mine"."""
    row, mark, comment = line.partition(" #")
    return row if mark and row.strip() and comment.strip() and is_comment("#" + comment) else line


def without_captions(lines: list[str], separator: str) -> list[str]:
    """The lines of the map itself. Comments may stand anywhere, and other captions only above or below it."""
    captions = {number for number, line in enumerate(lines) if _stands_apart(line, separator)}
    rows = [number for number, line in enumerate(lines) if number not in captions and not NO_CELLS.fullmatch(line)]
    pattern = RowPattern([lines[number] for number in rows], separator)
    for number in sorted(captions):
        line = lines[number]
        is_between_rows = bool(rows) and rows[0] < number < rows[-1]
        if pattern.may_match(line) or (is_between_rows and not is_comment(line)):
            raise MinesweeperError(
                f"line {number + 1}, {quoted(line.strip())}, has words or marks where a row could stand: "
                "write only cells in a row, and start a title or a remark with '# '"
            )
    kept = [number for number, line in enumerate(lines) if line and number not in captions]
    if not kept:
        return []
    first, last = kept[0], kept[-1]
    if not pattern.spells_safe_cells:
        _check_for_a_gap(lines[first], beyond=lines[:first])
        _check_for_a_gap(lines[last], beyond=lines[last + 1 :])
    return [lines[number] for number in range(first, last + 1) if number not in captions]


def _stands_apart(line: str, separator: str) -> bool:
    """Whether the line is no part of the table. A frame's rules are part of it, and so is a heading like "row,A,B"."""
    if is_rule(line):
        return separator != "|"
    return is_comment(line) or (is_caption(line) and not column_labels(split(line, separator)))


def _check_for_a_gap(row: str, beyond: list[str]) -> None:
    """Refuse a blank row of a sheet, if a title stands beyond it."""
    if BLANK_ROW.fullmatch(row) and any(line.strip() and not is_comment(line) for line in beyond):
        raise MinesweeperError(
            "the blank row beside its title could be safe cells or a gap: take out the title, and any gap"
        )


class RowPattern:
    """What the rows of one map look like. It tells a title from a row with a remark, or with a word for a cell."""

    def __init__(self, rows: list[str], separator: str) -> None:
        table = [split(row, separator) for row in rows] or [[]]
        symbols = [of_value(word) for word in set(chain(*table))]
        last_row = table[-1]  # The first line may be a size or a heading, but the last is a row.
        self.spells_safe_cells = spells_safe_cells(table)
        self._separator = separator
        self._indent = min(map(_indent, rows), default=0)
        self._fields = len(last_row)
        cells = filled(last_row) if self.spells_safe_cells else last_row
        self._width = max(len("".join(map(of_value, cells))), *(len(filled(row)) for row in table))
        self._longest_word = max(map(len, symbols), default=0)
        self._has_only_mines = bool(rows) and set("".join(symbols)) <= set(MINES + BLANK)

    def may_match(self, line: str) -> bool:
        """Whether this caption could be a row."""
        if is_rule(line):  # Some people write a safe cell as "-".
            return not self.spells_safe_cells and line.replace(" ", "") == "-" * self._width
        words = split(line, self._separator)
        if not self.spells_safe_cells and self._may_be_mostly_blank(line, words):
            return True
        return not is_comment(line) and (self._fills_the_fields(line, words) or self._has_enough_cells(line, words))

    def _may_be_mostly_blank(self, line: str, words: list[str]) -> bool:
        """Whether the line starts with a cell or a blank, or has a mine. Where safe cells are blank, that is a row."""
        if words[0] == BLANK or (self._separator == " " and _indent(line) > self._indent):
            return True
        runs = [] if is_comment(line) else self._runs(line)
        return any(line.lstrip(' |"').startswith(run) or set(run) & set(MINES) for run in runs)

    def _fills_the_fields(self, line: str, words: list[str]) -> bool:
        """Whether a line of a sheet could be a row, field for field. "Week 3,," cannot, but "mine,," may."""
        if self._separator == " " or self._separator not in line or len(words) < self._fields:
            return False
        if self.spells_safe_cells:
            return len(filled(words)) >= self._width or any(of_value(word) in set(CELLS) for word in words)
        is_one_phrase = " " in words[0] and not filled(words[1:])
        return not is_one_phrase

    def _has_enough_cells(self, line: str, words: list[str]) -> bool:
        """Whether the line has a row beside a remark, as "..* top" has, or words for cells, as "0 0 mine" has."""
        if self._has_only_mines:  # Its rows show so few cells that the 3 of "Week 3" would be enough.
            return False
        cells = "".join(self._runs(line))
        if len(cells) >= self._width or re.search(r"[.*]{3}", cells):
            return True
        has_repeats = len(set(filled(words))) < len(filled(words))
        return len(words) == self._fields and (2 * len(cells) > self._width or has_repeats)

    def _runs(self, line: str) -> list[str]:
        """The runs of cells between the words. A "12" or "9x9" is left out if no row has a word that long."""
        text = WORD.sub(_blank_unless_cells, DATE_OR_BOLD_TITLE.sub(" ", line))
        runs: list[str] = re.findall(f"[{CELLS}]+", " ".join(map(of_value, GAPS.split(text))))
        return [run for run in runs if len(run) <= self._longest_word or not NUMBER.fullmatch(run)]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _blank_unless_cells(word: re.Match[str]) -> str:
    """A space in place of the word, unless it stands for cells, as "True" and "MM" do."""
    is_cells = word[1].lower() in WORDS or set(word[1]) <= set(MINES)
    return word[0] if is_cells else " "
