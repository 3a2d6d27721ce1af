"""The two formats that list their mines.

A legacy save, from an older program, is base64 of a `rows,cols` line and a `row,col` line for each mine. MBF, which
Minesweeper Arbiter and JSMinesweeper exchange, is bytes, or the same as one line of hex.
"""

import base64
import re
import struct

import numpy as np
from numpy.typing import NDArray

from ..engine.grid import Mask
from ..engine.serialization import GameData
from ..engine.settings import MAX_SIDE, Size
from ..errors import MinesweeperError, quoted
from .unwrap import base64_head, from_base64, with_newlines, without_spaces

NOT_A_PAIR = re.compile("^(?![0-9]{1,18},[0-9]{1,18}$).*$", re.MULTILINE)  # 18 digits always fit an int64.
MBF_HEADER = struct.Struct(">BBH")  # width, height, mines
MBF_MAX_SIDE = 255


def write_legacy(layout: Mask) -> str:
    """The layout as the older program wrote it: row by row, and without padding."""
    text = "".join(f"{row},{col}\n" for row, col in [layout.shape, *np.argwhere(layout).tolist()])
    return base64.b64encode(text.encode()).decode("ascii").rstrip("=")


def resembles_legacy(text: str) -> bool:
    """Whether it starts with a number and a comma, though the head of the shortest saves may end before that comma."""
    return bool(re.match(rb"(\xef\xbb\xbf)?-?[0-9]+(,([- 0-9]|$)|[0-9]{2}$)", base64_head(text)))


def read_legacy(text: str) -> GameData:
    """The covered board that the text holds."""
    content = with_newlines(from_base64(text).decode("utf-8-sig", "replace"))
    lines = content.rstrip("\n")
    if bad := NOT_A_PAIR.search(lines):
        number = lines.count("\n", 0, bad.start()) + 1
        raise MinesweeperError(f"line {number} is {quoted(bad[0])} where two numbers such as '3,4' belong")
    pairs = np.fromstring(lines.replace("\n", ","), np.int64, sep=",").reshape(-1, 2)
    rows, cols = pairs[0].tolist()
    layout = _layout_of(rows, cols, pairs[1:])
    if not content.endswith("\n"):
        _check_last_number(pairs)
    return GameData.of_layout(layout)


def _check_last_number(pairs: NDArray[np.int64]) -> None:
    """Refuse a last number that could be the start of a longer one. No longer number starts with 0."""
    first, last = pairs[-1].tolist()
    has_mines = len(pairs) > 1
    highest = pairs[0, 1] - 1 if has_mines else MAX_SIDE
    if 0 < 10 * last <= highest:
        raise MinesweeperError(
            f"line {len(pairs)}, '{first},{last}', has no line end, so it may be cut short inside its last number: "
            "copy the whole save again"
        )


def write_mbf(layout: Mask) -> bytes:
    """The layout as the bytes of an .mbf file."""
    rows, cols = layout.shape
    if max(rows, cols) > MBF_MAX_SIDE:
        raise MinesweeperError(f"MBF holds sides of up to {MBF_MAX_SIDE}, and this board is {rows}x{cols}")
    columns_first = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return MBF_HEADER.pack(cols, rows, len(columns_first)) + columns_first.tobytes()


def resembles_mbf_hex(text: str) -> bool:
    """Whether the text is one line of hex. Digits that stand one by one are a row of cells, not bytes."""
    is_hex = len(text) >= 2 * MBF_HEADER.size and not re.search("[^0-9A-Fa-f \t]", text)
    return is_hex and len(text[:3].split()[0]) > 1


def is_in_pairs(text: str) -> bool:
    """Whether hex is spaced as bytes are, which is how nobody draws a row of cells."""
    return resembles_mbf_hex(text) and all(len(word) == 2 for word in text[: 3 * MBF_HEADER.size].split())


def resembles_mbf(data: bytes) -> bool:
    """Whether the header could be a board's, which has room for its mines."""
    return len(data) < MBF_HEADER.size or has_declared_length(data) or _mines(data) < data[0] * data[1]


def has_declared_length(data: bytes) -> bool:
    """Whether the data lists as many mines as its header says."""
    return len(data) == MBF_HEADER.size + 2 * _mines(data)


def _mines(data: bytes) -> int:
    return int.from_bytes(data[2:4], "big")


def read_mbf_hex(text: str) -> GameData:
    """The covered board that a line of hex holds."""
    digits = without_spaces(text)
    if len(digits) % 2:
        raise MinesweeperError(f"it has {len(digits)} hex digits, and they must come in pairs")
    return read_mbf(bytes.fromhex(digits))


def read_mbf(data: bytes) -> GameData:
    """The covered board that the bytes of a file hold."""
    if len(data) < MBF_HEADER.size:
        raise MinesweeperError(f"it has {len(data)} bytes, and its header alone takes {MBF_HEADER.size}")
    cols, rows, mines = MBF_HEADER.unpack_from(data)
    if not has_declared_length(data):
        raise MinesweeperError(f"it declares {mines} mines, but lists {(len(data) - MBF_HEADER.size) / 2:g}")
    columns_first = np.frombuffer(data, np.uint8, offset=MBF_HEADER.size).reshape(-1, 2)
    board = GameData.of_layout(_layout_of(rows, cols, columns_first[:, ::-1]))
    if board.size.mines != mines:
        raise MinesweeperError("it lists the same mine twice")
    return board


def _layout_of(rows: int, cols: int, mines: NDArray[np.integer]) -> Mask:
    """The layout with a mine at each (row, col) of an array of pairs."""
    Size(rows, cols, 0)  # Refuses a board that is too large before it is built.
    off_board = mines[(mines >= (rows, cols)).any(axis=1)]
    if len(off_board):
        row, col = off_board[0]
        raise MinesweeperError(f"the mine at row {row}, column {col} (from 0) is off its {rows}x{cols} board")
    layout = np.zeros((rows, cols), np.bool_)
    layout[mines[:, 0], mines[:, 1]] = True
    return layout
