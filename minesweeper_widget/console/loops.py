"""The two ways to play: by commands at a >>> prompt, or by answering with a row and a column."""

from ..engine.moves import KINDS
from ..errors import MinesweeperError
from .commands import Shell, name_of, number, split, words_of

LOGO = r"""
   \ | /    +---+---+---+---+---+---+---+---+---+---+---+
  --(*)--   | M | I | N | E | S | W | E | E | P | E | R |
   / | \    +---+---+---+---+---+---+---+---+---+---+---+
"""


def by_commands(shell: Shell) -> None:
    """Run commands until one of them, or the end of the input, leaves."""
    terminal = shell.terminal
    if terminal.fits(LOGO):
        print(LOGO)
    terminal.say('Reveal a cell with "r ROW COL", flag one with "f ROW COL", or type "help".\n')
    shell.greet()
    while True:
        try:
            shell.run(shell.ask(">>> "))
        except MinesweeperError as error:
            terminal.show_error(error)


def by_prompts(shell: Shell) -> None:
    """Play one game to its end, with rows and columns counted from 1."""
    shell.terminal.say("Rows and columns count from 1. Put f before the row to flag. You can also type hint or quit.")
    shell.greet()
    while not shell.game.over:
        try:
            shell.run(_ask_for_a_command(shell))
        except MinesweeperError as error:
            shell.terminal.show_error(error)


def _ask_for_a_command(shell: Shell) -> str:
    """What is typed at the row prompt, with a column added if it is a move that has none."""
    answer = shell.ask("Enter a row: ")
    word, rest = split(answer)
    name = name_of(word)
    if name is None:
        name, rest = "reveal", answer
    if name not in KINDS or len(words_of(rest)) > 1:
        return f"{name} {rest}"
    row = number("the row", rest, 1, shell.game.rows)
    column = shell.terminal.ask("Enter a column: ")
    if name_of(column) == "exit":
        return column
    return f"{name} {row} {number('the column', column, 1, shell.game.cols)}"
