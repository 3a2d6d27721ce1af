"""The commands: their names, their help, what each does, and how its words are read."""

import os
import re
from collections.abc import Callable
from dataclasses import asdict
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..engine.grid import Cell
from ..engine.labels import UNOPENED
from ..engine.moves import KINDS, Kind
from ..engine.settings import LEVELS, level_size
from ..errors import MinesweeperError, in_range, quoted
from ..game import Game
from ..records import LevelTimes, files
from ..render.text import table
from ..session import Session, messages
from ..solver.odds import in_percent
from . import options
from .terminal import Terminal

OVER = "The game is over. Try new, undo or exit."
ODDS_WIDTH = len("100%")


class Shell:
    """A session in a terminal. Each `do_` method is a command, and gets the rest of its line."""

    def __init__(self, session: Session, terminal: Terminal) -> None:
        self.session, self.terminal = session, terminal
        self._warned = ""

    @property
    def game(self) -> Game:
        return self.session.game

    def greet(self) -> None:
        """Show the first board, and offer a player the game that was left unfinished."""
        self.show()
        if self.terminal.is_interactive and self.session.games:
            self.terminal.say('Type "resume" to go on with your last game.')

    def ask(self, prompt: str) -> str:
        """The next line. A player first hears of any write that has failed since the last."""
        if self.terminal.is_interactive:
            self.session.flush()
        self.warn()
        return self.terminal.ask(prompt)

    def warn(self) -> None:
        warning = self.session.records.warning
        if warning and warning != self._warned:
            self.terminal.say(warning)
        self._warned = warning

    def run(self, line: str) -> None:
        """Do what the line says. One that starts with a number is a reveal."""
        if not line:
            return
        word, rest = ("reveal", line) if line.lstrip("(-+ ")[:1].isdigit() else split(line)
        command = _find(word)
        if rest and not command.arguments:
            raise MinesweeperError(f"{command.names[0]} takes nothing after it: type just '{command.names[0]}'")
        command.action(self, rest)

    def show(self) -> None:
        """Show the board, and how the game ended if it has."""
        game, terminal = self.game, self.terminal
        terminal.show_board(game.view())
        if terminal.style != "prompts":
            print(f"Flags: {game.flags}  Mines left: {game.mines_left}")
        if ending := self.session.ending():
            if not terminal.is_interactive:  # A program that plays through a pipe looks for this line.
                print(f"You {game.status}")
            terminal.say(ending.sentence)

    # Playing

    def do_move(self, text: str, kind: Kind) -> None:
        result = self.session.play(kind, _cell(kind, text, self.game, self.terminal.first))
        self._show_or_say(result.move is not None, OVER if self.game.over else messages.of_a_refusal(result))

    def do_undo(self, _: str) -> None:
        self._show_or_say(self.game.undo(), "There is nothing to undo.")

    def do_redo(self, _: str) -> None:
        self._show_or_say(self.game.redo(), "There is nothing to redo.")

    def do_restart(self, _: str) -> None:
        self.session.restart()
        self.show()

    def _show_or_say(self, changed: bool, why_not: str) -> None:
        if changed:
            self.show()
        else:
            self.terminal.say(why_not)

    # Help with the game

    def do_hint(self, _: str) -> None:
        self.terminal.say(OVER if self.game.over else self.game.hint().sentence)

    def do_odds(self, _: str) -> None:
        if self.game.over:
            self.terminal.say(OVER)
        elif not self.game.mines_laid:
            self.terminal.say("The first reveal is always safe: every cell has a 0% chance of a mine.")
        else:
            self.terminal.show_painted(_odds(self.game, self.terminal))

    def do_review(self, _: str) -> None:
        self.terminal.say(messages.review_of(self.game).text(self.terminal.first))

    def do_debug(self, _: str) -> None:
        if self.session.devel:
            print(self.game.mine_map())
        else:
            self.terminal.say("The mine map is off. Start minesweeper with --devel to turn it on.")

    # Other games

    def do_new(self, level: str) -> None:
        self.session.start(self.session.next_game(level or None))
        self.show()

    def do_games(self, _: str) -> None:
        self.session.list_games()
        games = enumerate(self.session.games.values(), 1)
        lines = [f"{number:>2}  {game.name}, played {messages.ago(game.played)}" for number, game in games]
        self.terminal.say("\n".join(lines) or "No other game is under way.")

    def do_resume(self, text: str) -> None:
        if not (text and self.session.games):  # A number means the list as it was shown.
            self.session.list_games()
        if keys := list(self.session.games):
            key = keys[number("the game", text or "1", 1, len(keys)) - 1]
            self._replace(partial(self.session.reopen, key))
        elif self.session.is_under_way:
            self.terminal.say("The last game is the one that you are playing.")
        else:
            raise MinesweeperError("cannot resume the last game: no game was kept")

    def do_import(self, source: str) -> None:
        if not source:
            raise MinesweeperError("import needs a save or the name of a file, as in 'import game.txt'")
        self._replace(partial(self.session.start, options.load(source, **asdict(self.game.rules))))

    def _replace(self, switch: Callable[[], None]) -> None:
        agreed = not self.session.is_under_way or self.terminal.confirm("Replace the current board?")
        if agreed:
            switch()
        self._show_or_say(agreed, "The current board stays.")

    # Keeping

    def do_save(self, name: str) -> None:
        if not name:
            raise MinesweeperError("save needs the name of a file, as in 'save game.txt'")
        path = options.path(name)
        try:
            if path.is_file() and not self.terminal.confirm(f"{path} exists. Overwrite it?"):
                self.terminal.say("Nothing was saved.")
                return
            _write(path, self.session.export("save") + "\n")
        except (OSError, ValueError) as error:
            raise MinesweeperError(f"cannot write {quoted(name)}: {files.cause_of(error)}") from error
        self.terminal.say(f"Saved to {path}. {self._expose('A save')}".rstrip())

    def do_export(self, format: str) -> None:
        if format.lower() == "map" and not self.session.devel:
            raise MinesweeperError("a map shows the mines: start minesweeper with --devel to export one")
        print(self.session.export(format or "save"))
        if (cost := self._expose("An export")) and self.terminal.is_interactive:  # A pipe gets the one line.
            self.terminal.say(cost)

    def _expose(self, what: str) -> str:
        """Note that the player has the mines. Returns a sentence on what that costs, if anything."""
        was_secret = self.session.records.mines_are_secret
        self.game.internal.mark_exposed()
        return f"{what} holds the mines, so this game no longer counts for the best times." if was_secret else ""

    def do_best(self, level: str) -> None:
        records = self.session.records
        if level.lower() != "clear":
            self.terminal.say(f"{_best_times(records.tables(), level)}\n{records.why_none_count()}".rstrip())
        elif self.terminal.confirm("Clear all the best times?"):
            records.clear_times()
            self.terminal.say("The best times are cleared.")
        else:
            self.terminal.say("The best times stay.")

    # The program

    def do_help(self, name: str) -> None:
        listed = [_find(name)] if name else COMMANDS
        text = "\n".join(f"{each.usage:<21}{each.description:<40}e.g. {each.example}" for each in listed)
        if self.terminal.fits(text):
            print(text)
        else:
            self.terminal.say("\n".join(f"{each.usage}: {each.description}" for each in listed))

    def do_exit(self, _: str) -> None:
        raise SystemExit


