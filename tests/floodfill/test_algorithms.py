"""The shipped fills, and the board that a student's fill is given."""

import pytest
from hypothesis import given

from minesweeper_widget import FloodFill, Game, MinesweeperError, check_fill
from minesweeper_widget.floodfill.problems.catalog import PROBLEMS, problem_for
from tests.games import cells_with, maps_with_a_start

OPEN = ".12345678"


@pytest.mark.parametrize("name", ["queue", "stack", "recursive", "scanline"])
@given(maps_with_a_start(max_side=10))
def test_each_opens_exactly_what_the_engine_opens(name, case):
    rows, start = case
    game, fill = Game.from_map(rows), FloodFill(rows, start, name)
    game.reveal(*start)
    fill.step = fill.steps
    assert cells_with(fill.view(), OPEN + "!") == cells_with(game.view(), OPEN)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_problem_has_a_queue_a_stack_and_a_recursion(problem):
    fill = FloodFill(algorithm=["BFS", "stack", "dfs"], problem=problem)
    assert repr(fill).startswith("<FloodFill queue, stack, recursive")
    assert check_fill(problem_for(problem).algorithms["stack"], problem, require="iterative").passed


def test_the_students_board(outside):
    FloodFill(["**.", "..."], (0, 2), lambda board, start: outside.notes.append(board))
    board = outside.notes[0]
    board.reveal([0, 2])
    board.reveal((0, 2))
    assert (board.is_revealed((0, 2)), board.is_revealed((1, 2))) == (True, False)
    assert (board.count((1, 0)), board.count((0, 0)), board.is_mine((0, 0))) == (2, 1, True)
    assert board.neighbors((0, 1)) == [(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)]
    for error in IndexError, MinesweeperError:
        with pytest.raises(error, match=r"\(-1, 0\) is off the board"):
            board.count((-1, 0))


def test_each_read_of_a_grid_is_counted():
    def reads_three_cells(grid):
        return grid[0][0] + grid[0][1] + grid[1][1]

    *_, last = FloodFill([[1, 0], [0, 1]], algorithm=reads_three_cells, problem="islands")
    assert last.looked_at == 3
