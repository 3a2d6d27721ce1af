"""Grids: their rows note every read and write, and behave as lists in all else."""

import copy
import json
import pickle

import numpy as np
import pytest

from minesweeper_widget import MinesweeperError, check_fill
from minesweeper_widget.floodfill.problems.catalog import PROBLEMS

LISTS = [[1, 0, 1], [0, 1, 1]]


@pytest.fixture
def inputs():
    islands = PROBLEMS["islands"]
    return islands.inputs(len, islands.case(LISTS), logged=True)


@pytest.mark.parametrize(
    ("read", "cols"),
    [
        (lambda row: row[1], [1]),
        (lambda row: row[-1], [2]),
        (lambda row: row[np.int64(0)], [0]),
        (lambda row: row[1:], [1, 2]),
        (lambda row: 1 in row, [0, 1]),
        (lambda row: list(reversed(row)), [2, 1, 0]),
        (lambda row: row.count(1), [0, 1, 2]),
        (sum, [0, 1, 2]),
        (len, []),
    ],
)
def test_each_read_is_logged(inputs, read, cols):
    assert read(inputs.grid[1]) == read(LISTS[1])
    assert inputs.log == [("read", (1, col), LISTS[1][col]) for col in cols]


def test_each_write_is_logged(inputs):
    inputs.grid[0][-1] = 7
    inputs.grid[1][:2] = 8, 9
    assert inputs.log == [("write", (0, 2), 7), ("write", (1, 0), 8), ("write", (1, 1), 9)]


def test_the_grid_is_a_list_of_lists(inputs):
    grid = inputs.grid
    assert all(isinstance(each, list) for each in (grid, *grid))
    assert grid == LISTS == json.loads(json.dumps(grid)) == np.array(grid).tolist() == pickle.loads(pickle.dumps(grid))
    assert repr(grid) == repr(LISTS)
    with pytest.raises(AttributeError, match="'list' object"):
        grid[0].add(1)


@pytest.mark.parametrize("row", [np.zeros(3000), "0" * 3000, [0] * 3000], ids=["array", "text", "list"])
def test_a_grid_that_is_too_large_is_called_by_its_size(row):
    with pytest.raises(MinesweeperError, match="3000x3000 is too large"):
        check_fill(len, "islands", boards=[[row] * 3000])


def test_a_copy_or_a_padded_row_logs_no_writes(inputs):
    row = inputs.grid[0]
    copies = copy.deepcopy(inputs.grid)[0], copy.copy(row), row[:], row.copy()
    row.insert(0, 0)
    for each in (*copies, row):
        each[0] = 5
    assert {access.verb for access in inputs.log} == {"read"}
