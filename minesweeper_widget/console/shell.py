"""Playing by commands at a >>> prompt."""

from ..engine.errors import MinesweeperError
from . import commands
from .session import Session

LOGO = r"""
   \ | /    +---+---+---+---+---+---+---+---+---+---+---+
  --(*)--   | M | I | N | E | S | W | E | E | P | E | R |
   / | \    +---+---+---+---+---+---+---+---+---+---+---+
"""


def play(session: Session) -> None:
    """Run commands until one of them, or the end of the input, leaves."""
    terminal = session.terminal
    if terminal.fits(LOGO):
        print(LOGO)
    terminal.say('Reveal a cell with "r ROW COL", flag one with "f ROW COL", or type "help".\n')
    session.start()
    while True:
        try:
            commands.run(session, terminal.ask(">>> "))
        except MinesweeperError as error:
            terminal.show_error(error)
