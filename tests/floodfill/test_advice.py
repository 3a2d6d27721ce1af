"""Each slip gets the sentence that is true of it, and not the one for a slip that looks like it."""

import pytest

from minesweeper_widget import FloodFill, check_fill
from tests.floodfill.samples import define, minesweeper
from tests.floodfill.samples.islands import SINKS, VISITS
from tests.floodfill.samples.minesweeper import INDEX, QUEUE, RANGES, TABLE
from tests.floodfill.samples.paint import COPY, METHOD

DIAGONALS = "[(r - 1, c), ", "[(r - 1, c), (r - 1, c - 1), (r + 1, c + 1), (r - 1, c + 1), (r + 1, c - 1), "


def written(source, *changes):
    """The advice needs no source."""
    return define(source, *changes, with_source=False)


def one_line(statement, parameters="board, start"):
    return define(f"def fill({parameters}):\n    {statement}")


# The fill, its kind, something that the message says, and something that it must not.
MINESWEEPER_SLIPS = [
    (minesweeper.stops_after_100_turns, "misses-cells", "fixed limit", "never"),
    (minesweeper.shares_keys, "misses-cells", "a key that two cells can share", "never"),
    (minesweeper.catches_everything, "never-remembers", "stuck in the loop `while todo:`", "hid an error"),
    (minesweeper.waits_on_a_queue, "waits-for-ever", "get() on an empty queue", "remember"),
    (minesweeper.opens_every_area, "opens-too-much", "jumps", "wrap"),
    (minesweeper.opens_on_the_way_back, "never-remembers", "Open a cell before you go on", "going round"),
    (minesweeper.ranges_end_early, "misses-cells", "never goes down, right,", "left,"),
    (minesweeper.shares_one_row, "misses-cells", "more than one cell in a column", "goes"),
    (minesweeper.hides_a_typo, "misses-cells", "hid an error", "edge"),
    (written(INDEX, ("i += 1", "pass")), "never-remembers", "the same in every iteration", "going round"),
    (one_line("fill(board, start)"), "never-remembers", "It calls itself", "loop"),
    (written(TABLE, ("0 <= nr", "0 < nr")), "misses-cells", "in the first row", "column"),
    (written(TABLE, ("nc < board.cols", "nc < board.cols - 1")), "misses-cells", "in the last column", "row"),
    (written(TABLE, ("(-1, 1), ", "")), "four-neighbours", "never goes up-right.", "the diagonals"),
    (written(TABLE, ("(0, 1), ", "(0, 2), ")), "opens-a-mine", "to (row, col + 2), which is no neighbour", "only if"),
    (written(QUEUE, ("while todo", "while todo and len(seen) < 2000")), "misses-cells", "fixed limit", "never"),
    (
        written(
            RANGES,
            ("row, col):", "row, col, depth=0):"),
            ("> 0", "> 0 or depth > 900"),
            ("board, r, c", "board, r, c, depth + 1"),
        ),
        "misses-cells",
        "fixed limit",
        "never",
    ),
    (one_line("input()"), "waits-for-ever", "input()", "queue"),
    (one_line("exit()"), "raises", "write return", "never"),
    (one_line("board[0][0]"), "raises", "board.count(row, col)", "edge"),
    (one_line("len(board)"), "raises", "write board.rows", "edge"),
    (one_line("range(board.rows())"), "raises", "no brackets", "edge"),
    (one_line("list(board.neighbors)"), "raises", "round brackets", "edge"),
    (one_line("pass", "board, row, col, seen"), "raises", "called as fill(board, start)", "TypeError"),
    (one_line("board.reveal(start)", "board, start, seen"), "raises", "Give the third a default", "edge"),
    (written(QUEUE + "    return seen", ("board.reveal(cell)", "pass")), "opens-nothing", "returns the cells", "yield"),
]
PAINT_SLIPS = [
    (written(METHOD, ("if old == color", "if False")), "same-color", "same as the old one", "neighbours"),
    (written(METHOD, ("!= old", "!= image[sr][sc]")), "reads-color-too-late", "after it has painted", "same as"),
    (
        written(METHOD, ("old = image", "image[sr][sc] = color; old = image")),
        "reads-color-too-late",
        "after",
        "same as",
    ),
    (one_line("grid[r][c] = color", "grid, r, c, color"), "misses-cells", "any cell but the start", "reads"),
    (one_line("grid[r][c] = color; return grid", "grid, r, c, color"), "misses-cells", "but the start", "reads"),
    (written(COPY, ("seen.add((a, b))", "pass")), "never-remembers", "going round the same cells", "same as"),
    (written(COPY, DIAGONALS), "leaks-diagonally", "four sides", "wrap"),
    (written(METHOD, ("r < 0 or ", ""), ("c < 0 or ", "")), "off-the-edge", "index of -1", "diagonal"),
    (written(METHOD, ("r >= rows", "r > rows")), "off-the-edge", "row < len(grid)", "wraps"),
    (written(METHOD, ("len(image[0])", "len(image)")), "swaps-rows-and-columns", "len(grid[0])", "wrap"),
    (written(METHOD, ("dfs(r, c - 1)", "pass")), "misses-cells", "never goes left.", "diagonal"),
    (written(METHOD, ("!= old", "== color")), "paints-too-much", "old colour", "diagonal"),
    (written(COPY, ("return result", "print(result)")), "paints-nothing", "or return a new one", "start"),
    (written(COPY, ("result[r][c] = color", "result[r][c] = 8")), "wrong-result", "holds 8", "soon"),
    (written(COPY, ("return result", "return [[] for _ in grid]")), "wrong-result", "rows and columns", "soon"),
    (written(METHOD, ("Solution().", "Solution.")), "raises", "Solution().method", "default"),
]
ISLAND_SLIPS = [
    (
        written(VISITS, ("[0, -1]]", "[0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]]")),
        "leaks-diagonally",
        "corner",
        "wrap",
    ),
    (written(SINKS, ("i < 0 or j < 0 or ", "")), "off-the-edge", "index of -1", "diagonal"),
    (written(SINKS, ("grid[i][j] = 0", "pass")), "never-remembers", "going round the same cells", "loop"),
    (written(SINKS, ("self.sink(grid, i, j)", "pass")), "miscounts", "number of land cells", "goes"),
    (written(SINKS, ("self.sink(grid, i - 1, j)", "pass")), "miscounts", "never goes up.", "down"),
    (written(SINKS, ("range(len(grid))", "range(1, len(grid))")), "miscounts", "in the first row", "column"),
    (written(SINKS, ("count = 0", "count = 1")), "miscounts", "1 too high on every grid", "goes"),
    (written(SINKS, ("return count", "print(count)")), "returns-no-count", "returned None", "too few"),
    (one_line("import numpy; return numpy.array(grid)", "grid"), "returns-no-count", "how many", "prints"),
]
SLIPS = {"minesweeper": MINESWEEPER_SLIPS, "paint": PAINT_SLIPS, "islands": ISLAND_SLIPS}


