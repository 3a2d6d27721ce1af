import re

import pytest

from minesweeper_widget import Game
from minesweeper_widget.session import Session, messages
from tests.games import SMALL, play


def ending(game):
    return messages.of_a_win(game) if game.status == "won" else messages.of_a_loss(game)


@pytest.mark.parametrize(
    ("rows", "moves", "text", "pointed_at"),
    [
        (
            "..*",
            [("reveal", 0, 0)],
            "You won in 0.0 s.\n3BV 1 (the fewest reveals that clear this board), 1 click.",
            None,
        ),
        (
            "*.*",
            [("reveal", 0, 0)],
            "You lost. You revealed the mine at (0, 0). There was no safe move: you had to guess.",
            (0, 0),
        ),
        (
            ".*..",
            [("reveal", 0, 0), ("reveal", 0, 1)],
            "You lost. You revealed the mine at (0, 1). There was a safe move. (0, 2) is safe",
            (0, 2),
        ),
        (
            SMALL,
            [("reveal", 0, 0), ("flag", 1, 0), ("chord", 0, 0)],
            "You lost. The flag at (1, 0) was wrong, so the chord on (0, 0) opened the mine at (0, 1).",
            (1, 0),
        ),
        (  # The chord's flood clears both flags, so the last view no longer shows them.
            "*.*\n...\n...\n...\n...",
            [("reveal", 1, 1), ("flag", 2, 1), ("flag", 2, 2), ("chord", 1, 1)],
            "You lost. The flags at (2, 1) and (2, 2) were wrong, so the chord on (1, 1) opened the mines at (0, 0) "
            "and (0, 2).",
            (2, 1),
        ),
    ],
)
def test_the_end_is_told_the_same_after_loading_and_changes_nothing(rows, moves, text, pointed_at):
    game = play(Game.from_map(rows), moves)
    save = game.export()
    message = ending(game)
    assert (message.text[: len(text)], message.cell) == (text, pointed_at)
    assert set(map(str, message.cells)) == set(re.findall(r"\(\d+, \d+\)", message.text))
    assert (game.export(), game.can_redo) == (save, False)
    assert ending(Game.load(save)) == message


def test_a_loss_away_from_the_start_names_the_start():
    game = play(Game.from_map(".*.*"), [("reveal", 0, 2)])
    game.restart()
    assert Session(game).ending() is None
    assert ending(play(game, [("reveal", 0, 1)])).cells == ((0, 1), (0, 2))


def test_a_loss_with_no_moves_names_its_mine():
    version_1 = "TVNXAQAEAAQAAAACGQAAAAAAAAAAPxT8vFMAAAAAAAAEeJxzZPD7L8jAwAAACSMBoCWCIVw="
    assert ending(Game.load(version_1)).text == "You lost. The mine at (0, 1) went off."


@pytest.mark.parametrize(("elapsed", "told"), [(12.96, "12.9 s"), (0.3, "0.3 s"), (13, "13.0 s")])
def test_the_time_of_a_win_never_runs_ahead_of_the_clock(elapsed, told, wait):
    game = play(Game.from_map(".*."), [("reveal", 0, 0)])
    wait(elapsed)
    game.hint()
    assert ending(play(game, [("reveal", 0, 2)])).text.startswith(f"You won in {told}.\n3BV 2 ")


def test_each_move_is_read_out():
    game = Game.from_map(SMALL)
    moves = [("reveal", (0, 0)), ("flag", (0, 1)), ("reveal", (0, 1)), ("reveal", (3, 0)), ("reveal", (1, 3))]
    assert [messages.of_a_move(game, cell, game.internal.click(kind, cell)) for kind, cell in moves] == [
        "Row 0, column 0: 1. Opened 1 cell.",
        "Row 0, column 1: flag. Mines left: 1.",
        "Row 0, column 1: That cell has a flag. Take the flag off first.",
        "Row 3, column 0: Opened 11 cells.",
        "",
    ]
