"""A finished game as the page reviews it. Every moment goes down at once, so that the slider never waits for Python.

js/src/review/timeline.ts reads what this writes.
"""

import json
from typing import Any

import numpy as np

from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED, Labels, from_rows
from ..engine.moves import Move, Turn
from ..engine.sentence import Sentence
from ..game import Game
from ..solver import review
from ..solver.judgements import Judgement
from ..solver.odds import as_grid, exact_odds, in_percent
from ..solver.position import Position
from ..solver.work import MAX_WORK, TooMuchWorkError, Work

MAX_MOVES = 20_000
OUTSIDE = 101  # In place of a percentage: the cell touches no number. All such cells share one figure.
Patch = list[tuple[int, str]]  # Runs of changed cells: where each starts, and a character for each cell in it.


def review_json(game: Game) -> str:
    """The board after each number of moves, with its odds and the verdict on the move that came next."""
    if not game.over:
        raise MinesweeperError("a review is for a game that is over")
    if (count := len(game.moves)) > MAX_MOVES:
        raise MinesweeperError(
            f"the board reviews at most {MAX_MOVES:,} moves, and this game has {count:,}: use solver.review in Python"
        )
    judged = review(game)
    by_number = {each.number: each for each in judged}
    labels, odds = _Patcher(game, ord(COVERED)), _OddsPatcher(game)
    moments: list[dict[str, Any]] = []
    for number, turn in enumerate(game._turns(), 1):
        judgement = by_number.get(number)
        patch, outside = odds.before(turn, risky=judgement is not None and judgement.verdict != "safe")
        text = Sentence.of("Next: ", _described(turn.move, judgement))
        moments.append(
            {
                "labels": labels.to(turn.labels),
                "odds": patch,
                "outside": outside,
                "text": text.text() + (" The odds here would take too long to count." if outside is None else ""),
                "next": {"cell": turn.move.cell, "at": turn.move.at},
                "verdict": judgement and judgement.verdict,
                "better": judgement and judgement.better,
            }
        )
    ending = Sentence.of(f"The game is {game.status}.")
    fatal = judged[-1] if judged and game.status == "lost" else None
    if fatal:
        ending = Sentence.of(ending, " Last: ", _described(fatal.move, fatal))
    moments.append(
        {
            "labels": labels.to(from_rows(game.view())),
            "odds": [],
            "outside": None,
            "text": ending.text(),
            "next": None,
            "verdict": None,
            "better": fatal and fatal.better,
        }
    )
    data = {"rows": game.rows, "cols": game.cols, "summary": judged.summary, "moments": moments}
    return json.dumps(data, separators=(",", ":"))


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
    return Sentence.of(
        sentence,
        " ",
        judgement.better,
        " is safe." if judgement.verdict == "needless-guess" else " is a better choice.",
    )


class _Patcher:
    """Turns a series of grids, a byte a cell, into what changed from each to the next."""

    def __init__(self, game: Game, start: int) -> None:
        self.last = np.full(game.rows * game.cols, start, np.uint8)

    def to(self, grid: Labels) -> Patch:
        values = grid.ravel()
        places = np.flatnonzero(values != self.last)
        self.last[places] = values[places]
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1) if len(places) else []
        return [(int(run[0]), values[run].tobytes().decode("ascii")) for run in runs]


class _OddsPatcher:
    """The odds of a game's positions, for as long as the work lasts. Guesses have a budget of their own."""

    def __init__(self, game: Game) -> None:
        self.mines, self.percents = game.mines, _Patcher(game, OUTSIDE)
        self.work_left = dict.fromkeys(("risky", "safe"), MAX_WORK)
        self.outside: int | None = None
        self.stale = True

    def before(self, turn: Turn, risky: bool) -> tuple[Patch, int | None]:
        """The change in the percentages, and the figure for the outside. That is None where there are no odds."""
        patch: Patch = []
        if self.stale or (risky and self.outside is None):
            patch, self.outside = self._count(turn, "risky" if risky else "safe")
        self.stale = bool(turn.revealed)  # A flag changes no odds.
        return patch, self.outside

    def _count(self, turn: Turn, budget: str) -> tuple[Patch, int | None]:
        if self.work_left[budget] <= 0:
            return [], None
        position, work = Position(turn.labels, self.mines if turn.mines_laid else 0), Work(self.work_left[budget])
        if turn.start:
            position.suppose_safe(turn.start)
        position.settle()
        try:
            odds = exact_odds(position, work)
        except TooMuchWorkError:
            return [], None
        finally:
            self.work_left[budget] -= work.spent + turn.labels.size // 5
        percents, outside = in_percent(as_grid(position, odds)), int(in_percent(np.array(odds.outside)))
        percents[position.open | (percents == outside)] = OUTSIDE
        return self.percents.to(percents), outside
