"""The mistakes that people really make: errors, several faults at once, and tests that can never hold."""

import re
from itertools import islice

import pytest

from minesweeper_widget import FloodFill, check_fill
from minesweeper_widget.floodfill.check.advice.clues import DIRECTIONS
from minesweeper_widget.floodfill.program.guard import Limits
from tests.floodfill.samples import PROGRAMS, typos
from tests.floodfill.samples.own_problems import interview_problem

AREA = """\
def biggest(grid):
    rows, cols, seen, best = len(grid), len(grid[0]), set(), 0
    def measure(r, c):
        if not (0 <= r < rows and 0 <= c < cols):
            return 0
        if grid[r][c] == 0 or (r, c) in seen:
            return 0
        seen.add((r, c))
        return 1 + measure(r + 1, c) + measure(r - 1, c) + measure(r, c + 1) + measure(r, c - 1)
    for r in range(rows):
        for c in range(cols):
            best = max(best, measure(r, c))
    return best
"""
MAZE = """\
def route(grid, start, goal):
    todo, far = deque([start]), {start: 0}
    while todo:
        row, col = todo.popleft()
        if (row, col) == goal:
            return far[goal]
        for down, right in (1, 0), (0, 1), (-1, 0), (0, -1):
            r, c = row + down, col + right
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "." and (r, c) not in far:
                far[r, c] = far[row, col] + 1
                todo.append((r, c))
    return -1
"""
ISLANDS = """\
def count(grid):
    total, seen = 0, [[False] * len(grid[0]) for _ in grid]
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            total += grid[row][col] and not seen[row][col]
            todo = [(row, col)]
            while todo:
                r, c = todo.pop()
                if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] and not seen[r][c]:
                    seen[r][c] = True
                    todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    return total
"""
RIGHT = {"area": AREA, "maze": MAZE, "islands": ISLANDS}
STARTS_AT_ONE = "set(), 0", "set(), 1"
# The problem, the slips, the line to name, the score, and what the message says.
MISTAKES = [
    ("area", [("in seen", "in sean"), STARTS_AT_ONE], 6, 0.4, "Did you mean `seen`?"),
    ("area", [("rows, cols, seen", "rwos, cols, seen"), ("seen.add", "sen.add")], 2, 0.4, "It stopped at line 10"),
    ("area", [("c < cols", "c <= cols"), STARTS_AT_ONE], 4, 0.4, "there is more to find"),
    ("area", [("r < rows", "r <= rows"), ("c < cols", "c <= cols")], 4, 0.6, "comparison operator"),
    (
        "area",
        [("range(rows)", "grid"), ("measure(r, c))", "grid[r][c] and measure(r, c))")],
        10,
        0.6,
        "not their index",
    ),
    ("area", [("(r, c) in seen", "grid[r][c] in seen")], 6, 0.6, "looks for a number among tuples"),
    ("area", [("grid[r][c] == 0", "(r, c) == 0"), STARTS_AT_ONE], 6, 0.4, "compares a tuple with a number"),
    ("area", [("return 0\n        seen", "return\n        seen")], 7, 0.6, "a `return` that gives no answer"),
    ("area", [("return best", "print(best)")], 13, 0.6, "`print` only shows"),
    ("area", [("best = max", "max")], 12, 0.6, "the value that this call returns"),
    ("area", [("best = max", "best == max")], 12, 0.6, "no effect"),
    ("area", [("seen.add((r, c))", "seen.add((r, c)); best += 0")], 8, 0.6, "declare it `nonlocal`"),
    ("maze", [("popleft", "pop")], 4, 0.6, "takes the newest cell"),
    ("maze", [("    return -1\n", "")], 11, 0.6, "can end without a `return`"),
    ("maze", [("(0, 1), (-1, 0)", "(0, 1)(-1, 0)")], 7, 0.6, "What does Python make of"),
    ("maze", [("{start: 0}", "{start: 1}")], 2, 0.6, "1 too high whenever it is wrong"),
    ("islands", [("r, c = todo.pop()", "r, c = row, _ = todo.pop()")], 8, 0.6, "overwrites a row or column"),
    ("islands", [(" for _ in grid]", "] * len(grid)")], 2, 0.6, "one and the same row"),
]


def with_slips(name, slips):
    text = RIGHT[name]
    for old, new in slips:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.repair_search
