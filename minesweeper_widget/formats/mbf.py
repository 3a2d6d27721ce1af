"""MBF, which Minesweeper Arbiter and JSMinesweeper exchange: as bytes, or as one line of hex."""

import re
import struct

import numpy as np

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError
from ..engine.record import Record
from .mine_list import layout_of
from .wrapping import without_spaces

NAME = "MBF board"
HEADER = struct.Struct(">BBH")  # width, height, mines
MAX_SIDE = 255


def write(layout: Mask) -> bytes:
    rows, cols = layout.shape
    if max(rows, cols) > MAX_SIDE:
        raise MinesweeperError(f"MBF holds sides of up to {MAX_SIDE}, and this board is {rows}x{cols}")
    columns_first = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return HEADER.pack(cols, rows, len(columns_first)) + columns_first.tobytes()


def resembles(text: str) -> bool:
    return len(text) >= 2 * HEADER.size and not re.search("[^0-9A-Fa-f \t]", text)


def has_declared_length(data: bytes) -> bool:
    return len(data) == HEADER.size + 2 * int.from_bytes(data[2:4], "big")


def read(text: str) -> Record:
    digits = without_spaces(text)
    if len(digits) % 2:
        raise MinesweeperError(f"it has {len(digits)} hex digits, and they must come in pairs")
    return read_bytes(bytes.fromhex(digits))


def read_bytes(data: bytes) -> Record:
    if len(data) < HEADER.size:
        raise MinesweeperError(f"it has {len(data)} bytes, and its header alone takes {HEADER.size}")
    cols, rows, mines = HEADER.unpack_from(data)
    if not has_declared_length(data):
        raise MinesweeperError(f"it declares {mines} mines, but lists {(len(data) - HEADER.size) / 2:g}")
    columns_first = np.frombuffer(data, np.uint8, offset=HEADER.size).reshape(-1, 2)
    record = Record.of_layout(layout_of(rows, cols, columns_first[:, ::-1]))
    if record.size.mines != mines:
        raise MinesweeperError("it lists the same mine twice")
    return record
