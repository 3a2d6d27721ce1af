"""The simplest way to play: it asks for a row and then a column, both counted from 1."""

import re

from ..engine.errors import MinesweeperError
from ..game import Game
from .arguments import number
from .moves import debug_map, over, try_move
from .terminal import Terminal


def play(game: Game, terminal: Terminal, devel: bool) -> None:
    print("Rows and columns count from 1. Put f before the row to flag. You can also type hint or quit.")
    terminal.show_board(game)
    while not over(game):
        try:
            _turn(game, terminal, devel)
        except MinesweeperError as error:
            terminal.show_error(error)
    terminal.show_result(game)


def _turn(game: Game, terminal: Terminal, devel: bool) -> None:
    answer = _ask(terminal, "Enter a row: ")
    if answer == "hint":
        print(re.sub(r"\((\d+), (\d+)\)", lambda cell: f"({int(cell[1]) + 1}, {int(cell[2]) + 1})", game.hint().reason))
    elif answer in ("debug", "d"):
        print(debug_map(game, devel))
    else:
        flagged = re.fullmatch(r"f(?:lag)?\s*([-+]?\d.*)", answer)
        row = number("the row", flagged[1] if flagged else answer, 1, game.rows)
        col = number("the column", _ask(terminal, "Enter a column: "), 1, game.cols)
        if reason := try_move(game, "flag" if flagged else "reveal", (row - 1, col - 1)):
            print(reason)
        else:
            terminal.show_board(game)


def _ask(terminal: Terminal, prompt: str) -> str:
    answer = terminal.ask(prompt).lower()
    if answer in ("quit", "exit"):
        raise SystemExit
    return answer