class Command(NamedTuple):
    """A command as `help` lists it, with the method that does it."""

    names: tuple[str, ...]
    arguments: str
    description: str
    example: str
    action: Callable[[Shell, str], None]

    @property
    def usage(self) -> str:
        return ", ".join([f"{self.names[0]} {self.arguments}".strip(), *self.names[1:]])


_reveal, _flag, _chord = (partial(Shell.do_move, kind=kind) for kind in KINDS)
COMMANDS = (
    Command(("reveal", "r"), "ROW COL", "Open a cell. The r may be left out.", "r 3 4", _reveal),
    Command(("flag", "f"), "ROW COL", "Put a flag on a cell, or take it off.", "f 3 4", _flag),
    Command(("chord", "c"), "ROW COL", "Open around a number with its flags.", "c 3 4", _chord),
    Command(("hint", "h"), "", "Name a cell to reveal, and say why.", "hint", Shell.do_hint),
    Command(("odds",), "", "Show each cell's chance of a mine.", "odds", Shell.do_odds),
    Command(("review",), "", "Judge each move: safe, or a guess?", "review", Shell.do_review),
    Command(("undo", "u"), "", "Take back the last move.", "undo", Shell.do_undo),
    Command(("redo",), "", "Make an undone move again.", "redo", Shell.do_redo),
    Command(("restart",), "", "Cover the same mines again.", "restart", Shell.do_restart),
    Command(("new",), "[LEVEL]", "Start a fresh game.", "new advanced", Shell.do_new),
    Command(("games",), "", "List the games that you left under way.", "games", Shell.do_games),
    Command(("resume",), "[NUMBER]", "Go on with the last game, or another.", "resume", Shell.do_resume),
    Command(("best",), "[LEVEL|clear]", "List the best times, or clear them.", "best beginner", Shell.do_best),
    Command(("save",), "FILE", "Write the game to a file.", "save my.txt", Shell.do_save),
    Command(("export",), "[FORMAT]", "Print a save, or legacy, mbf or map.", "export mbf", Shell.do_export),
    Command(("import",), "TEXT_OR_FILE", "Load a save or a board.", "import my.txt", Shell.do_import),
    Command(("debug", "d"), "", "Print the mine map (needs --devel).", "debug", Shell.do_debug),
    Command(("help",), "[COMMAND]", "List the commands, or explain one.", "help flag", Shell.do_help),
    Command(("exit", "quit", "q"), "", "Leave the game.", "exit", Shell.do_exit),
)
BY_NAME = {name: command for command in COMMANDS for name in command.names}


