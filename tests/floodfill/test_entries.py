"""Which function is the fill is read from the text."""

import pytest

from minesweeper_widget import check_fill
from tests.floodfill.samples import notebook
from tests.floodfill.samples.islands import TALLY

WRONG = TALLY.replace("tally", "again").replace("total += 1", "total += 2")
PRINTER = "def print_grid(grid):\n    for row in grid:\n        print(*row)\n"
PAINT = """
def my_paint(grid, row, col, color):
    if grid[row][col] != color:
        spread(grid, row, col, grid[row][col], color)

def spread(grid, row, col, old, color):
    if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == old:
        grid[row][col] = color
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            spread(grid, r, c, old, color)
"""
SET_PIXEL = "def set_pixel(grid, row, col, color):\n    grid[row][col] = color\n"


@pytest.mark.parametrize(
    "rest",
    [
        PRINTER,
        "def islands(grid):\n    raise NotImplementedError",
        "def as_text(grid):\n    return str(grid)",
        "def run(filename):\n    return tally(eval(open(filename).read()))",
        "def test_it(grid):\n    return tally(grid) == 2",
        "def compare(grid):\n    found = tally(grid)\n    assert found == 2",
        WRONG.replace("again", "_old"),
    ],
)
def test_printers_stubs_and_tests_are_passed_over(rest):
    assert check_fill(TALLY + rest, "islands").passed


@pytest.mark.parametrize("besides", ["pass", "open('output.txt', 'w').write('done')", "assert grid", "print(grid)"])
def test_a_wrong_wrapper_is_the_fill_and_not_the_right_function_that_it_calls(besides):
    report = check_fill(f"{TALLY}def answer(grid):\n    {besides}\n    return tally(grid) + 1", "islands")
    assert report.kind == "miscounts"


@pytest.mark.parametrize("name", ["numIslands", "num_islands", "islands", "count_islands"])
def test_the_usual_name_settles_a_doubt_whichever_is_right(name):
    assert check_fill(TALLY.replace("tally", name) + WRONG, "islands").passed
    assert check_fill(TALLY + WRONG.replace("again", name), "islands").kind == "miscounts"


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("tally", "f'{tally(grid)} islands'"),
        ("tally", "tally(grid) == 1"),
        ("numIslands", "numIslands([[1 - cell for cell in row] for row in grid])"),
        ("numIslands", "len(grid) * numIslands(grid)"),
    ],
)
def test_a_function_that_only_uses_the_fill_is_not_marked_in_its_place(name, result):
    assert check_fill(f"{TALLY.replace('tally', name)}def extra(grid):\n    return {result}", "islands").passed


def test_a_wrapper_is_the_fill_even_if_its_helper_has_the_usual_name():
    assert not check_fill(f"{TALLY}def go(grid): return tally(grid) + 1".replace("tally", "islands"), "islands").passed
    unguarded = PAINT.replace("my_paint", "paint").replace("grid[row][col] != color", "True")
    guard = "def bucket(grid, r, c, color):\n    if grid[r][c] != color:\n        paint(grid, r, c, color)"
    assert check_fill(unguarded + guard, "paint").passed


def test_a_search_that_another_exercise_calls_is_still_a_fill():
    lakes = "def lakes(grid):\n    my_paint(grid, 0, 0, 1)\n    return sum(row.count(0) for row in grid)\n"
    assert check_fill(PAINT + lakes, "paint").passed
    report = check_fill(PAINT + lakes + PAINT.replace("my_paint", "bucket").replace("spread", "pour"), "paint")
    assert (report.kind, "`my_paint`, `bucket`" in report.message) == ("several-entries", True)


def test_a_function_that_sets_one_cell_is_not_the_fill():
    uses_it = PAINT.replace("grid[row][col] = color", "set_pixel(grid, row, col, color)")
    assert check_fill(SET_PIXEL + uses_it, "paint").passed
    assert check_fill(SET_PIXEL + PAINT, "paint").passed
    report = check_fill(SET_PIXEL + uses_it[uses_it.index("def spread") :], "paint")
    assert (report.kind, "`spread(grid, row, col, old, color)`" in report.message) == ("no-entry", True)


def test_an_attempt_that_only_prints_its_answer_is_judged():
    assert check_fill(TALLY.replace("return total", "print(total)") + PRINTER, "islands").kind == "returns-no-count"
    assert (
        check_fill("def count(grid):\n    pass\ndef sink(grid, r, c):\n    pass", "islands").kind == "returns-no-count"
    )


def test_a_later_definition_replaces_a_draft(tmp_path):
    assert check_fill(notebook(tmp_path, WRONG.replace("again", "tally"), TALLY), "islands").passed
    assert not check_fill(notebook(tmp_path, TALLY, WRONG.replace("again", "tally")), "islands").passed
