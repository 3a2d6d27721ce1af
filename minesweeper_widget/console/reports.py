"""The odds and the best times, as tables of text."""

from ..engine.labels import UNOPENED
from ..engine.settings import LEVELS, level_size
from ..game import Game
from ..keeping import LevelTimes
from ..messages import seconds
from ..render.text import table
from ..solver.odds import in_percent
from .terminal import Terminal

CELL_WIDTH = len("100%")


def odds(game: Game, terminal: Terminal) -> str:
    """The board, with the chance of a mine in place of each covered cell."""

    def text(label: str, percent: int) -> str:
        if label in UNOPENED:
            return f"{percent}%".rjust(CELL_WIDTH)
        return terminal.paint(label, f"{label} ".rjust(CELL_WIDTH))

    percents = in_percent(game.probabilities()).tolist()
    cells = [list(map(text, labels, row)) for labels, row in zip(game.view(), percents, strict=True)]
    return table(cells, CELL_WIDTH, terminal.first, terminal.width)


def best_times(tables: list[LevelTimes], level: str) -> str:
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
        lines.append(f"{rank:>2} {seconds(time.seconds):>8} {time.bbbv:>4} {time.clicks:>6}  {time.date}")
    return lines
