"""The best times, and how many games were played and won. docs/formats.md describes the file."""

import datetime
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..engine.settings import LEVEL_OF, LEVELS, level_size
from . import files

FILE, VERSION = "best-times.txt", 1
LISTED = 10
REMEMBERED = 1000  # So many names of mines that are used up. See `Eligibility`.
MAX_LENGTH = 2**20

HEADING = re.compile(r"^minesweeper-widget best times, version (\d{1,9})\b", re.MULTILINE)
LIST = rf"({'|'.join(LEVELS)}) (plain|no-guess)"
GAMES = re.compile(rf"games {LIST} (\d{{1,9}}) (\d{{1,9}})")
TIME = re.compile(rf"time {LIST} (\d{{1,12}}(?:\.\d+)?) (\d{{1,9}}) (\d{{1,10}}) (\S+)")
FINISHED = re.compile(r"finished ([0-9a-f]{16})")


class NewerFileError(OSError):
    """A later release wrote the file, so this one leaves it alone."""


class BestTime(NamedTuple):
    """One win among the best times.

    Attributes:
        seconds: The time on the clock.
        bbbv: The board's 3BV, which is the fewest reveals that clear it.
        clicks: The reveals, flags and chords that the win took.
        date: The day of the win.
        no_guess: Whether the board was laid so that it needs no guess.
    """

    seconds: float
    bbbv: int
    clicks: int
    date: datetime.date
    no_guess: bool


class GameResult(NamedTuple):
    """The end of a game that counts."""

    level: str
    no_guess: bool
    win: BestTime | None


@dataclass
class LevelTimes:
    """One list of best times, with its counts of games."""

    level: str
    no_guess: bool
    played: int = 0
    won: int = 0
    times: list[BestTime] = field(default_factory=list)  # Quickest first.

    def enter(self, time: BestTime) -> int | None:
        """List the time if it is quick enough, and return its rank from 1. Of two equal times the earlier leads."""
        rank = 1 + sum(other.seconds <= time.seconds for other in self.times)
        self.times.insert(rank - 1, time)
        del self.times[LISTED:]
        return rank if rank <= LISTED else None


class TimesFile:
    """What the file holds. A damaged line costs only itself.

    Attributes:
        finished: The names of the mines that no game can count on any more.
        is_whole: Whether every line could be read.
        set_aside: The name under which `changing` kept a file that was not.
    """

    def __init__(self, text: str = "") -> None:
        if any(int(version) > VERSION for version in HEADING.findall(text)):
            raise NewerFileError("a newer release of minesweeper-widget wrote the best times: upgrade it")
        self.clear()
        self.finished: list[str] = []
        self.is_whole, self.set_aside = len(text) < MAX_LENGTH, ""
        for line in text.splitlines():
            try:
                self._read_line(" ".join(line.split()))
            except ValueError:
                self.is_whole = False
        for each in self.lists.values():  # In case the damaged line was the one with the counts.
            each.won = max(each.won, len(each.times))
            each.played = max(each.played, each.won)

    def _read_line(self, line: str) -> None:
        if found := GAMES.fullmatch(line):
            level, kind, played, won = found.groups()
            each = self.lists[level, kind == "no-guess"]
            each.played, each.won = int(played), int(won)
        elif found := TIME.fullmatch(line):
            level, kind, seconds, bbbv, clicks, date = found.groups()
            day, no_guess = datetime.date.fromisoformat(date), kind == "no-guess"
            self.lists[level, no_guess].enter(BestTime(float(seconds), int(bbbv), int(clicks), day, no_guess))
        elif found := FINISHED.fullmatch(line):
            self.finished.append(found[1])
        elif line and not HEADING.match(line):
            raise ValueError(line)

    def enter(self, name: str, result: GameResult | None) -> int | None:
        """Use up the mines with this name, and count the result if there is one. Returns the rank of a listed win."""
        self.finished.append(name)
        if result is None:
            return None
        each = self.lists[result.level, result.no_guess]
        each.played += 1
        each.won += result.win is not None
        return each.enter(result.win) if result.win else None

    def clear(self) -> None:
        self.lists = {(level, no_guess): LevelTimes(level, no_guess) for no_guess in (False, True) for level in LEVELS}

    def __str__(self) -> str:
        lines = [f"minesweeper-widget best times, version {VERSION}"]
        for each in self.lists.values():
            name = f"{each.level} {'no-guess' if each.no_guess else 'plain'}"
            if each.played:
                lines.append(f"games {name} {each.played} {each.won}")
            lines += [f"time {name} {time.seconds:.3f} {time.bbbv} {time.clicks} {time.date}" for time in each.times]
        lines += [f"finished {name}" for name in self.finished[-REMEMBERED:]]
        return "\n".join(lines) + "\n"


def load(folder: Path) -> TimesFile:
    return TimesFile(files.read(folder / FILE, MAX_LENGTH))


def read(folder: Path | None) -> TimesFile:
    """The best times in a data folder, or none if they cannot be read."""
    try:
        return load(folder) if folder else TimesFile()
    except OSError:
        return TimesFile()


@contextmanager
def changing(folder: Path) -> Iterator[TimesFile]:
    """Read the file, and write it back afterwards. Hold the folder's lock. What cannot be read is set aside first."""
    path = folder / FILE
    try:
        table = load(folder)
    except PermissionError:
        table = TimesFile()
        table.set_aside = path.rename(_aside(path)).name
    if not table.is_whole:
        table.set_aside = Path(shutil.copyfile(path, _aside(path))).name
    yield table
    files.write(path, str(table))


def _aside(path: Path) -> Path:
    """A name that is the same for as long as the file is, so that a second try makes no second copy."""
    status = path.stat()
    return path.with_stem(f"{path.stem}-unreadable-{status.st_mtime_ns:x}-{status.st_size}")


def best_times(level: str = "beginner") -> list[BestTime]:
    """Your best times, quickest first: up to ten on plain boards and ten on no-guess boards, in one list.

    Each has `seconds`, `bbbv`, `clicks`, `date` and `no_guess`. Only a game that was played wholly by hand counts,
    without help, on mines that nobody chose or saw.

    Args:
        level: "beginner", "intermediate" or "advanced", or another name for one, as for `Game`.

    >>> [time.seconds for time in best_times("advanced") if not time.no_guess]
    []
    """
    level = LEVEL_OF[level_size(level)]
    lists = read(files.data_folder()).lists
    return sorted(lists[level, False].times + lists[level, True].times, key=lambda time: time.seconds)
