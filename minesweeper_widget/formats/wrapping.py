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
ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|[nrt\\'\"])")
LANGUAGE = r"(?<=```)(text|txt|csv|tsv|json|md|markdown|py|python)\b"  # What a code fence says that it holds.
OPENING = re.compile(f"b?(?P<quotes>(?P<quote>[{QUOTES}])(?P=quote){{0,2}})({LANGUAGE})?")


def check_length(source: str | bytes) -> None:
    """Refuse an input that is larger than any board's."""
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
