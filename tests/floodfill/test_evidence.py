"""What the runs show of a student's code: findings, missing and moved lines, tables, and when no line is named."""

import re
from itertools import islice

import pytest

from minesweeper_widget import check_fill
from tests.floodfill.samples import PROGRAMS, define, typos
from tests.floodfill.samples.islands import SINKS, VISITS
from tests.floodfill.samples.minesweeper import CLASS
from tests.floodfill.samples.paint import COPY, METHOD

CALLS = "".join(f"            dfs({cell})\n" for cell in ("r + 1, c", "r - 1, c", "r, c + 1", "r, c - 1"))
PAINTS = "            image[r][c] = color\n"
SUMS = """
def sink(grid, r, c):
    if r not in range(len(grid)) or c not in range(len(grid[0])) or not grid[r][c]:
        return 0
    grid[r][c] = 0
    for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        sink(grid, a, b)
    return 1

def fill(grid):
    return sum(sink(grid, r, c) for r in range(len(grid)) for c in range(len(grid[0])))
"""
GUARD, SINKS_IT = "".join(SUMS.splitlines(keepends=True)[2:4]), "    grid[r][c] = 0\n"
TESTS_FIRST = """
def fill(image, sr, sc, color):
    R, C, old = len(image), len(image[0]), image[sr][sc]
    def dfs(r, c):
        if image[r][c] == old != color:
            image[r][c] = color
            if r > 0: dfs(r - 1, c)
            if r + 1 < R: dfs(r + 1, c)
            if c > 0: dfs(r, c - 1)
            if c + 1 < C: dfs(r, c + 1)
    dfs(sr, sc)
"""
PAINTS_WHAT_IT_FINDS = """
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
def fill(image, sr, sc, color):
    old = image[sr][sc]
    image[sr][sc] = color
    todo = [(sr, sc)] if old != color else []
    for r, c in todo:
        for dr, dc in STEPS:
            if 0 <= r + dr < len(image) and 0 <= c + dc < len(image[0]) and image[r + dr][c + dc] == old:
                image[r + dr][c + dc] = color
                todo.append((r + dr, c + dc))
"""
LOOP = "    for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):\n        sink(grid, a, b)\n"
LAZY_MAP = "map(sink, [grid] * 4, [r, r, r - 1, r + 1], [c - 1, c + 1, c, c])"
LAZY_GENERATOR = "(sink(grid, r + a, c + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])"
MISSING = "is missing near this line"
# The problem, a right program, the slip, the start of the line to name, and what the message says.
SLIPS = [
    ("paint", METHOD, ("        dfs(sr, sc)\n", ""), "return image", "`dfs` is never called."),
    ("islands", SUMS, ("    return 1\n", ""), "sink(grid, a, b)", "`sink` can end without a `return`"),
    ("minesweeper", CLASS, ("return y >= 0", "y >= 0"), "y >= 0", "`inside` can end without a `return`"),
    ("islands", SINKS, ("grid[i][j] = 0", "grid[i][j] == 0"), "grid[i][j] == 0", "no effect"),
    ("islands", SUMS, (LOOP, f"    {LAZY_MAP}\n"), LAZY_MAP, "until something loops over it"),
    ("islands", SUMS, (LOOP, f"    {LAZY_GENERATOR}\n"), LAZY_GENERATOR, "until something loops over it"),
    ("paint", METHOD, (PAINTS + CALLS, CALLS + PAINTS), "image[r][c] = color", "too late"),
    ("islands", SUMS, ("sink(grid, a, b)", "sink(grid, r, c)"), "sink(grid, r, c)", "the same cell"),
    ("islands", VISITS, ("q.append((a, b))", "q.append((y, x))"), "q.append((y, x))", "the same cell"),
    ("islands", VISITS, ("                            visited.add((a, b))\n", ""), "q.append((a, b))", MISSING),
    ("paint", METHOD, ("            dfs(r, c - 1)\n", ""), "dfs(r, c + 1)", MISSING),
    ("paint", TESTS_FIRST, ("            if c > 0: dfs(r, c - 1)\n", ""), "if c + 1 < C", MISSING),
    (
        "paint",
        METHOD,
        ("        if old == color:\n            return image\n", ""),
        "old = image[sr][sc]",
        "same as the old",
    ),
    ("islands", SINKS, ("        return count\n", ""), "count += 1", "can end without a `return`"),
    ("paint", PAINTS_WHAT_IT_FINDS, ("    image[sr][sc] = color\n", ""), "todo = [(sr, sc)]", MISSING),
    ("paint", TESTS_FIRST, ("r + 1 < R", "r < R"), "if r < R", "one too large or too small"),
    ("islands", SUMS, (GUARD, ""), "grid[r][c] = 0", MISSING),
    ("islands", SUMS, (GUARD + SINKS_IT, SINKS_IT + GUARD), "grid[r][c] = 0", "in the wrong place"),
    ("paint", COPY, ("seen.add((a, b))", "pass"), "", "never adds anything to it"),
    ("islands", VISITS, (", [0, -1]]", "]"), "STEPS = ", "Check the directions"),
]


@pytest.mark.repair_search
@pytest.mark.parametrize(("problem", "source", "slip", "line", "says"), SLIPS, ids=[each[3] for each in SLIPS])
def test_the_line_is_named_with_what_the_runs_showed(problem, source, slip, line, says):
    report = check_fill(define(source, slip), problem)
    assert str(report.line).startswith(line), report.message
    assert says in report.message
    assert report.score == 0.6


