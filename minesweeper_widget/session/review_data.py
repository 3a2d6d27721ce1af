"""A finished game as the page reviews it. Every moment goes down at once, so that the slider never waits for Python.

js/src/review/timeline.ts reads what this writes.
"""

import json
from typing import Any, Literal, NamedTuple

import numpy as np

from ..engine.grid import Cell, Mask, neighbors
from ..engine.labels import COVERED, DETONATED, FLAG, FLAGGED_MINE, MINE, Labels, from_rows, is_any
from ..engine.moves import Turn
from ..errors import MinesweeperError
from ..game import Game
from ..solver.odds import as_grid, exact_odds, in_percent
from ..solver.position import Position
from ..solver.regions import MAX_WORK, TooMuchWorkError, Work
from ..solver.reviews import Judgement, Verdict
from ..text import Sentence, listed
from .messages import review_of

MAX_MOVES = 20_000
NO_FIGURE = 101  # In place of a percentage.
NO_ODDS = " The odds here would take too long to count."
Patch = list[tuple[int, str]]  # Runs of changed cells: where each starts, and a character for each cell in it.


class Remark(NamedTuple):
    """What the review says of one move, and the cells that it marks besides the move's own."""

    sentence: Sentence
    verdict: Verdict | Literal["wrong-flag"] | None = None
    better: Cell | None = None
    wrong_flags: tuple[Cell, ...] = ()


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
        if outside.any():  # The cells that touch no number share one chance, which the page gives once.
            self.outside = int(percents[outside][0])
        percents[position.open | outside] = NO_FIGURE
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
    end = from_rows(game.view())
    mines = is_any(end, MINE + FLAGGED_MINE + DETONATED)
    moments: list[dict[str, Any]] = []
    remark = None
    for number, turn in enumerate(game.internal.turns(), 1):
        judgement = by_number.get(number)
        remark = _on_a_reveal(turn, judgement, mines) if judgement else _on_a_flag(turn, mines)
        patch = odds.before(turn, risky=judgement is not None and judgement.verdict != "safe")
        moments.append(
            {
                "labels": labels.to(turn.labels),
                "odds": patch if odds.counted else None,
                "outside": odds.outside,
                "text": f"Next: {remark.sentence}{'' if odds.counted else NO_ODDS}",
                "next": {"cell": turn.move.cell, "at": turn.move.at},
                "verdict": remark.verdict,
                "better": remark.better,
                "wrong": remark.wrong_flags,
            }
        )
    fatal = remark if game.status == "lost" else None
    moments.append(
        {
            "labels": labels.to(end),
            "odds": None,
            "outside": None,
            "text": f"The game is {game.status}." + (f" Last: {fatal.sentence}" if fatal else ""),
            "next": None,
            "verdict": None,
            "better": fatal and fatal.better,
            "wrong": fatal.wrong_flags if fatal else (),
        }
    )
    data = {"rows": game.rows, "cols": game.cols, "summary": judged.summary, "moments": moments}
    return json.dumps(data, separators=(",", ":"))


def _on_a_flag(turn: Turn, mines: Mask) -> Remark:
    cell = turn.move.cell
    if turn.mines_laid and turn.labels[cell] == ord(COVERED) and not mines[cell]:
        return Remark(Sentence.of("flag ", cell, ", which is wrong: that cell has no mine."), "wrong-flag")
    return Remark(Sentence.of(f"{turn.move.kind} ", cell, "."))


def _on_a_reveal(turn: Turn, judgement: Judgement, mines: Mask) -> Remark:
    """The remark on a reveal or a chord. A flag that misled a chord, or that hid the better cell, is called wrong."""
    move, better = turn.move, judgement.better
    forced = "a forced guess" if judgement.exact else "a guess with no safe cell found"
    verdicts = {
        "safe": "which is safe",
        "forced-guess": f"{forced}. Chance of a mine: {judgement.chance}",
        "needless-guess": f"a needless guess. Chance of a mine: {judgement.chance}",
        "certain-mine": "which is sure to hit a mine",
    }
    sentence = Sentence.of(f"{move.kind} ", move.cell, f", {verdicts[judgement.verdict]}.")
    suspects = neighbors(move.cell, *mines.shape) if move.kind == "chord" else [better]
    wrong = tuple(cell for cell in suspects if cell and turn.labels[cell] == ord(FLAG) and not mines[cell])
    if wrong:
        blame = Sentence.of(" The flag at ", wrong[0], " is wrong: that cell has no mine.")
        if len(wrong) > 1:
            blame = Sentence.of(" The flags at ", listed(wrong), " are wrong: those cells have no mine.")
        return Remark(Sentence.of(sentence, blame), judgement.verdict, wrong_flags=wrong)
    if better:
        praise = {"needless-guess": "is safe", "forced-guess": "is safer", "certain-mine": "is a better choice"}
        sentence = Sentence.of(sentence, " ", better, f" {praise[judgement.verdict]}.")
    return Remark(sentence, judgement.verdict, better)