@pytest.mark.parametrize(("name", "slips", "line", "score", "says"), MISTAKES, ids=[each[4] for each in MISTAKES])
def test_the_first_thing_to_mend_is_named(name, slips, line, score, says):
    report = check_fill(with_slips(name, slips), interview_problem(name))
    assert (report.line_number, report.score, says in report.message) == (line, score, True), report.message
    assert "wraps round" not in report.message


@pytest.mark.parametrize("slip", [("in seen", "in sean"), ("c < cols", "c <= cols"), ("range(rows)", "rows")])
def test_an_error_has_a_line_even_if_no_edit_is_found(slip):
    report = check_fill(with_slips("area", [slip]), interview_problem("area"))
    assert report.line
    assert report.score > 0


def test_a_comparison_that_allows_for_two_types_is_no_finding():
    text = with_slips("area", [("grid[r][c] == 0", "grid[r][c] == 0 or grid[r][c] == '0'"), STARTS_AT_ONE])
    assert "always" not in check_fill(text, interview_problem("area")).message


def test_a_comparison_with_a_property_that_never_ends_is_not_looked_into():
    endless = "class Sets:\n    @property\n    def root(self):\n        while True: pass\nSETS = Sets()\n"
    text = endless + with_slips("area", [("grid[r][c] == 0", "SETS.root == 0")])
    assert check_fill(text, interview_problem("area")).kind == "never-remembers"


@pytest.mark.repair_search
def test_a_solution_of_an_unrelated_exercise_gets_no_line_and_no_score():
    text = "def size(node):\n    return 1 + sum(size(each) for each in node.neighbors) if node else 0"
    report = check_fill(text, "islands")
    assert (report.line, report.score) == (None, 0)


@pytest.mark.repair_search
@pytest.mark.parametrize(
    ("slip", "line"),
    [(("popleft", "pop"), "row, col = todo.pop()"), (("] + 1", "] + 2"), "far[r, c] = far[row, col] + 2")],
)
def test_the_stepper_opens_at_the_fault_of_a_returned_value(slip, line):
    lesson, step = check_fill(with_slips("maze", [slip]), interview_problem("maze")).lesson_at_fault()
    steps = list(FloodFill(lesson))
    assert steps[step].line.strip() == line
    assert step > 3


class Watched(list):
    """A grid or a row that notes any negative index."""

    def __init__(self, items, negative):
        super().__init__(items)
        self.negative = negative

    def __getitem__(self, index):
        self.negative += [index] if isinstance(index, int) and index < 0 else []
        return super().__getitem__(index)


def has_a_witness(report):
    """Whether the run that is shown bears out what the report says. It is judged apart from the checker's own rules."""
    trial = report._verdict.trial
    case, said = trial.case, report.message.partition("The line is")[0]
    if "wraps round" in said and trial.problem.answer.is_returned:
        grid, negative = trial.problem.inputs(None, case).grid, []
        trial.program.run([Watched([Watched(row, negative) for row in grid], negative)], Limits(100_000))
        return bool(negative)
    directions = "".join(re.findall(r"(?:never goes|one step) ([-\w, ]+)", said))
    named = [step for step, name in DIRECTIONS.items() if name in re.findall(r"[-\w]+", directions)]
    claims = {
        "never finishes": trial.outcome.ending in ("endless", "too-deep", "blocked"),
        "stops with an error": trial.outcome.error is not None,
        "only on square": case.rows != case.cols,
        "stops too soon": trial.finished and trial.missing,
        "opens too much": trial.extra,
        "paints too much": trial.extra,
        "same as the old one": case.color is not None and case.at(case.start) == str(case.color),
    }
    has_room = all(abs(down) < case.rows and abs(right) < case.cols for down, right in named)
    return not trial.passed and has_room and all(is_true for claim, is_true in claims.items() if claim in said)


@pytest.mark.parametrize(("problem", "name"), PROGRAMS)
def test_each_cause_has_a_witness_in_the_run_that_is_shown(problem, name):
    reports = [check_fill(program, problem) for program in islice(typos(PROGRAMS[problem, name], seed=2), 8)]
    shown = [report for report in reports if report.map and report.kind != "keeps-state"]
    assert shown
    assert [report.message for report in shown if not has_a_witness(report)] == []
