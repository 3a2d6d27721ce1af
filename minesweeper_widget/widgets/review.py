"""A finished game as the page reviews it. Every moment goes down at once, so that the slider never waits for Python.

js/src/review/timeline.ts reads what this writes.
"""

import json
from typing import Any

from ..engine.errors import MinesweeperError
from ..engine.labels import COVERED, from_rows
from ..engine.moves import Move
from ..engine.sentence import Sentence
from ..game import Game
from ..solver import review
from ..solver.judgements import Judgement
from .review_patches import OddsPatcher, Patcher

MAX_MOVES = 20_000


def review_json(game: Game) -> str:
    """The board after each number of moves, with its odds and the verdict on the move that came next."""
    if not game.over:
        raise MinesweeperError("a review is for a game that is over")
    if game._move_count > MAX_MOVES:
        raise MinesweeperError(
            f"the board reviews at most {MAX_MOVES:,} moves, and this game has {game._move_count:,}: "
            "use solver.review in Python"
        )
    judged, cells = review(game), game.rows * game.cols
    by_number = {each.number: each for each in judged}
    labels, odds = Patcher(cells, ord(COVERED)), OddsPatcher(cells, game.mines)
    moments: list[dict[str, Any]] = []
    for number, turn in enumerate(game._turns(), 1):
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
