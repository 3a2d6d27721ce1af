"""MBF, which Minesweeper Arbiter and JSMinesweeper exchange: as bytes, or as one line of hex."""

import re
import struct

import numpy as np

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError
from ..engine.game_data import GameData
from .mine_list import layout_of
from .wrapping import without_spaces

NAME = "MBF board"
HEADER = struct.Struct(">BBH")  # width, height, mines
MAX_SIDE = 255


def write(layout: Mask) -> bytes:
    """The layout as the bytes of an .mbf file."""
    rows, cols = layout.shape
    if max(rows, cols) > MAX_SIDE:
        raise MinesweeperError(f"MBF holds sides of up to {MAX_SIDE}, and this board is {rows}x{cols}")
    columns_first = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return HEADER.pack(cols, rows, len(columns_first)) + columns_first.tobytes()


def resembles(text: str) -> bool:
    """Whether the text is one line of hex. Digits that stand one by one are a row of cells, not bytes."""
    is_hex = len(text) >= 2 * HEADER.size and not re.search("[^0-9A-Fa-f \t]", text)
    return is_hex and len(text[:3].split()[0]) > 1


def is_in_pairs(text: str) -> bool:
    """Whether hex is spaced as bytes are, which is how nobody draws a row of cells."""
    return resembles(text) and all(len(word) == 2 for word in text[: 3 * HEADER.size].split())


def resembles_bytes(data: bytes) -> bool:
    """Whether the header could be a board's, which has room for its mines."""
    return len(data) < HEADER.size or has_declared_length(data) or _mines(data) < data[0] * data[1]


def has_declared_length(data: bytes) -> bool:
    """Whether the data lists as many mines as its header says."""
    return len(data) == HEADER.size + 2 * _mines(data)


def _mines(data: bytes) -> int:
    return int.from_bytes(data[2:4], "big")


def read(text: str) -> GameData:
    """The covered board that a line of hex holds."""
    digits = without_spaces(text)
    if len(digits) % 2:
        raise MinesweeperError(f"it has {len(digits)} hex digits, and they must come in pairs")
    return read_bytes(bytes.fromhex(digits))


def read_bytes(data: bytes) -> GameData:
    """The covered board that the bytes of a file hold."""
    if len(data) < HEADER.size:
        raise MinesweeperError(f"it has {len(data)} bytes, and its header alone takes {HEADER.size}")
    cols, rows, mines = HEADER.unpack_from(data)
    if not has_declared_length(data):
        raise MinesweeperError(f"it declares {mines} mines, but lists {(len(data) - HEADER.size) / 2:g}")
    columns_first = np.frombuffer(data, np.uint8, offset=HEADER.size).reshape(-1, 2)
    board = GameData.of_layout(layout_of(rows, cols, columns_first[:, ::-1]))
    if board.size.mines != mines:
        raise MinesweeperError("it lists the same mine twice")
    return board
