"""Going through a game to judge each of its reveals and chords."""

from collections.abc import Iterator
from typing import Protocol

from ..engine.moves import Turn
from .judgements import Judgement, Review
from .judging import Judge, Ruling


class Reviewable(Protocol):
    """All that a review may use of a game. The mines are not part of it."""

    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def mines(self) -> int: ...
    @property
    def over(self) -> bool: ...
    def _turns(self) -> Iterator[Turn]: ...
    def _mark_assisted(self) -> None: ...


def review(game: Reviewable) -> Review:
    """Judge each reveal and chord of a game by what the player could see at that moment.

    The result is a list of judgements, each with `.move`, `.verdict`, `.probability` and `.better`. It shows as a
    table, and its `.summary` is one line on the whole game.

    Args:
        game: A `Game`. One that is over does not change. One that is under way is marked as assisted.

    >>> from minesweeper_widget import Game
    >>> game = Game.from_map(".*..")
    >>> game.reveal(0, 0), game.reveal(0, 1)
    (1, 0)
    >>> review(game)
    move  played         verdict       chance of a mine  better
    1     reveal (0, 0)  forced guess  25%
    2     reveal (0, 1)  certain mine  100%              (0, 2)
    1 guess, which was forced; the chance to survive it was 75%; the last move was sure to hit a mine.
    """
    if not hasattr(game, "_turns"):
        raise TypeError(f"review needs a Game, not {type(game).__name__}")
    judge, judgements = Judge(game.rows, game.cols, game.mines), Review()
    for number, turn in enumerate(game._turns(), 1):
        if turn.revealed:
            judgements.append(Judgement(number, turn.move, *_ruling(judge, turn)))
    if not game.over:
        game._mark_assisted()
    return judgements


def _ruling(judge: Judge, turn: Turn) -> Ruling:
    if turn.known_safe or not judge.mines:
        return Ruling("safe")
    if turn.start:  # The board marked a safe start, and the player went elsewhere.
        chance = judge.mines / (turn.labels.size - 1)
        return Ruling("certain-mine" if chance == 1 else "needless-guess", chance, turn.start)
    return judge.rule(turn.labels, turn.revealed)
