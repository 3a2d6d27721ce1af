"""The older program's save: base64 of a `rows,cols` line and a `row,col` line for each mine."""

import base64
import re

import numpy as np

from ..engine.cells import Mask
from ..engine.errors import MinesweeperError, quoted
from ..engine.game_data import GameData
from .mine_list import layout_of
from .wrapping import base64_head, from_base64

NAME = "legacy save"
NOT_A_PAIR = re.compile("^(?![0-9]{1,18},[0-9]{1,18}$).*$", re.MULTILINE)  # 18 digits always fit an int64.


def write(layout: Mask) -> str:
    """The layout as the older program wrote it: row by row, and without padding."""
    text = "".join(f"{row},{col}\n" for row, col in [layout.shape, *np.argwhere(layout).tolist()])
    return base64.b64encode(text.encode()).decode("ascii").rstrip("=")


def resembles(text: str) -> bool:
    """It starts with a number and a comma, though the head of the shortest saves may end before that comma."""
    return bool(re.match(rb"(\xef\xbb\xbf)?-?[0-9]+(,([- 0-9]|$)|[0-9]{2}$)", base64_head(text)))


def read(text: str) -> GameData:
    """The covered board that the text holds."""
    lines = from_base64(text).decode("utf-8-sig", "replace").replace("\r\n", "\n").rstrip("\r\n")
    if bad := NOT_A_PAIR.search(lines):
        number = lines.count("\n", 0, bad.start()) + 1
        raise MinesweeperError(f"line {number} is {quoted(bad[0])} where two numbers such as '3,4' belong")
    pairs = np.fromstring(lines.replace("\n", ","), np.int64, sep=",").reshape(-1, 2)
    rows, cols = pairs[0].tolist()
    return GameData.of_layout(layout_of(rows, cols, pairs[1:]))
