"""The command line."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, NoReturn

from ..engine.errors import MinesweeperError
from ..engine.settings import FIRST_CLICKS, LEVELS
from ..game import Game
from ..render.text import STYLES
from .arguments import load

BOARD_OPTIONS = "level", "rows", "cols", "mines", "seed"
RULE_OPTIONS = "first_click", "flood_clears_flags", "no_guess"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"Error: {' '.join(message.split())}. See --help.\n")


def _parser() -> _Parser:
    parser = _Parser(prog="minesweeper", description="Play Minesweeper in the terminal.", allow_abbrev=False)
    add = parser.add_argument
    add("--level", help=f"{', '.join(LEVELS)} (default: beginner)")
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


def parse(arguments: Sequence[str] | None) -> tuple[Game, str, bool]:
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
