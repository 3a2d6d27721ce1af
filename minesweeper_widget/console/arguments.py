"""Making sense of what follows a command: a number, a cell, a file or a board."""

import os
import re
from pathlib import Path
from typing import Any

from ..engine.cells import Cell
from ..engine.errors import MinesweeperError, in_range, quoted
from ..formats.other_files import is_file_name
from ..game import Game


def words_of(text: str) -> list[str]:
    """The words of "3 4", "3,4" or "(3, 4)"."""
    return re.findall(r"[^\s,()]+", text)


def number(name: str, text: str, lowest: int, highest: int) -> int:
    """The whole number that the text spells, which must be in this range."""
    if not re.fullmatch("[-+]?[0-9]{1,30}", text):
        raise MinesweeperError(f"{name} must be a number from {lowest} to {highest}, not {quoted(text)}")
    return in_range(name, int(text), lowest, highest)


def cell(command: str, text: str, game: Game, first: int) -> Cell:
    """The cell that the text names, with rows and columns counted from `first`."""
    words = words_of(text)
    if len(words) != 2:
        raise MinesweeperError(f"{command} needs a row and a column, as in '{command} {first} {first}'")
    row = number("the row", words[0], first, game.rows - 1 + first)
    col = number("the column", words[1], first, game.cols - 1 + first)
    return row - first, col - first


def path(text: str) -> Path:
    """The file that the text names. One dropped on a terminal comes in quotes, or with backslashes before spaces."""
    # These two, unlike Path's, shrug at a "name" that is really a long save, or that starts with an unknown ~user.
    name = os.path.expanduser(text.strip().strip("'\"").replace("\0", "\ufffd"))  # noqa: PTH111
    return Path(name if os.path.exists(name) else name.replace("\\ ", " "))  # noqa: PTH110


def load(text_or_file: str, **rules: Any) -> Game:
    """The game in the file of this name if there is one, and otherwise in the text itself."""
    file = path(text_or_file)
    if text_or_file.strip("'\" ") and os.path.exists(file):  # noqa: PTH110
        return Game.load(file, **rules)
    try:
        return Game.load(text_or_file, **rules)
    except MinesweeperError as error:
        if is_file_name(text_or_file):
            raise MinesweeperError(f"there is no file {quoted(str(file))}: check its name and folder") from error
        raise