def _write(path: Path, text: str) -> None:
    """Write a file so that a failure leaves the old one whole. A device, or a file that is locked, is not replaced."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        path.write_text(text, encoding="ascii")
    else:
        files.write(path.resolve(), text)


# Reading a line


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


def words_of(text: str) -> list[str]:
    """The words of "3 4", "3,4" or "(3, 4)"."""
    return re.findall(r"[^\s,()]+", text)


def number(name: str, text: str, lowest: int, highest: int) -> int:
    """The whole number that the text spells, which must be in this range."""
    if not re.fullmatch("[-+]?[0-9]{1,30}", text):
        raise MinesweeperError(f"{name} must be a number from {lowest} to {highest}, not {quoted(text)}")
    return in_range(name, int(text), lowest, highest)


def _cell(command: str, text: str, game: Game, first: int) -> Cell:
    """The cell that the text names, with rows and columns counted from `first`."""
    words = words_of(text)
    if len(words) != 2:
        raise MinesweeperError(f"{command} needs a row and a column, as in '{command} {first} {first}'")
    row = number("the row", words[0], first, game.rows - 1 + first)
    col = number("the column", words[1], first, game.cols - 1 + first)
    return row - first, col - first


# Tables


def _odds(game: Game, terminal: Terminal) -> str:
    """The board, with the chance of a mine in place of each covered cell."""

    def text(label: str, percent: int) -> str:
        if label in UNOPENED:
            return f"{percent}%".rjust(ODDS_WIDTH)
        return terminal.paint(label, f"{label} ".rjust(ODDS_WIDTH))

    percents = in_percent(game.probabilities()).tolist()
    cells = [list(map(text, labels, row)) for labels, row in zip(game.view(), percents, strict=True)]
    return table(cells, ODDS_WIDTH, terminal.first, terminal.width)


def _best_times(tables: list[LevelTimes], level: str) -> str:
    """The tables of one level, or of all if `level` is empty. One for no-guess boards shows once it has a game."""
    sizes = [level_size(level)] if level else LEVELS.values()
    shown = [each for each in tables if LEVELS[each.level] in sizes and (each.played or not each.no_guess)]
    return "\n".join(line for each in shown for line in _lines(each))


def _lines(times: LevelTimes) -> list[str]:
    name = times.level.capitalize() + (", no guessing" if times.no_guess else "")
    lines = [f"{name}: {times.played} played, {times.won} won"]
    if times.times:
        lines.append(f"{'time':>11}  3BV clicks  date")
    for rank, time in enumerate(times.times, 1):
        lines.append(f"{rank:>2} {messages.seconds(time.seconds):>8} {time.bbbv:>4} {time.clicks:>6}  {time.date}")
    return lines
