"""Exercises that keep a course's own signature, with `call=`, or that have several right answers, with `accept=`."""

import io
from contextlib import redirect_stdout
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from minesweeper_widget import FloodFill, MinesweeperError, Problem, check_fill, mark

from .samples import define
from .samples.own_problems import ends_on_the_floor, interview_problem

STEPS = (1, 0), (-1, 0), (0, 1), (0, -1)
POUR = """\
def set_pixel(image, y, x, ink):
    image[y][x] = ink

def pour(image, point, ink):
    paper, wet = image[point[0]][point[1]], [point]
    for y, x in wet:
        set_pixel(image, y, x, ink)
        for v, u in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            if 0 <= v < len(image) and 0 <= u < len(image[0]) and image[v][u] == paper and (v, u) not in wet:
                wet.append((v, u))
"""
UNCOVER = """\
def uncover(game, row, col):
    if game["open"][row][col]:
        return
    game["open"][row][col] = True
    if game["near"][row][col] == 0:
        for r in range(max(row - 1, 0), min(row + 2, game["rows"])):
            for c in range(max(col - 1, 0), min(col + 2, game["cols"])):
                uncover(game, r, c)
"""
CHART = """\
class Chart:
    def __init__(self, title, drawing):
        self.title = title
        self.land = {(y, x) for y, line in enumerate(drawing.split()) for x, sign in enumerate(line) if sign == "#"}

    def survey(self):
        self.total = 0
        while self.land:
            self.total += 1
            self.erase(*min(self.land))

    def erase(self, y, x):
        if (y, x) in self.land:
            self.land.remove((y, x))
            for v, u in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
                self.erase(v, u)
"""
TRAIL = """\
def trail(maze, start, goal):
    came_from, todo = {start: None}, [start]
    for y, x in todo:
        for down, right in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            v, u = y + down, x + right
            if 0 <= v < len(maze) and 0 <= u < len(maze[0]) and maze[v][u] != "#" and (v, u) not in came_from:
                came_from[v, u] = y, x
                todo.append((v, u))
    path = [goal] if goal in came_from else []
    while path and path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
"""


def by_point(fill, grid, row, col, color):
    fill(grid, (row, col), color)


def on_a_dict(fill, board, start):
    near = [[board.count(r, c) for c in range(board.cols)] for r in range(board.rows)]
    game = {"rows": board.rows, "cols": board.cols, "near": near, "open": [[False] * board.cols for _ in near]}
    fill(game, *start)
    for r, line in enumerate(game["open"]):
        for c in (c for c, is_open in enumerate(line) if is_open):
            board.reveal(r, c)


def as_drawing(grid):
    return "\n".join("".join(".#"[cell] for cell in line) for line in grid)


def by_chart(kind, grid):
    chart = kind("test", as_drawing(grid))
    chart.survey()
    return chart.total


def defined(text, name):
    return define(f"{text}fill = {name}")


def test_a_function_that_does_not_fit_is_told_of_call():
    for submission in POUR, defined(POUR, "pour"):
        report = check_fill(submission, "paint")
        assert "pour(image, point, ink)" in report.message
        assert "`call=`" in report.message


@pytest.mark.parametrize(
    ("text", "problem", "call", "entry"),
    [
        (POUR, "paint", by_point, "pour"),
        (UNCOVER, "minesweeper", on_a_dict, "uncover"),
        (CHART, "islands", by_chart, "Chart"),
    ],
)
def test_text_files_and_live_code_pass_through_an_adapter(text, problem, call, entry, tmp_path):
    (file := tmp_path / "lab.py").write_text(text)
    assert check_fill(text, problem, call=call, entry=entry)
    assert check_fill(file, problem, call=call, entry=entry)
    assert check_fill(defined(text, entry), problem, call=call)
    assert check_fill(define(f"{text}fill = {entry}", with_source=False), problem, call=call)


def test_an_adapter_gets_a_class_an_object_or_a_method():
    class Counter:
        def count(self, *, drawing):
            return by_chart(chart, [[sign == "#" for sign in line] for line in drawing.split()])

    chart = defined(CHART, "Chart")
    assert check_fill(Counter, "islands", call=lambda kind, grid: kind().count(drawing=as_drawing(grid)))
    assert check_fill(Counter(), "islands", call=lambda counter, grid: counter.count(drawing=as_drawing(grid)))
    for fill, entry in (Counter().count, None), (Counter, "count"):
        assert check_fill(fill, "islands", entry=entry, call=lambda count, grid: count(drawing=as_drawing(grid)))


def test_an_adapter_may_take_the_start_as_a_row_and_a_column():
    assert check_fill(UNCOVER, entry="uncover", call=lambda fill, board, row, col: on_a_dict(fill, board, (row, col)))


