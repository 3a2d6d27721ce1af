import pytest
from hypothesis import given

from minesweeper_widget import Game, MinesweeperError
from minesweeper_widget.floodfill.algorithms import ALGORITHMS
from minesweeper_widget.floodfill.problems.board import Board
from tests.games import cells_with, maps_with_a_start


@pytest.mark.parametrize("name", ALGORITHMS)
@given(maps_with_a_start(max_side=10))
def test_each_opens_exactly_what_the_engine_opens(name, case):
    rows, start = case
    game, log = Game.from_map(rows), []
    ALGORITHMS[name](Board(game.mine_map().split(), log), start)
    game.reveal(*start)
    assert {event.cell for event in log if event.verb == "reveal"} == set(cells_with(game.view(), ".12345678"))


def test_the_students_board():
    board = Board(["**1", "221"], [])
    board.reveal([0, 2])
    board.reveal((0, 2))
    assert (board.is_revealed((0, 2)), board.is_revealed((1, 2))) == (True, False)
    assert (board.count((1, 0)), board.count((0, 0)), board.is_mine((0, 0))) == (2, 1, True)
    assert board.neighbors((0, 1)) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    for error in IndexError, MinesweeperError:
        with pytest.raises(error, match=r"\(-1, 0\) is off the board"):
            board.count((-1, 0))
