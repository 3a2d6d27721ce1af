"""Undoing what editors, chats and Python's own printing do to a text."""

import base64
import binascii
import codecs
import re
import string

from ..engine.errors import MinesweeperError, quoted

MAX_INPUT = 32 * 2**20
QUOTES = "'\"`\u2018\u2019\u201c\u201d"
INVISIBLE = "\ufeff\u200b"  # A byte-order mark, and the zero-width space with which web pages wrap long words.
NO_SPACES = str.maketrans("", "", string.whitespace + "\u00a0")
MAX_ESCAPES = 200_000  # More than Python prints for the largest MBF board. Each one is slow to undo.
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\", "'": "'", '"': '"'}


def check_length(source: str | bytes) -> None:
    if len(source) > MAX_INPUT:
        raise MinesweeperError(f"the input is over the limit of {MAX_INPUT // 2**20} MB")


def decoded(data: bytes) -> str:
    """The bytes of a text file as text. What is not text comes out as characters that no format allows."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    # Without a byte-order mark, ASCII in UTF-16 still shows by the zero in every second byte.
    for encoding, high_bytes in ("utf-16-le", data[1::2]), ("utf-16-be", data[::2]):
        if high_bytes and not high_bytes.strip(b"\0"):
            return data.decode(encoding, "replace")
    return data.decode("utf-8", "replace")


def unwrapped(text: str) -> str:
    """The text without the spaces, quotes or b'...' around it."""
    for character in INVISIBLE:
        text = text.replace(character, "")
    text = text.strip()
    opening = re.match(f"b?[{QUOTES}]{{1,3}}", text)
    if not opening or text[-1] not in QUOTES:
        return text
    quotes = len(opening[0].lstrip("b"))
    return re.sub(r"\\(x[0-9a-f]{2}|[nrt\\'\"])", _unescaped, text[opening.end() : -quotes].strip(), count=MAX_ESCAPES)


def _unescaped(escape: re.Match[str]) -> str:
    return ESCAPES.get(escape[1]) or chr(int(escape[1][1:], 16))


def without_spaces(text: str) -> str:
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
