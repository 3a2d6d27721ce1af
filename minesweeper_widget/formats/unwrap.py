"""Undoing what editors, chats and Python's own printing do to a text."""

import base64
import binascii
import json
import os
import re
import string
from itertools import islice
from typing import Any

from ..engine.settings import MAX_SIDE
from ..errors import MinesweeperError, quoted
from .maps import check_size

MAX_INPUT = 32 * 2**20
QUOTES = "'\"`\u2018\u2019\u201c\u201d"
INVISIBLE = "\ufeff\u200b"  # A byte-order mark, and the zero-width space with which web pages wrap long words.
NO_SPACES = str.maketrans("", "", string.whitespace + "\u00a0")
MAX_ESCAPES = 200_000  # More than Python prints for the largest MBF board. Each one is slow to undo.
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"'}
ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|[nrt\\'\"])")
LANGUAGE = r"(?<=```)(text|txt|csv|tsv|json|md|markdown|py|python)\b"  # What a code fence says that it holds.
OPENING = re.compile(f"b?(?P<quotes>(?P<quote>[{QUOTES}])(?P=quote){{0,2}})({LANGUAGE})?")
# A printed list or array. `ast.literal_eval` cannot read NumPy's forms, and takes a gigabyte for the largest board.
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
PYTHON_QUOTES = "'\""


def check_length(source: str | bytes) -> None:
    """Refuse an input that is larger than any board's."""
    if len(source) > MAX_INPUT:
        raise MinesweeperError(f"the input is over the limit of {MAX_INPUT // 2**20} MB")


def decoded(data: bytes) -> str:
    """The bytes of a text file as text. What is not text comes out as characters that no format allows."""
    return data.decode(json.detect_encoding(data), "replace")  # UTF-8, or UTF-16 with or without its byte-order mark.


def with_newlines(text: str) -> str:
    """The text with plain line ends. Python's `csv` doubles the carriage return on Windows, unless told not to."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unquoted(text: str) -> str:
    """The text without the quotes, b'...' or code fence around it. Its spaces stay: in a map they can be cells."""
    for character in INVISIBLE:
        text = text.replace(character, "")
    inside = _inside_quotes(_inside_quotes(text))  # A chat's backticks may stand around Python's quotes.
    return text if inside == text else ESCAPE.sub(_unescaped, inside, count=MAX_ESCAPES)


def _inside_quotes(text: str) -> str:
    stripped = text.strip()
    opening = OPENING.match(stripped)
    if not opening or stripped[-1] not in QUOTES:
        return text
    quotes, quote = opening["quotes"], opening["quote"]
    if quotes == '""':  # CSV writes a blank cell like this.
        return text
    inside = stripped[opening.end() : -len(quotes)]
    closing = quotes if len(quotes) == 3 else quote
    closes_early = inside.count(closing) > inside.count("\\" + closing)  # As quotes around each cell do.
    return text if closes_early else inside


def printed_bytes(text: str) -> bytes | None:
    """The bytes, if the text is how Python prints some. Every byte counts, also one that is a space or a quote."""
    text = text.strip().strip(INVISIBLE + "`").strip()
    if text.startswith("bytearray(") and text.endswith(")"):
        text = text.removeprefix("bytearray(").removesuffix(")")
    if text.isascii() and text.startswith(("b'", 'b"')) and text[2:].endswith(text[1]):
        return ESCAPE.sub(_unescaped, text[2:-1], count=MAX_ESCAPES).encode("latin-1")
    return None


def _unescaped(escape: re.Match[str]) -> str:
    return ESCAPES.get(escape[1]) or chr(int(escape[1][1:], 16))


def printed_rows(text: str) -> list[Any]:
    """The rows of a printed list or array, each a string or a list of the words for its cells."""
    items = _nested_words(text)
    if len(items) > 1 and re.search(r"\] *\[", text):
        raise MinesweeperError("brackets may stand around a row, but not around each cell")
    rows = items[0] if len(items) == 1 and isinstance(items[0], list) else items
    if all(isinstance(row, str) and row[0] in PYTHON_QUOTES for row in rows):
        return [row[1:-1] for row in rows]
    if all(isinstance(row, str) for row in rows):
        rows = [rows]
    if not all(isinstance(row, list) and all(isinstance(word, str) for word in row) for row in rows):
        raise MinesweeperError(NOT_ROWS)
    return [[word.strip(PYTHON_QUOTES) for word in row] for row in rows]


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


def without_spaces(text: str) -> str:
    """The text on one line, however it was wrapped or spaced."""
    return text.translate(NO_SPACES)


def from_base64(text: str) -> bytes:
    """Decode base64 in either alphabet, wrapped or not, padded or not."""
    letters = without_spaces(text).rstrip("=").replace("-", "+").replace("_", "/")
    if stray := re.search("[^A-Za-z0-9+/]", letters):
        raise MinesweeperError(f"character {stray.start() + 1}, {quoted(stray[0])}, has no place in base64")
    try:
        return base64.b64decode(letters + "==")
    except binascii.Error:
        raise MinesweeperError("its base64 stops in the middle of a byte, so it was cut short") from None


def base64_head(text: str) -> bytes:
    """The first few bytes that the text would decode to: enough to tell one format from another."""
    letters = re.match("([A-Za-z0-9+/_-]{4}){1,4}", without_spaces(text[:1000]))
    return from_base64(letters[0]) if letters else b""


def is_file_name(text: str) -> bool:
    """Whether the text is the name of a file that exists, or looks like a file's name."""
    name = text.strip().strip("'\"")
    if not name.strip(".") or len(name) > 4096 or not name.isprintable() or "://" in name or ".html#" in name:
        return False
    # Unlike Path's, this exists() shrugs at a "name" that is too long to be one.
    return os.path.exists(name) or bool(re.search(r"\w\.[a-zA-Z]\w{1,4}$|^[~.]*/|^[A-Za-z]:\\", name))  # noqa: PTH110
