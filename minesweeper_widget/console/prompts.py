"""The simplest way to play: it asks for a row and then a column, both counted from 1."""

from ..engine.errors import MinesweeperError
from ..engine.moves import KINDS
from . import commands
from .arguments import number, words_of
from .session import Session


def play(session: Session) -> None:
    """Play one game, to its end."""
    session.terminal.say("Rows and columns count from 1. Put f before the row to flag. You can also type hint or quit.")
    session.start()
    while not session.game.over:
        try:
            commands.run(session, _ask_for_a_command(session))
        except MinesweeperError as error:
            session.terminal.show_error(error)


def _ask_for_a_command(session: Session) -> str:
    """What is typed at the row prompt, with a column added if it is a move that has none."""
    answer = session.terminal.ask("Enter a row: ")
    word, rest = commands.split(answer)
    name = commands.name_of(word)
    if name is None:
        name, rest = "reveal", answer
    if name not in KINDS or len(words_of(rest)) > 1:
        return f"{name} {rest}"
    row = number("the row", rest, 1, session.game.rows)
    column = session.terminal.ask("Enter a column: ")
    if commands.name_of(column) == "exit":
        return column
    return f"{name} {row} {number('the column', column, 1, session.game.cols)}"