@pytest.mark.repair_search
def test_a_finding_is_told_though_a_second_slip_leaves_no_repair():
    report = check_fill(define(SINKS, ("grid[i][j] = 0", "grid[i][j] == 0"), ("count = 0", "count = 3")), "islands")
    assert (report.line, "no effect" in report.message) == ("grid[i][j] == 0", True)


@pytest.mark.parametrize(
    "source",
    [
        "def fill(grid, r, c, color): pass\ndef main(): print(fill([[1]], 0, 0, 2), (1, 2))",
        "def go(g, r, c, color): g[r][c] = color\ndef fill(g, r, c, color): [go(g, r, c, color) for _ in 'a']",
        "def fill(grid, r, c, color):\n    grid[r][c] = color\n    if r: fill(grid, r - 1, c, color)",
    ],
)
def test_no_finding_is_told_of_code_that_does_not_have_it(source):
    message = check_fill(source, "paint", entry="fill").message
    assert not re.search("never called|returns None|same cell", message)


@pytest.mark.repair_search
def test_a_vague_cause_is_told_apart_by_the_kind_of_slip():
    assert check_fill(define(SINKS, ("count += 1", "count += 2")), "islands").cause == "has a wrong number"


@pytest.mark.repair_search
def test_a_table_in_another_cell_of_a_notebook_is_the_students_code():
    table = "WAYS = [[1, 0], [-1, 0], [0, 1], [0, 1]]"
    fill = define(VISITS, ("in STEPS", "in WAYS"))
    fill.__globals__["WAYS"] = define(f"{table}\nfill = WAYS")
    assert check_fill(fill, "islands").line == table


@pytest.mark.repair_search
def test_no_line_is_named_where_two_could_change_and_nothing_picks_one():
    either = ("count = 0", "count = 0\n        first = 1\n        second = 1"), ("+= 1", "+= first ^ second")
    report = check_fill(define(SINKS, *either), "islands")
    assert (report.line, report.score) == (None, 0.6)


@pytest.mark.repair_search
def test_output_is_never_called_the_slip():
    shows = "grid[i][j] = 0", "display(grid, display_id='a')\n        grid[i][j] = 0"
    fill = define("from IPython.display import display\n" + SINKS, shows, ("i >= len(grid)", "i > len(grid)"))
    assert "i > len(grid)" in check_fill(fill, "islands").line


ODD_STATEMENTS = [
    "import numpy as np; a = np.array([1]); (a == 1).any()",
    "a, *b = c = d = [1, 2]; b[0:1] += [1 .real]; del c[0], d",
    "a: int = 3; b: list; a **= -1; e = {**{1: 2}, 3: f'{a!r:>{2}}'}",
    "f = lambda *a, k=1, **b: (n := len(a)) and k; f(*[1], **{}); assert f, 'no'",
    "class Local: x = 1",
    "with __import__('contextlib').suppress(KeyError): {}[(1, 2)][0]",
    "len = [].__len__; len(); range; () == [] == {1}; ...",
]


@pytest.mark.repair_search(lines=100_000)
@pytest.mark.parametrize(("problem", "name"), PROGRAMS)
def test_the_checker_never_raises_and_names_only_the_students_lines(problem, name):
    odd = "def odd():\n" + "".join(f"    {statement}\n" for statement in ODD_STATEMENTS)
    for program in islice(typos(PROGRAMS[problem, name], seed=len(name)), 3):
        report = check_fill(odd + program, problem)
        assert 0 <= report.score <= 1
        assert report.line is None or report.line == (odd + program).splitlines()[report.line_number - 1].strip()


@pytest.mark.repair_search
@pytest.mark.parametrize("statement", ODD_STATEMENTS)
def test_every_edit_of_unusual_syntax_can_be_tried(statement):
    assert check_fill(f"def fill(grid):\n    {statement}\n    return 7", "islands").score == 0


@pytest.mark.repair_search
def test_a_helper_that_is_never_called_is_not_taken_for_the_fill():
    text = """
class Solution:
    def floodFill(self, image, sr, sc, color):
        self.old = image[sr][sc]
        return image

    def spread(self, image, r, c, color):
        if 0 <= r < len(image) and 0 <= c < len(image[0]) and image[r][c] == self.old != color:
            image[r][c] = color
            for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
                self.spread(image, a, b, color)
"""
    report = check_fill(text, "paint")
    assert "`spread` is never called." in report.message
    assert report.line_number in (4, 5)
    assert report.score == 0.6


@pytest.mark.repair_search
def test_a_missing_mark_is_placed_where_it_saves_most_work_in_a_long_program():
    text = """
WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

def count(grid):
    h, w, found = len(grid), len(grid[0]), 0
    done = [[False] * w for _ in range(h)]

    def fits(y, x):
        return 0 <= y < h and 0 <= x < w

    def explore(y0, x0):
        todo = deque([(y0, x0)])
        done[y0][x0] = True
        while todo:
            y, x = todo.popleft()
            for dy, dx in WAYS:
                ny, nx = y + dy, x + dx
                if fits(ny, nx) and grid[ny][nx] == 1 and not done[ny][nx]:
                    todo.append((ny, nx))

    for y0 in range(h):
        for x0 in range(w):
            if grid[y0][x0] == 1 and not done[y0][x0]:
                found += 1
                explore(y0, x0)
    return found
"""
    assert check_fill(text, "islands").line == "todo.append((ny, nx))"
