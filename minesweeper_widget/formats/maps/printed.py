"""A list or an array as Python, NumPy or JSON prints it.

`ast.literal_eval` cannot read NumPy's forms, and takes a gigabyte for the largest board.
"""

import re
from itertools import islice
from typing import Any

from ...engine.errors import MinesweeperError
from ...engine.settings import MAX_SIDE
from .captions import is_caption
from .symbols import check_size

# As in "[[", "board = np.array([" or a notebook's "Out[3]: array([".
START = re.compile(r"^[ \t]*(?:\w+ *= *|Out\[\d+\]: *)?((?:[\w.]+\()?[\[({])", re.MULTILINE)
TOKEN = re.compile(
    r"""
      (?P<skip>  \#.* | (?:dtype|shape)=(?:\([^()]*\)|[^,()]*) )
    | (?P<call>  [\w.]{1,30}\( )                     # array(...) and np.int64(...) only wrap what they hold.
    | (?P<open>  [\[({] )
    | (?P<close> [\])}] )
    | (?P<word>  '[^']*' | "[^"]*" | [^\s,;\[\](){}]+ )
    """,
    re.VERBOSE,
)
MAX_DEPTH = 6
MAX_TOKENS = 3 * (MAX_SIDE + 1) ** 2  # np.int64(0) is three.
NOT_ROWS = "a printed list must hold rows of cells, and nothing else"
QUOTES = "'\""


def find(text: str) -> str | None:
    """The text from its first bracket on, if only captions stand above that."""
    start = START.search(text, 0, 2000)
    if start and all(is_caption(line) or not line.strip() for line in text[: start.start()].splitlines()):
        return text[start.start(1) :]
    return None


def parse(text: str) -> list[Any]:
    """The rows that the text lists, each a string or a list of the words for its cells."""
    items = _nested_words(text)
    if len(items) > 1 and re.search(r"\] *\[", text):
        raise MinesweeperError("brackets may stand around a row, but not around each cell")
    rows = items[0] if len(items) == 1 and isinstance(items[0], list) else items
    if all(isinstance(row, str) and row[0] in QUOTES for row in rows):
        return [row[1:-1] for row in rows]
    if all(isinstance(row, str) for row in rows):
        rows = [rows]
    if not all(isinstance(row, list) and all(isinstance(word, str) for word in row) for row in rows):
        raise MinesweeperError(NOT_ROWS)
    return [[word.strip(QUOTES) for word in row] for row in rows]


def _nested_words(text: str) -> list[Any]:
    stack: list[tuple[str | None, list[Any]]] = [(None, [])]  # Each bracket that is open, with its items so far.
    for token in islice(TOKEN.finditer(text), MAX_TOKENS):
        if token.lastgroup == "word":
            stack[-1][1].append(_cell_word(token[0]))
        elif token.lastgroup in ("open", "call"):
            stack.append((token.lastgroup, []))
            if len(stack) > MAX_DEPTH or [opened_by for opened_by, _ in stack].count("open") > 2:
                raise MinesweeperError(NOT_ROWS)
        elif token.lastgroup == "close" and len(stack) == 1:
            raise MinesweeperError("it closes a bracket that it never opened")
        elif token.lastgroup == "close":
            opened_by, items = stack.pop()
            stack[-1][1].extend(items if opened_by == "call" else [items])
        check_size(len(stack[-1][1]), MAX_SIDE, "rows and columns")
    if len(stack) > 1:
        raise MinesweeperError("it ends before its last bracket is closed, so it was cut short")
    return stack[0][1]


def _cell_word(word: str) -> str:
    if word == "...":
        raise MinesweeperError("NumPy has left cells out, and printed '...' for them: print array.tolist() instead")
    return word.removeprefix("np.").removesuffix("_") if word.startswith("np.") else word  # As in np.True_.
