"""The words around a map: comments, a title above it, a remark below it, and whatever stands outside its code fence.

A caption is dropped only if it holds no cells. Any other line is left for a row, and so is read or refused.
"""

import re

from ..engine.settings import MAX_SIDE
from ..errors import MinesweeperError
from .maps import BLANK, CELLS, MINES, WORDS, check_size, of_value

MAX_LINES = 4 * MAX_SIDE  # Each row may have a rule and a comment of its own.
MAX_LINE = 32 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell.
FENCE = re.compile(r"^[ \t]*(?:```|~~~)", re.MULTILINE)
LABELS = set(CELLS + "#FfHh?!+")  # A game in play shows these too, so a line of them is a row, though none to read.
GAPS = " \t,;|\"'`\\[]\u2502\u2503\u2551"  # What stands between the cells of a row.
RULES = "+-=:" + "".join(map(chr, range(0x2500, 0x2580)))  # What a frame is drawn with.
MARKED_AS_WORDS = re.compile(r"//|#[ ,;]|#$|\*\*[A-Za-z][^*]*\*\*$")  # A comment, or a title in bold.
PLAINLY_CELLS = re.compile("[.*]{3}|012|123")  # Part of a row, or the numbers of the columns.
DATE = re.compile(r"\b\d+(?:[-/:]\d+)+")
# Letters, with the digits or full stops that end them. A letter of another encoding than UTF-8 comes as U+FFFD.
WORD = re.compile(r"((?:[^\W\d_]|\ufffd){2,})(?:[\d.]+(?!\S))?")


class RowShape:
    """What the rows of one map look like, by which a row with a remark is told from a title."""

    def __init__(self, rows: list[str]) -> None:
        used = set().union(*rows)
        # An x is a mine only where nothing else is, so "3x3" is seldom cells.
        self._symbols = CELLS if used.isdisjoint("*BbMm") else CELLS.replace("Xx", "")
        filled = [row for row in rows if row.strip(GAPS + RULES)]
        sample = [_words(row) for row in filled[:3] + filled[-3:]]
        self._word_lengths = {len(word) for words in sample for word in words}
        self._width = min((len("".join(map(of_value, words))) for words in sample), default=1)
        self._fields = max((len(_fields(row)) for row in filled[:3]), default=1)
        self.has_blanks = used.isdisjoint(".0") and not used.isdisjoint(MINES)  # Whether a safe cell is left blank.
        self._indent = min(map(_indent, filled), default=0)

    def is_in(self, line: str) -> bool:
        """Whether the line holds cells: a row's worth of them, a field of a sheet, or blank ones before its words."""
        if self.has_blanks and line.strip() and _indent(line) > self._indent:
            return True
        if MARKED_AS_WORDS.match(line.lstrip(' \t"')):
            return False
        fields = _fields(line)
        if (len(fields) > 2 and set(fields) & set(CELLS)) or fields.count(BLANK) >= self._fields > 1:
            return True
        runs = self._runs(line)
        if self.has_blanks:  # A row may then show only one cell. A number by itself is likelier a title's.
            return any(not run.isdigit() or len(run) > 1 for run in runs)
        return any(len(run) >= self._width or PLAINLY_CELLS.search(run) for run in runs) or _is_mostly_cells(line)

    def _runs(self, line: str) -> list[str]:
        """The cells that stand side by side in the line. A number is cells only if the rows have words that long."""
        line = WORD.sub(lambda word: "~" if _foreign_letters(word[1]) else word[0], DATE.sub("~", line))
        words = ["~" if word.isdigit() and len(word) not in self._word_lengths else word for word in _words(line)]
        return re.findall(f"[{re.escape(self._symbols + BLANK)}]+", "".join(map(of_value, words)))


def is_caption(line: str) -> bool:
    """Whether the line is a comment or has a real word. A row with a typing error is neither."""
    return _is_comment(line) or _has_a_word(line)


def without_fence(text: str) -> str:
    """What a Markdown code fence holds, with any line outside it that holds cells."""
    before, *parts = FENCE.split(text, maxsplit=3) if "```" in text or "~~~" in text else [text]
    if len(parts) > 2:
        raise MinesweeperError("it has more than one code fence: give one map at a time")
    if not parts:
        return text
    language, _, inside = parts[0].partition("\n")
    if len(parts) == 1:
        return f"{before}{language}\n{inside}" if language.strip("`~ ") else before + inside
    shape = RowShape(inside.split("\n", MAX_LINES))
    above, below = (filter(shape.is_in, _lines(outside)) for outside in (before + language, parts[1]))
    return "\n".join([*above, inside.strip("\n"), *below])


def without_captions(text: str) -> list[str]:
    """The lines from the map's first to its last, without comments."""
    first_line, _, rest = text.lstrip().partition("\n")
    if separator := re.fullmatch(r'"?sep=(.)"?[,; ]*', first_line, re.IGNORECASE):
        text = rest.replace(separator[1], ",")
    lines = [line if _is_comment(line) else _without_comment(line) for line in _lines(text)]
    shape = RowShape([line for line in lines if not is_caption(line)])
    lines = [line for line in lines if not _is_comment(line) or shape.is_in(line)]
    return _without_title(_without_title(lines, shape)[::-1], shape)[::-1]


def _lines(text: str) -> list[str]:
    lines = text.strip("\n").split("\n", MAX_LINES)
    check_size(len(lines), MAX_LINES, "rows")
    check_size(max(map(len, lines)), MAX_LINE, "columns")
    return lines


def _without_title(lines: list[str], shape: RowShape) -> list[str]:
    """The lines from the first that is not a title, its underline or empty."""
    for number, line in enumerate(lines):
        is_underline = number and set(line.strip()) in ({"-"}, {"="})
        if line and not is_underline and (not _has_a_word(line) or shape.is_in(line)):
            if any(lines[:number]) and shape.has_blanks and set(_fields(line)) == {BLANK} and set(line) & set(",;\t"):
                raise MinesweeperError(
                    "the blank row beside its title could be safe cells or a gap: take out the title, and any gap"
                )
            return lines[number:]
    return []


def _is_comment(line: str) -> bool:
    line = line.strip(' \t"')
    if LABELS.issuperset(re.sub('[ \t,;"]', "", line)):
        return bool(re.fullmatch(r"#[,;]*|# .*\w\w.*", line))  # "# 16x16" is a comment, and "# 1 1" is a row.
    return line.startswith(("#", "//"))


def _without_comment(line: str) -> str:
    row, mark, rest = line.partition(" #")
    return row if mark and rest.strip() and _is_comment("#" + rest) else line


def _has_a_word(line: str) -> bool:
    """Whether the line has a real word: one with two different letters that no cell is written with."""
    return any(_foreign_letters(word) > 1 for word in WORD.findall(f"{line[:100]} {line[-100:]}"))


def _foreign_letters(word: str) -> int:
    return 0 if word.lower() in WORDS else len(set(word.lower()) - LABELS)


def _is_mostly_cells(line: str) -> bool:
    """Whether the line is a row in which a word has taken the place of a cell."""
    words = _words(line)
    return 2 * sum(bool(re.fullmatch(r"[0-9.*]", word)) for word in words) > len(words) > 1


def _fields(line: str) -> list[str]:
    return [of_value(field.strip(' "')) for field in re.split("[,;\t|]", line.strip(" ").strip("|"))]


def _words(line: str) -> list[str]:
    return re.findall(f"[^{re.escape(GAPS)}]+", line)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(GAPS))
