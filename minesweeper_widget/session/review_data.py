"""A finished game as the page reviews it. Every moment goes down at once, so that the slider never waits for Python.

js/src/review/timeline.ts reads what this writes.
"""

import json
from typing import Any

import numpy as np

from ..engine.labels import COVERED, Labels, from_rows
from ..engine.moves import Move, Turn
from ..errors import MinesweeperError
from ..game import Game
from ..solver.odds import as_grid, exact_odds, in_percent
from ..solver.position import Position
from ..solver.regions import MAX_WORK, TooMuchWorkError, Work
from ..solver.reviews import Judgement
from ..text import Sentence
from .messages import review_of

MAX_MOVES = 20_000
NO_FIGURE = 101  # In place of a percentage.
MAX_REPEATS = 100  # The cells that touch no number share one figure. On more of them it is clutter, and slow to paint.
Patch = list[tuple[int, str]]  # Runs of changed cells: where each starts, and a character for each cell in it.


class Patcher:
    """Turns a series of grids, a byte a cell, into what changed from each to the next."""

    def __init__(self, cells: int, start: int) -> None:
        self.last = np.full(cells, start, np.uint8)

    def to(self, grid: Labels) -> Patch:
        values = grid.ravel()
        places = np.flatnonzero(values != self.last)
        self.last[places] = values[places]
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else []
        return [(int(run[0]), values[run].tobytes().decode("ascii")) for run in runs]


class OddsPatcher:
    """The odds of a game's positions, for as long as the work lasts. Risky moves have a budget of their own."""

    def __init__(self, cells: int, mines: int) -> None:
        self.mines, self.percents = mines, Patcher(cells, NO_FIGURE)
        self.work_left = {"risky": MAX_WORK, "safe": MAX_WORK}
        self.counted = False  # Whether the last position got its odds.
        self.outside: int | None = None  # The percentage of its covered cells that got no figure, if there are any.
        self._changed = True

    def before(self, turn: Turn, risky: bool) -> Patch:
        patch: Patch = []
        if self._changed or (risky and not self.counted):
            patch = self._count(turn, "risky" if risky else "safe")
        self._changed = bool(turn.revealed)  # A flag changes no odds.
        return patch

    def _count(self, turn: Turn, budget: str) -> Patch:
        self.counted, self.outside = False, None
        if self.work_left[budget] <= 0:
            return []
        position, work = Position(turn.labels, self.mines if turn.mines_laid else 0), Work(self.work_left[budget])
        if turn.start:
            position.suppose_safe(turn.start)
        position.settle()
        try:
            odds = exact_odds(position, work)
        except TooMuchWorkError:
            return []
        finally:
            self.work_left[budget] -= work.spent + turn.labels.size // 5
        self.counted = True
        percents, outside = in_percent(as_grid(position, odds)), position.unknown.copy()
        outside.put(list(odds.frontier), False)
        if np.count_nonzero(outside) > MAX_REPEATS:
            self.outside = int(percents[outside][0])
            percents[outside] = NO_FIGURE
        percents[position.open] = NO_FIGURE
        return self.percents.to(percents)


def review_json(game: Game) -> str:
    """The board after each number of moves, with its odds and the verdict on the move that came next."""
    if not game.over:
        raise MinesweeperError("the review opens once the game is over")
    if (count := game.internal.state.history.count) > MAX_MOVES:
        raise MinesweeperError(
            f"the board reviews at most {MAX_MOVES:,} moves, and this game has {count:,}: use solver.review in Python"
        )
    judged, cells = review_of(game), game.rows * game.cols
    by_number = {each.number: each for each in judged}
    labels, odds = Patcher(cells, ord(COVERED)), OddsPatcher(cells, game.mines)
    moments: list[dict[str, Any]] = []
    for number, turn in enumerate(game.internal.turns(), 1):
        judgement = by_number.get(number)
        patch = odds.before(turn, risky=judgement is not None and judgement.verdict != "safe")
        moments.append(
            {
                "labels": labels.to(turn.labels),
                "odds": patch if odds.counted else None,
                "outside": odds.outside,
                "text": f"Next: {_described(turn.move, judgement)}{_on_the_odds(odds)}",
                "next": {"cell": turn.move.cell, "at": turn.move.at},
                "verdict": judgement and judgement.verdict,
                "better": judgement and judgement.better,
            }
        )
    fatal = judged[-1] if judged and game.status == "lost" else None
    moments.append(
        {
            "labels": labels.to(from_rows(game.view())),
            "odds": None,
            "outside": None,
            "text": f"The game is {game.status}." + (f" Last: {_described(fatal.move, fatal)}" if fatal else ""),
            "next": None,
            "verdict": None,
            "better": fatal and fatal.better,
        }
    )
    data = {"rows": game.rows, "cols": game.cols, "summary": judged.summary, "moments": moments}
    return json.dumps(data, separators=(",", ":"))


def _on_the_odds(odds: OddsPatcher) -> str:
    if not odds.counted:
        return " The odds here would take too long to count."
    return "" if odds.outside is None else f" Covered cells with no figure: {odds.outside}%."


def _described(move: Move, judgement: Judgement | None) -> Sentence:
    played = Sentence.of(f"{move.kind} ", move.cell)
    if judgement is None:
        return Sentence.of(played, ".")
    forced = "a forced guess" if judgement.exact else "a guess with no safe cell found"
    verdicts = {
        "safe": "which is safe",
        "forced-guess": f"{forced}. Chance of a mine: {judgement.chance}",
        "needless-guess": f"a needless guess. Chance of a mine: {judgement.chance}",
        "certain-mine": "which is sure to hit a mine",
    }
    sentence = Sentence.of(played, f", {verdicts[judgement.verdict]}.")
    if judgement.better is None:
        return sentence
    remarks = {"needless-guess": "is safe", "forced-guess": "is safer", "certain-mine": "is a better choice"}
    return Sentence.of(sentence, " ", judgement.better, f" {remarks[judgement.verdict]}.")
