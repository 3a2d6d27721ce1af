"""The game IDs of Simon Tatham's Mines."""

import hashlib
import math
import re

import numpy as np

from ..engine.cells import as_cell
from ..engine.errors import MinesweeperError
from ..engine.record import Record
from ..engine.settings import Size
from .wrapping import without_spaces

NAME = "game ID"
NUMBER = "[0-9]{1,9}"
GAME_ID = re.compile(
    f"(?P<cols>{NUMBER})x(?P<rows>{NUMBER})(n(?P<mines>{NUMBER}))?a?:"
    f"((?P<x>{NUMBER}),(?P<y>{NUMBER}),)?(?P<kind>[mu]?)(?P<hex>[0-9a-f]*)"
)


def resembles(text: str) -> bool:
    return bool(re.match(r"[0-9]+[xX][0-9]+(n|a?[:#])", text[:100]))


def read(text: str) -> Record:
    text = without_spaces(text).lower()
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
    record = Record.of_layout(layout, start)
    if parts["mines"] and int(parts["mines"]) != record.size.mines:
        raise MinesweeperError(f"it declares {parts['mines']} mines, but its bitmap has {record.size.mines}")
    if start and layout[start]:
        raise MinesweeperError(f"its first click, {parts['x']},{parts['y']}, is on a mine")
    return record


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
