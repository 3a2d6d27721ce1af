"""The words that stand around a map: a title, comments, a code fence and a spreadsheet's `sep=` line."""

import re

from ...engine.errors import MinesweeperError
from ...engine.settings import MAX_SIDE
from .symbols import CELLS, WORDS, check_size

MAX_LINES = 4 * MAX_SIDE  # Each row may have a rule and a comment of its own.
MAX_LINE = 32 * MAX_SIDE  # numpy.savetxt spends 26 characters on a cell.
FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
# A game in play shows these too. A line of them is a row that cannot be read, and must not vanish as a caption.
LABELS = set(CELLS + "#FfHh?!+")


def inside_fence(text: str) -> str:
    """What a Markdown code fence holds, or the whole text if it has none."""
    if "```" not in text and "~~~" not in text:
        return text
    parts = FENCE.split(text, maxsplit=3)
    if len(parts) > 3:
        raise MinesweeperError("it has more than one code fence: give one map at a time")
    return parts[1] if len(parts) == 3 else "".join(parts)


def is_caption(line: str) -> bool:
    """Whether the line is a comment or holds a real word. A row with a typing error does neither."""
    return _is_comment(line) or _is_prose(line)


def without_captions(text: str) -> list[str]:
    """The lines from the map's first to its last, without comments."""
    first_line, _, rest = text.lstrip().partition("\n")
    if separator := re.fullmatch(r'"?sep=(.)"?[,; ]*', first_line, re.IGNORECASE):
        text = rest.replace(separator[1], ",")
    lines = [_without_comment(line) for line in _lines(text) if not _is_comment(line)]
    return _without_title(_without_title(lines)[::-1])[::-1]


def _lines(text: str) -> list[str]:
    lines = text.strip("\n").split("\n", MAX_LINES)
    check_size(len(lines), MAX_LINES, "rows")
    check_size(max(map(len, lines)), MAX_LINE, "columns")
    return lines


def _without_title(lines: list[str]) -> list[str]:
    """The lines from the first that is not a title, its underline or empty."""
    for number, line in enumerate(lines):
        if line and not _is_prose(line) and not (number and set(line.strip()) in ({"-"}, {"="})):
            return lines[number:]
    return []


def _is_comment(line: str) -> bool:
    line = line.strip(' \t"')
    if not line.startswith("#"):
        return line.startswith("//")
    if LABELS.issuperset(re.sub('[ \t,;"]', "", line)):
        return bool(re.fullmatch(r"#[,;]*|# .*\w\w.*", line))  # "# 16x16" is a comment, and "# 1 1" is a row.
    return line.startswith("# ") or not _is_mostly_cells(line)  # A spreadsheet's #N/A is no comment.


def _without_comment(line: str) -> str:
    row, mark, rest = line.partition(" #")
    return row.rstrip(" ") if mark and _is_comment("#" + rest) and rest.strip() else line


def _is_prose(line: str) -> bool:
    return _has_a_word(line) and not _is_mostly_cells(line)


def _is_mostly_cells(line: str) -> bool:
    """Whether the line is a row into which a word has strayed."""
    words = re.findall(r'[^\s,;|"]+', line[:200])
    cells = [word for word in words if re.fullmatch(r"[0-9]|[0-9]*[*.][*.0-9]*", word)]
    others = len(words) - len(cells)
    return len(cells) > others or (others == 1 and not all(map(str.isdigit, cells)))


def _has_a_word(line: str) -> bool:
    """A word has two different letters that no cell is written with. One that is cut off here does not count."""
    words = re.findall(r"[^\W\d_]{2,}(?=[\W\d_])", f"{line} "[:200].lower())
    return any(len(set(word) - LABELS) > 1 and word not in WORDS for word in words)
