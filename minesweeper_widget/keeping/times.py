"""The best times, and how many games were played and won. docs/saves.md describes the file."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..engine.settings import LEVEL_OF, LEVELS, level_size
from . import folder

FILE, VERSION = "best-times.txt", 1
LISTED = 10
REMEMBERED = 100  # Finished games, so that one that was resumed twice counts once.
MAX_LENGTH = 2**20

HEADING = re.compile(r"^minesweeper-widget best times, version (\d{1,9})\b", re.MULTILINE)
LIST = rf"({'|'.join(LEVELS)}) (plain|no-guess)"
GAMES = re.compile(rf"games {LIST} (\d{{1,9}}) (\d{{1,9}})")
TIME = re.compile(rf"time {LIST} (\d{{1,12}}(?:\.\d+)?) (\d{{1,9}}) (\d{{1,10}}) (\S+)")
FINISHED = re.compile(r"finished ([0-9a-f]{16})")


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


@dataclass
class LevelTimes:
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


class Results:
    """What the file holds."""

    def __init__(self, text: str = "") -> None:
        if any(int(version) > VERSION for version in HEADING.findall(text)):
            raise folder.NewerFileError("a newer release of minesweeper-widget wrote the best times: upgrade it")
        self.lists = {(level, no_guess): LevelTimes(level, no_guess) for no_guess in (False, True) for level in LEVELS}
        self.finished: list[str] = []
        for line in text.splitlines():
            with suppress(ValueError):  # A damaged line costs only itself.
                self._read_line(" ".join(line.split()))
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

    def __str__(self) -> str:
        lines = [f"minesweeper-widget best times, version {VERSION}"]
        for each in self.lists.values():
            name = f"{each.level} {'no-guess' if each.no_guess else 'plain'}"
            if each.played:
                lines.append(f"games {name} {each.played} {each.won}")
            lines += [f"time {name} {time.seconds:.3f} {time.bbbv} {time.clicks} {time.date}" for time in each.times]
        lines += [f"finished {name}" for name in self.finished[-REMEMBERED:]]
        return "\n".join(lines) + "\n"


def read(place: Path | None) -> Results:
    """The results in a data folder, or none if they cannot be read."""
    try:
        return Results(folder.read(place / FILE, MAX_LENGTH) if place else "")
    except OSError:
        return Results()


def check(place: Path) -> None:
    """Raise the error, if any, that would keep a result out of this folder."""
    with folder.locked(place / FILE):
        Results(folder.read(place / FILE, MAX_LENGTH))


def enter(place: Path, name: str, level: str, no_guess: bool, win: BestTime | None) -> int | None:
    """Count the finished game with this `name`, once. Returns its rank if its win entered the list."""
    with folder.locked(place / FILE):
        results = Results(folder.read(place / FILE, MAX_LENGTH))
        if name in results.finished:
            return None
        results.finished.append(name)
        each, rank = results.lists[level, no_guess], None
        each.played += 1
        if win:
            each.won += 1
            rank = each.enter(win)
        folder.write(place / FILE, str(results))
    return rank


def clear(place: Path) -> None:
    with folder.locked(place / FILE):
        cleared = Results()
        cleared.finished = Results(folder.read(place / FILE, MAX_LENGTH)).finished
        folder.write(place / FILE, str(cleared))


def best_times(level: str = "beginner") -> list[BestTime]:
    """Your best times, quickest first: up to ten on plain boards and ten on no-guess boards, in one list.

    Each has `seconds`, `bbbv`, `clicks`, `date` and `no_guess`. Only a game that was played wholly by hand counts,
    without help, on mines that nobody chose or saw.

    Args:
        level: "beginner", "intermediate" or "advanced".

    >>> [time.seconds for time in best_times("advanced") if not time.no_guess]
    []
    """
    level = LEVEL_OF[level_size(level)]
    lists = read(folder.data_folder()).lists
    return sorted(lists[level, False].times + lists[level, True].times, key=lambda time: time.seconds)