@pytest.mark.parametrize(
    ("problem", "fill", "kind", "says", "does_not_say"), [(name, *slip) for name in SLIPS for slip in SLIPS[name]]
)
def test_the_advice_is_true_of_the_fill(problem, fill, kind, says, does_not_say):
    report = check_fill(fill, problem)
    advice = report.message
    assert (report.kind, says in advice, does_not_say in advice) == (kind, True, False), report.message
    assert 0 <= report.score < 1
    assert "<img" in report._repr_html_()
    assert len(FloodFill(report.map, report.start, "queue", problem, report.color).view()) == len(report.map.split())


REMEMBERS = """
seen, counts, table, total = set(), {}, [[False] * 99 for _ in range(99)], 0
def fill(board, start, visited=[]):
    if start not in visited:
        visited.append(start)
        board.reveal(start)
        for near in board.neighbors(start) if board.count(start) == 0 else []:
            fill(board, near)
"""
FORGETS = ("start not in visited", "not board.is_revealed(start)"), ("visited.append(start)", "pass")
IN_A_TABLE = (
    ("start not in visited", "not table[start[0]][start[1]]"),
    ("visited.append(start)", "table[start[0]][start[1]] = True"),
)


REMEMBERING = [
    ("minesweeper", define(REMEMBERS), "visited"),
    ("minesweeper", define(REMEMBERS, ("in visited", "in seen"), ("visited.append", "seen.add")), "seen"),
    ("minesweeper", written(REMEMBERS, *IN_A_TABLE), "table"),
    (
        "minesweeper",
        define(REMEMBERS, *FORGETS, ("board.count(start)", "counts.setdefault(start, board.count(start))")),
        "counts",
    ),
    (
        "islands",
        define(SINKS, ("count = 0", "pass"), ("count", "Solution.count"), ("Solution:", "Solution:\n    count = 0")),
        "count",
    ),
]


@pytest.mark.parametrize(("problem", "fill", "name"), REMEMBERING)
def test_what_a_fill_remembers_is_named_every_time(problem, fill, name):
    first, second = check_fill(fill, problem), check_fill(fill, problem)
    assert (first.kind, f"left in `{name}` from" in first.message) == ("keeps-state", True), first.message
    assert (repr(first), first.score) == (repr(second), second.score)
    assert first.score == 0.6
