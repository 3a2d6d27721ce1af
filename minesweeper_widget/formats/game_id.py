"""The game IDs of Simon Tatham's Mines: bare, in a link to its web version, or in one of its save files."""

import hashlib
import math
import re
from urllib.parse import unquote

import numpy as np

from ..engine.grid import as_cell
from ..engine.serialization import GameData
from ..engine.settings import MAX_SIDE, Size
from ..errors import MinesweeperError, quoted
from .unwrap import without_spaces

NUMBER = "[0-9]{1,9}"
GAME_ID = re.compile(
    f"(?P<cols>{NUMBER})x(?P<rows>{NUMBER})(n(?P<mines>{NUMBER}))?a?(x{NUMBER}y{NUMBER})?:"
    f"((?P<x>{NUMBER}),(?P<y>{NUMBER}),)?(?P<kind>[mu]?)(?P<hex>[0-9a-f]*)"
)
START = re.compile("[0-9]+x[0-9]+(n|a?[:#])")
WITHOUT_SIZE = re.compile("[0-9]+,[0-9]+,[mu][0-9a-f]{4}")
LINK = re.compile(r"(?:https?://|\.html|^(?=#))[^#\s]*#(?=[0-9]+x[0-9])|mines\.html")
SAVE_FIELD = re.compile(r"^[ \t]*(GAME|PARAMS|CPARAMS|DESC) *:[0-9]+:(.*)", re.MULTILINE)
MAX_LENGTH = MAX_SIDE**2  # The largest bitmap takes a quarter of this. The moves that follow in a save are not read.


def resembles(text: str) -> bool:
    """Whether the text starts as a game ID does, or is a link or a save file that may hold one."""
    head = unquote(text[:500]).lower()
    return bool(START.match(head) or WITHOUT_SIZE.match(head) or LINK.search(head) or _save_fields(text[:500]))


def read(text: str) -> GameData:
    """The board that the text holds, with its first click as the start."""
    if fields := _save_fields(text[:MAX_LENGTH]):
        return _read_id(_id_in_save(fields))
    if len(text) > MAX_LENGTH:
        raise MinesweeperError(f"it is too long for a board of up to {MAX_SIDE}x{MAX_SIDE}")
    text = unquote(text).lower()
    if WITHOUT_SIZE.match(text):
        raise MinesweeperError("it lacks the size: put that in front, as in '9x9:', or load the whole save file")
    return _read_id(text if START.match(text) else _id_in_link(text))


def _id_in_link(link: str) -> str:
    page, _, fragment = link.rpartition("](")[2].partition("#")  # Markdown has the address last: [words](address).
    if not fragment:
        raise MinesweeperError("the link names no game: copy the page's link 'by game ID'")
    if page and "mines" not in page:
        raise MinesweeperError("the link leads to another page than Mines")
    return fragment.rstrip(">).")


def _save_fields(text: str) -> dict[str, str]:
    return dict(SAVE_FIELD.findall(text.replace("\r", "\n")))


def _id_in_save(fields: dict[str, str]) -> str:
    if (game := fields.get("GAME", "Mines").strip()) != "Mines":
        raise MinesweeperError(f"it is a save of the puzzle {quoted(game)}, not of Mines")
    # CPARAMS is this game's size, and PARAMS the next one's. Their mine count is only what a new game would get.
    size = fields.get("CPARAMS") or fields.get("PARAMS")
    if not size or "DESC" not in fields:
        raise MinesweeperError("a save of Mines needs its CPARAMS and DESC lines: load the whole file")
    return f"{re.sub('n[0-9]+', '', size)}:{fields['DESC']}".lower()


def _read_id(text: str) -> GameData:
    text = without_spaces(text)
    if "#" in text or ":r" in text:
        raise MinesweeperError("it holds a random seed and no layout: make a move in Mines, then copy the game ID")
    parts = GAME_ID.fullmatch(text)
    if not parts:
        raise MinesweeperError("it is not of the form WxH[nN][a]:[x,y,][m|u]HEX")
    size, digits = Size(int(parts["rows"]), int(parts["cols"]), 0), parts["hex"]
    if len(digits) != (needed := math.ceil(size.cells / 4)):
        raise MinesweeperError(f"{size.cells} cells take {needed} hex digits, but it has {len(digits)}")
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if parts["kind"] == "m":
        bitmap = _unmasked(bitmap, size.cells)
    bits = np.unpackbits(np.frombuffer(bitmap, np.uint8), count=size.cells)
    layout = bits.astype(np.bool_).reshape(size.rows, size.cols)
    start = as_cell((int(parts["y"]), int(parts["x"])), size.rows, size.cols) if parts["x"] else None
    board = GameData.of_layout(layout, start)
    if parts["mines"] and int(parts["mines"]) != board.size.mines:
        raise MinesweeperError(f"it declares {parts['mines']} mines, but its bitmap has {board.size.mines}")
    if start and layout[start]:
        raise MinesweeperError(f"its first click, {parts['x']},{parts['y']}, is on a mine")
    return board


def _unmasked(bitmap: bytes, bits: int) -> bytes:
    half = len(bitmap) // 2
    second = _xor_with_mask(bitmap[half:], bitmap[:half])
    second[-1] &= 0xFF << (-bits % 8)
    return bytes(_xor_with_mask(bitmap[:half], bytes(second)) + second)


def _xor_with_mask(data: bytes, seed: bytes) -> bytearray:
    seeded, mask = hashlib.sha1(seed), bytearray()
    while len(mask) < len(data):
        block = seeded.copy()
        block.update(b"%d" % (len(mask) // seeded.digest_size))
        mask += block.digest()
    return bytearray(a ^ b for a, b in zip(data, mask, strict=False))