def test_an_adapter_may_write_a_file_and_read_what_is_printed():
    def by_file(main, grid):
        with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as printed:
            Path(folder, "map.txt").write_text(as_drawing(grid))
            main(str(Path(folder, "map.txt")))
        return int(printed.getvalue())

    main = (
        "def main(name):\n    chart = Chart(name, Path(name).read_text())\n    chart.survey()\n    print(chart.total)"
    )
    assert check_fill(f"from pathlib import Path\n{CHART}{main}", "islands", call=by_file, entry="main")


def test_require_is_about_the_students_code_alone():
    def deep_and_slow(fill, grid, row, col, color, depth=None):
        depth = len(grid) * len(grid[0]) // 20 if depth is None else depth
        for _ in range(100):
            pass
        return deep_and_slow(fill, grid, row, col, color, depth - 1) if depth else fill(grid, (row, col), color)

    options = {"call": deep_and_slow, "entry": "pour"}
    assert check_fill(POUR, "paint", require=["iterative", "breadth-first", "efficient"], **options)
    assert check_fill(POUR, "paint", require="recursive", **options).kind == "wrong-technique"
    assert check_fill(UNCOVER, call=on_a_dict, entry="uncover", require="recursive")


@pytest.mark.repair_search
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("col + 2", "col + 1", 7), ("== 0", ">= 0", 5), ("] = True", "] == True", 4), ('["rows"]', '["rwos"]', 6)],
)
def test_the_line_is_the_students(old, new, line):
    report = check_fill(UNCOVER.replace(old, new), call=on_a_dict, entry="uncover")
    assert report.line_number == line
    assert "board." not in report.message
    assert "on_a_dict" not in report.to_html()


@pytest.mark.repair_search
def test_an_adapter_in_the_students_cell_is_no_forgotten_helper():
    adapter = "def adapter(fill, grid, row, col, color):\n    if grid[row][col] != color:\n"
    adapter += "        fill(grid, (row, col), color)\n"
    fill = define(f"{adapter}{POUR}fill = pour", (", (y, x - 1):", ":"))
    report = check_fill(fill, "paint", call=fill.__globals__["adapter"])
    assert (report.cause, report.line_number) == ("never goes left", 11)
    assert "adapter" not in report.message


def test_the_stepper_lists_and_steps_the_students_code_alone():
    fill = FloodFill([[1, 0], [0, 1]], algorithm=[CHART, "queue"], problem="islands", call=by_chart, entry="Chart")
    assert all(step.line.strip() in CHART for step in fill)
    assert {call.name for step in fill for call in step.calls} == {"__init__", "survey", "erase"}


def test_mark_takes_an_adapter(tmp_path):
    (tmp_path / "ann.py").write_text(CHART)
    (tmp_path / "bob.py").write_text(CHART.replace("total = 0", "total = 1"))
    marks = mark(tmp_path, "islands", call=by_chart, entry="Chart")
    assert {name: each.passed for name, each in marks.items()} == {"ann": True, "bob": False}


def test_an_error_in_the_adapter_names_no_line():
    report = check_fill(CHART.replace("survey", "explore"), "islands", call=by_chart, entry="Chart")
    assert (report.kind, report.line) == ("raises", None)
    assert "the code that calls it raised AttributeError: 'Chart' object has no attribute 'survey'" in report.message


def test_an_answer_that_keeps_the_adapter_running_is_stopped():
    def follow(fill, grid, start, goal):
        came_from, cell, steps = fill(grid, start, goal), goal, 0
        while cell in came_from:
            cell, steps = came_from[cell], steps + 1
        return steps

    report = check_fill(lambda grid, start, goal: {goal: goal}, interview_problem("maze"), call=follow)
    assert (report.kind, report.line) == ("never-remembers", None)


def forgets_to_return(kind, grid):
    by_chart(kind, grid)


@pytest.mark.parametrize(
    ("call", "entry", "error", "message"),
    [
        (by_chart, None, MinesweeperError, "need entry="),
        ("by_chart", "Chart", TypeError, r"call\(fill, grid\), not 'by_chart'"),
        (by_point, "Chart", TypeError, r"call\(fill, grid\), not one that takes \(fill, grid, row"),
        (lambda kind, grid: kind(grid.rows), "Chart", MinesweeperError, "before it gets to the student's code: Attr"),
        (forgets_to_return, "Chart", MinesweeperError, "must return the answer"),
    ],
)
def test_a_teachers_slip_is_an_error_and_no_mark(call, entry, error, message):
    with pytest.raises(error, match=message):
        check_fill(CHART, "islands", call=call, entry=entry)


