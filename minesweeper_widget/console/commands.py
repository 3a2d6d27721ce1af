"""Playing by commands at a >>> prompt."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple

from .. import formats
from ..engine.errors import MinesweeperError, quoted
from ..game import Game
from .arguments import load, number
from .moves import debug_map, over, try_move
from .terminal import Terminal

LOGO = r"""
   \ | /    +---+---+---+---+---+---+---+---+---+---+---+
  --(*)--   | M | I | N | E | S | W | E | E | P | E | R |
   / | \    +---+---+---+---+---+---+---+---+---+---+---+

Reveal a cell with "r ROW COL", flag one with "f ROW COL", or type "help".
"""


class Shell:
    """Each command gets the rest of its line. It returns something to say, or None to show the board."""

    def __init__(self, game: Game, terminal: Terminal, devel: bool) -> None:
        self.game, self.terminal, self.devel = game, terminal, devel

    def run(self, line: str) -> None:
        word = re.match(r"[A-Za-z]+|\S+", line)
        if not word:
            return
        command, rest = _find(word[0]), line[word.end() :].strip()
        if rest and not command.arguments:
            raise MinesweeperError(f"{command.names[0]} takes nothing after it: type just '{command.names[0]}'")
        reply = command.action(self, rest)
        if reply is None:
            self.show()
        else:
            print(reply)

    def show(self) -> None:
        self.terminal.show_board(self.game)
        print(f"Flags: {self.game.flags}  Mines left: {self.game.mines_left}")
        self.terminal.show_result(self.game)

    def move(self, rest: str, move: str) -> str | None:
        words = re.findall(r"[^\s,()]+", rest)
        if len(words) != 2:
            raise MinesweeperError(f"{move} needs a row and a column, as in '{move} 0 0'")
        row, col = (
            number("the row", words[0], 0, self.game.rows - 1),
            number("the column", words[1], 0, self.game.cols - 1),
        )
        return try_move(self.game, move, (row, col))

    def undo(self, _: str) -> str | None:
        return None if self.game.undo() else "There is nothing to undo."

    def redo(self, _: str) -> str | None:
        return None if self.game.redo() else "There is nothing to redo."

    def restart(self, _: str) -> None:
        self.game.restart()

    def new(self, level: str) -> None:
        self.game = self.game.new_game(level or None)

    def hint(self, _: str) -> str:
        return over(self.game) or self.game.hint().reason

    def export(self, format: str) -> str:
        if format.lower() == "map" and not self.devel:
            raise MinesweeperError("a map shows the mines: start minesweeper with --devel to export one")
        return formats.as_text(self.game.export(format or "save"))

    def import_(self, source: str) -> str | None:
        if not source:
            raise MinesweeperError("import needs a save or the name of a file, as in 'import game.txt'")
        game = load(source, **vars(self.game.rules))
        if self.game.mines_laid and self.terminal.ask("Replace the current board? (y/N) ").lower() not in ("y", "yes"):
            return "The current board stays."
        self.game = game
        return None

    def debug(self, _: str) -> str:
        return debug_map(self.game, self.devel)

    def help(self, name: str) -> str:
        return "\n".join(command.help() for command in ([_find(name)] if name else COMMANDS))

    def exit(self, _: str) -> None:
        raise SystemExit


class Command(NamedTuple):
    names: tuple[str, ...]
    arguments: str
    description: str
    example: str
    action: Callable[[Shell, str], str | None]

    def help(self) -> str:
        usage = ", ".join([f"{self.names[0]} {self.arguments}".strip(), *self.names[1:]])
        return f"{usage:<21}{self.description:<40}e.g. {self.example}"


COMMANDS = (
    Command(("reveal", "r"), "ROW COL", "Open a cell.", "r 3 4", partial(Shell.move, move="reveal")),
    Command(
        ("flag", "f"), "ROW COL", "Put a flag on a cell, or take it off.", "f 3 4", partial(Shell.move, move="flag")
    ),
    Command(
        ("chord", "c"), "ROW COL", "Open around a number with its flags.", "c 3 4", partial(Shell.move, move="chord")
    ),
    Command(("hint",), "", "Name a cell to reveal, and say why.", "hint", Shell.hint),
    Command(("undo",), "", "Take back the last move.", "undo", Shell.undo),
    Command(("redo",), "", "Make an undone move again.", "redo", Shell.redo),
    Command(("restart",), "", "Cover the same mines again.", "restart", Shell.restart),
    Command(("new",), "[LEVEL]", "Start a fresh game.", "new advanced", Shell.new),
    Command(("export",), "[FORMAT]", "Print a save, or legacy, mbf or map.", "export mbf", Shell.export),
    Command(("import",), "TEXT_OR_FILE", "Load a save or a board.", "import my.txt", Shell.import_),
    Command(("debug", "d"), "", "Print the mine map (needs --devel).", "debug", Shell.debug),
    Command(("help",), "[COMMAND]", "List the commands, or explain one.", "help flag", Shell.help),
    Command(("exit", "quit"), "", "Leave the game.", "exit", Shell.exit),
)
BY_NAME = {name: command for command in COMMANDS for name in command.names}


def _find(word: str) -> Command:
    if command := BY_NAME.get(word.lower()):
        return command
    nearest = get_close_matches(word[:20].lower(), [name for name in BY_NAME if len(name) > 1], n=1, cutoff=0.4)
    advice = f"Did you mean '{nearest[0]}'? " if nearest else ""
    raise MinesweeperError(f"there is no command {quoted(word)}. {advice}Type 'help' to see them all")


def play(game: Game, terminal: Terminal, devel: bool) -> None:
    shell = Shell(game, terminal, devel)
    print(LOGO)
    shell.show()
    while True:
        try:
            shell.run(terminal.ask(">>> "))
        except MinesweeperError as error:
            terminal.show_error(error)
