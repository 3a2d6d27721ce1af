"""Making sense of what a player types."""

import os
import re
from pathlib import Path
from typing import Any

from ..engine.errors import MinesweeperError, in_range, quoted
from ..game import Game


def number(name: str, text: str, lowest: int, highest: int) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,30}", text):
        raise MinesweeperError(f"{name} must be a number from {lowest} to {highest}, not {quoted(text)}")
    return in_range(name, int(text), lowest, highest)


def load(text_or_file: str, **rules: Any) -> Game:
    name = text_or_file.strip().strip("'\"")
    # A file dropped on a terminal comes in quotes, or with backslashes before its spaces.
    for path in name, name.replace("\\ ", " "):
        # These two, unlike Path's, shrug at a "name" that is really a long save.
        if "\0" not in path and os.path.exists(path := os.path.expanduser(path)):  # noqa: PTH110, PTH111
            return Game.load(Path(path), **rules)
    try:
        return Game.load(text_or_file, **rules)
    except MinesweeperError as error:
        if re.search(r"\.[a-zA-Z]\w{1,4}$|^[~.]*/", name):
            raise MinesweeperError(f"there is no file {quoted(name)}: check its name and folder") from error
        raise
