"""The command line, and the files and boards that it or a command can name."""

import argparse
import os
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from ..engine.settings import FIRST_CLICKS, LEVEL_ALIASES, LEVELS
from ..errors import MinesweeperError, quoted
from ..formats.unwrap import is_file_name
from ..game import Game
from ..render.text import STYLES

BOARD_OPTIONS = "level", "rows", "cols", "mines", "seed"
RULE_OPTIONS = "first_click", "flood_clears_flags", "no_guess"


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Error: {' '.join(message.split())}. See --help.\n")


def _parser() -> Parser:
    parser = Parser(prog="minesweeper", description="Play Minesweeper in the terminal.", allow_abbrev=False)
    parser.epilog = "To mark a class's flood fills, see minesweeper mark --help."
    add = parser.add_argument
    add("--level", help=f"{', '.join(LEVELS)}; or {', '.join(LEVEL_ALIASES)} (default: beginner)")
    add("--rows", type=int, help="rows, in place of the level's")
    add("--cols", type=int, help="columns, in place of the level's")
    add("--mines", type=int, help="mines, in place of the level's")
    add("--seed", type=int, help="the same seed and first reveal give the same board")
    add("--style", type=str.lower, choices=STYLES, default="compact", help="how it looks and asks (default: compact)")
    add("--first-click", type=str.lower, choices=FIRST_CLICKS, help="it floods (the default), or is merely safe")
    add("--keep-flags", dest="flood_clears_flags", action="store_const", const=False, help="a flood stops at flags")
    add("--no-guess", action="store_const", const=True, help="lay boards that logic alone clears")
    add("--load", metavar="TEXT_OR_FILE", help="open a save, a map, an MBF board or a game ID")
    add("--devel", action="store_true", help="allow the commands that show the mines")
    add("--version", action="version", version=f"minesweeper {version('minesweeper-widget')}")
    return parser


def parse(arguments: Sequence[str]) -> tuple[Game, str, bool]:
    """The first game, the style, and whether --devel is on. A bad option ends the program with status 2."""
    parser = _parser()
    options = parser.parse_args(arguments)

    def given(names: Sequence[str]) -> dict[str, Any]:
        return {name: value for name, value in vars(options).items() if name in names and value is not None}

    board, rules = given(BOARD_OPTIONS), given(RULE_OPTIONS)
    if options.load is not None and board:
        parser.error(f"--load brings its own board, so it cannot go with --{next(iter(board))}")
    try:
        game = Game(**board) if options.load is None else load(options.load, **rules)
    except MinesweeperError as error:
        parser.error(str(error))
    game.set_rules(**rules)
    return game, options.style, options.devel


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