def test_a_missing_entry_is_the_students_fault():
    report = check_fill(CHART, "islands", call=by_chart, entry="Atlas")
    assert report.kind == "no-entry"
    assert "no function or class named `Atlas`. It has `Chart`." in report.message


def test_an_adapters_except_is_not_the_students():
    def or_minus_one(fill, grid, start, goal):
        try:
            return len(fill(grid, start, goal)) - 1
        except ValueError:
            return -1

    raises = TRAIL.replace("    return", "    if not path:\n        raise ValueError\n    return")
    options = {"problem": interview_problem("maze"), "call": or_minus_one, "entry": "trail"}
    assert check_fill(raises, **options)
    assert "`except`" not in check_fill(raises.replace(", (0, -1)", ""), **options).message


def path(grid, start, goal, *, neighbors):
    paths = [[start]]
    for each in paths:
        if each[-1] == goal:
            return each
        ends = {other[-1] for other in paths}
        paths += [[*each, (r, c)] for r, c in neighbors(*each[-1]) if grid[r][c] != "#" and (r, c) not in ends]
    return []


def is_a_shortest_path(answer, expected, grid, start, goal):
    if len(answer) != len(expected) or answer[:1] + answer[-1:] != expected[:1] + expected[-1:]:
        return False
    while len(answer) > 1:  # It empties the answer, and spoils the grid.
        (r, c), (y, x) = answer.pop(), answer[-1]
        if (r - y, c - x) not in STEPS or min(r, c) < 0 or grid[r][c] == "#":
            return False
        grid[r][c] = "#"
    return True


@pytest.fixture(scope="module")
def routes():
    return Problem(path, ["..#.", ".#..", "...."], where=ends_on_the_floor, accept=is_a_shortest_path)


def test_any_shortest_path_is_accepted(routes):
    for steps in list(permutations(STEPS))[::5]:
        assert check_fill(TRAIL.replace(str(STEPS), str(steps)), routes)


def test_the_judge_gets_fresh_arguments(routes):
    assert check_fill(TRAIL.replace("    return", "    maze.clear()\n    return"), routes)


def test_an_answer_that_is_refused_is_shown_beside_one_right_answer(routes):
    report = check_fill(TRAIL.replace("(0, 1), (0, -1)", "(0, 1)"), routes)
    assert (report.kind, report.cause, report.score) == ("wrong-answer", "never goes left", 0.6)
    assert "its answer, [], is not as good as [(0, 1), (0, 0)], which is a right one" in report.message


@pytest.mark.repair_search
def test_none_for_no_route_is_one_slip(routes):
    report = check_fill(TRAIL.replace("    return", "    if not path:\n        return None\n    return"), routes)
    assert (report.line, report.score) == ("return None", 0.6)


@pytest.mark.parametrize("answer", ["7", "[None] * len(path)", "iter(path)"])
def test_an_answer_on_which_the_judge_raises_is_wrong(routes, answer):
    assert check_fill(TRAIL.replace("path[::-1]", answer), routes).kind == "wrong-answer"


def test_a_judge_must_accept_the_reference_solution():
    with pytest.raises(MinesweeperError, match=r"does not pass the problem's `accept` on the 1x2 grid.*TypeError"):
        Problem(path, [".#"], where=ends_on_the_floor, accept=lambda answer, expected: True)
    with pytest.raises(TypeError, match="accept must be a function"):
        Problem(path, [".#"], accept=True)


BUCKET = """class Bucket:
    def __init__(self, picture):
        self.picture = picture

    def is_inside(self, row, col):
        return 0 <= row < len(self.picture) and 0 <= col < len(self.picture[0])

    def color_at(self, row, col):
        return self.picture[row][col]

    def pour(self, row, col, old, new):
        if self.is_inside(row, col) and self.picture[row][col] == old != new:
            self.picture[row][col] = new
            for down, right in (0, 1), (1, 0), (0, -1):
                self.pour(row + down, col + right, old, new)
"""


def test_a_method_that_the_adapter_does_not_need_is_no_forgotten_helper():
    def call(bucket, grid, row, col, color):
        bucket(grid).pour(row, col, grid[row][col], color)

    assert "never called" not in check_fill(BUCKET, "paint", call=call, entry="Bucket").message


def test_a_board_of_numbers_and_strings_may_be_compared_with_a_string():
    def call(dig, board, start):
        rows = [[(row, col) for col in range(board.cols)] for row in range(board.rows)]
        counts = [["*" if board.is_mine(cell) else board.count(cell) for cell in row] for row in rows]
        for cell in dig(counts, *start):
            board.reveal(cell)

    dig = """def dig(counts, row, col):
    if counts[row][col] == "*":
        return []
    return [(row, col)]
"""
    assert "always False" not in check_fill(dig, call=call, entry="dig").message
