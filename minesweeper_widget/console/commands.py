"""The commands: their names, their help, and which one a line asks for."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple

from ..engine.errors import MinesweeperError, quoted
from . import actions
from .session import Session


class Command(NamedTuple):
    names: tuple[str, ...]
    arguments: str
    description: str
    example: str
    action: Callable[[Session, str], None]  # It gets the rest of the line.

    @property
    def usage(self) -> str:
        return ", ".join([f"{self.names[0]} {self.arguments}".strip(), *self.names[1:]])


def _help(session: Session, name: str) -> None:
    listed = [_find(name)] if name else COMMANDS
    text = "\n".join(f"{each.usage:<21}{each.description:<40}e.g. {each.example}" for each in listed)
    if session.terminal.fits(text):
        print(text)
    else:
        session.terminal.say("\n".join(f"{each.usage}: {each.description}" for each in listed))


COMMANDS = (
    Command(("reveal", "r"), "ROW COL", "Open a cell. The r may be left out.", "r 3 4", actions.reveal),
    Command(("flag", "f"), "ROW COL", "Put a flag on a cell, or take it off.", "f 3 4", actions.flag),
    Command(("chord", "c"), "ROW COL", "Open around a number with its flags.", "c 3 4", actions.chord),
    Command(("hint", "h"), "", "Name a cell to reveal, and say why.", "hint", actions.hint),
    Command(("odds",), "", "Show each cell's chance of a mine.", "odds", actions.odds),
    Command(("review",), "", "Judge each move: safe, or a guess?", "review", actions.review),
    Command(("undo", "u"), "", "Take back the last move.", "undo", actions.undo),
    Command(("redo",), "", "Make an undone move again.", "redo", actions.redo),
    Command(("restart",), "", "Cover the same mines again.", "restart", actions.restart),
    Command(("new",), "[LEVEL]", "Start a fresh game.", "new advanced", actions.new),
    Command(("resume",), "", "Go on with the last game that you left.", "resume", actions.resume),
    Command(("best",), "[LEVEL|clear]", "List the best times, or clear them.", "best beginner", actions.best),
    Command(("save",), "FILE", "Write the game to a file.", "save my.txt", actions.save),
    Command(("export",), "[FORMAT]", "Print a save, or legacy, mbf or map.", "export mbf", actions.export),
    Command(("import",), "TEXT_OR_FILE", "Load a save or a board.", "import my.txt", actions.import_),
    Command(("debug", "d"), "", "Print the mine map (needs --devel).", "debug", actions.debug),
    Command(("help",), "[COMMAND]", "List the commands, or explain one.", "help flag", _help),
    Command(("exit", "quit", "q"), "", "Leave the game.", "exit", actions.exit),
)
BY_NAME = {name: command for command in COMMANDS for name in command.names}


def run(session: Session, line: str) -> None:
    """Do what the line says. One that starts with a number is a reveal."""
    if not line:
        return
    word, rest = ("reveal", line) if line.lstrip("(-+ ")[:1].isdigit() else split(line)
    command = _find(word)
    if rest and not command.arguments:
        raise MinesweeperError(f"{command.names[0]} takes nothing after it: type just '{command.names[0]}'")
    command.action(session, rest)


def split(line: str) -> tuple[str, str]:
    """The first word of the line, and the rest. In "r3 4" the word ends with its letters."""
    word = re.match(r"[A-Za-z]+|\S+", line)
    return (word[0], line[word.end() :].strip()) if word else ("", "")


def name_of(word: str) -> str | None:
    """The full name of the command that the word stands for, if there is one."""
    command = BY_NAME.get(word.lower())
    return command.names[0] if command else None


def _find(word: str) -> Command:
    if command := BY_NAME.get(word.lower()):
        return command
    nearest = get_close_matches(word[:20].lower(), [name for name in BY_NAME if len(name) > 1], n=1, cutoff=0.4)
    advice = f"Did you mean '{nearest[0]}'? " if nearest else ""
    raise MinesweeperError(f"there is no command {quoted(word)}. {advice}Type 'help' to see them all")
