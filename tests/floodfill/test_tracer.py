import json
import re
import sys
from collections import deque
from functools import cache
from itertools import pairwise

import pytest

from minesweeper_widget import Game
from minesweeper_widget.floodfill.algorithms import queue, recursive, scanline, stack
from minesweeper_widget.floodfill.lesson import Lesson
from minesweeper_widget.floodfill.problems.catalog import PROBLEMS
from minesweeper_widget.floodfill.replay import can_replay, replay
from tests.floodfill import fills, styles
from tests.games import cells_with, play

SMALL = "..*\n..."
EMPTY_50 = ["." * 50] * 50
SHIPPED = [(name, fill) for name, problem in PROBLEMS.items() for fill in problem.algorithms.values()]
EVERY_FILL = [*SHIPPED, *((problem, fill) for problem, fill, _ in styles.STYLES)]
CASES = {
    "minesweeper": [(None, None), (None, (7, 11)), (["." * 5] * 5, (0, 0)), (["..", "..", "..", "..", "*."], (0, 1))],
    "paint": [(None, None), (None, (4, 4)), (["1111"] * 4, (0, 0))],
    "islands": [(None, None), (["1101", "1001", "0011", "1010"], None)],
}


def named(value):
    return getattr(value, "__name__", None)


def record(fill, board=SMALL, start=(0, 0), problem="minesweeper"):
    return Lesson.of(board, start, fill, problem).recordings[0]


def steps(fill, *arguments):
    return list(record(fill, *arguments).play())


@cache
def runs(problem, fill):
    lessons = [Lesson.of(board, start, fill, problem) for board, start in CASES[problem]]
    return [(lesson.case, lesson.recordings[0], list(lesson.recordings[0].play())) for lesson in lessons]


def test_a_step_is_one_line_with_a_sentence_on_what_it_did():
    assert [(step.line.split("#")[0].strip(), step.sentence) for step in steps(queue)[:11]] == [
        ("", "Nothing is open yet. The fill starts at (0, 0)."),
        ("todo = deque([start])", "Adds (0, 0) to todo."),
        ("seen = {start}", "Adds (0, 0) to seen."),
        ("while todo:", "todo is not empty, so the loop goes on."),
        ("cell = todo.popleft()", "Takes (0, 0) from todo."),
        ("board.reveal(cell)", "Opens (0, 0), which is empty."),
        (
            "if board.count(cell) == 0:",
            "The count of (0, 0) is 0. The test \u201cboard.count(cell) == 0\u201d is true.",
        ),
        ("for neighbor in board.neighbors(cell):", "neighbor is now (0, 1)."),
        ("if neighbor not in seen:", "The test \u201cneighbor not in seen\u201d is true."),
        ("seen.add(neighbor)", "Adds (0, 1) to seen."),
        ("todo.append(neighbor)", "Adds (0, 1) to todo."),
    ]


def test_the_counts_and_the_view_at_the_end():
    last = steps(queue)[-1]
    assert (last.view, last.opened, last.looked_at, last.frontier) == ([".1#", ".1#"], 4, 10, 0)
    assert last.sentence.endswith("Done, with 4 cells open.")
    assert [max(step.frontier for step in steps(fill)) for fill in (queue, recursive)] == [3, 3]


def test_a_step_has_the_running_calls_variables():
    step = steps(queue)[10]
    assert (step.waiting, step.seen) == ({(0, 1)}, {(0, 0), (0, 1)})
    assert [step.variables[name] for name in ("cell", "neighbor", "todo")] == ["(0, 0)", "(0, 1)", "deque([(0, 1)])"]
    starts = [step.variables["start"] for step in steps(recursive) if step.sentence.startswith(("Opens", "Calls"))]
    assert starts == ["(0, 0)", "(0, 0)", "(0, 1)", "(0, 0)", "(1, 0)", "(1, 0)", "(1, 1)"]


def test_one_step_is_the_same_as_when_played():
    recording = record(recursive, None, None)
    assert [recording.at(step) for step in (0, 77, recording.steps)] == [
        step for step in recording.play() if step.number in (0, 77, recording.steps)
    ]


@pytest.mark.parametrize(
    ("problem", "fill", "roles"),
    [
        *styles.STYLES,
        ("minesweeper", fills.by_arithmetic, {"todo": "waiting", "visited": "seen"}),
        ("minesweeper", fills.Filler(), {"self.waiting": "waiting"}),
        ("minesweeper", fills.ring_by_ring, {"ring": "waiting", "region": "seen"}),
        ("minesweeper", fills.with_a_heap, {"heap": "waiting", "came_from": "seen"}),
    ],
    ids=named,
)
def test_each_container_gets_its_own_role_or_none(problem, fill, roles):
    found = [
        {name: role for name, _, role in recording.containers[1:] if role != "none"}
        for _, recording, _ in runs(problem, fill)
    ]
    assert found[0] == roles
    assert all(each.items() <= roles.items() for each in found), found


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_every_mark_is_on_a_cell_that_the_fill_comes_to(problem, fill):
    for case, recording, played in runs(problem, fill):
        assert recording.finished
        opened = set(recording.opened)
        near = {(row + down, col + right) for row, col in opened for down, right in [(0, 0), *styles.FOUR]}
        assert played[-1].seen in (set(), opened), case
        if (problem, recording.measure) != ("islands", "depth"):  # That may well make a call on any cell.
            waited = set().union(*(step.waiting for step in played))
            assert waited <= (opened if problem == "minesweeper" else near), case


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_every_step_says_something_and_frames_the_cell_that_it_names(problem, fill):
    for _, _, played in runs(problem, fill):
        for step in played:
            assert not re.search("Runs (this|a) line|None\\b(?<!is now None)", step.sentence), step
            assert (problem, fill) not in SHIPPED or not step.sentence.startswith("Runs"), step
            if said := re.match(
                r"(Opens|Paints|Adds|Takes|Marks|The count of|Calls \w+ on|) ?(\(.*?\))", step.sentence
            ):
                assert said[2] == str(step.cell), step


@pytest.mark.parametrize(
    ("fill", "line", "cell"),
    [
        (queue, "neighbor not in seen", "{neighbor}"),
        (queue, "for neighbor", "{neighbor}"),
        (scanline, "empty = ", "({near}, {col})"),
        (styles.transposed_distances, "if distance", "({ny}, {nx})"),
        (styles.pushes_cells_off_the_board, "if not (0 <=", "({r}, {c})"),
        (styles.recursion_with_lists_of_its_own, "if near not in", "{near}"),
    ],
    ids=named,
)
def test_the_framed_cell_is_the_one_in_the_lines_variables(fill, line, cell):
    for _, _, played in runs("minesweeper", fill):
        on_the_line = [step for step in played if line in step.line and "all of them" not in step.sentence]
        assert on_the_line
        assert [str(step.cell) for step in on_the_line] == [cell.format(**step.variables) for step in on_the_line]


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_a_test_is_true_exactly_when_the_next_step_is_under_it(problem, fill):
    def indent(step):
        return len(step.line) - len(step.line.lstrip())

    for _, recording, played in runs(problem, fill):
        for step, following in pairwise(played):
            if re.match(r"\s*(if|while) ", step.line) and not step.sentence.startswith("Calls"):
                said = re.search("is (true|false)|so the loop (goes on|ends)", step.sentence)[0]
                same_call = recording.depths[following.number] == recording.depths[step.number]
                under = recording.lines[following.number] > recording.lines[step.number]
                assert said.endswith(("true", "on")) == (same_call and under and indent(following) > indent(step)), step


def test_tests_of_every_layout():
    truth = []

    def noted(value):
        truth.append("true" if value else "false")
        return value

    # fmt: off
    def helper(number):
        if noted(number % 2): return 1  # noqa: E701
        return 0

    def fill(board, start):
        todo = []
        for number in range(4):
            if noted(number == 1): continue  # noqa: E701
            if (noted(number > 0)  # A comment.
            ):
                total = sum([
                    number,
                    helper(number),
                ])
            elif noted(number == 0):
                total = (
                    0
                )
            if noted(number == 3): break  # noqa: E701
            while noted(total > 1):
                total -= (
                    1
                )
        todo.clear()
    # fmt: on

    said = [re.search("\u201d is (true|false)", step.sentence) for step in steps(fill) if "noted(" in step.line]
    assert [each[1] for each in said if each] == truth


def test_a_body_on_the_line_of_its_test():
    def fill(board, start):
        todo = []
        for number in 0, 1:
            if number: todo.append(start)  # fmt: skip  # noqa: E701

    assert [step.sentence.split()[-1] for step in steps(fill) if "if number" in step.line] == ["false.", "true."]


def test_containers_are_recorded_in_their_true_order_whatever_is_done_to_them():
    truth = []

    def fill(board, start):
        todo = deque([start])
        while todo:
            for near in styles.onwards(board, *todo.popleft()):
                if not board.is_revealed(near) and near not in todo:
                    todo.insert(len(todo) // 2, near)
            todo.rotate(2) if len(todo) % 3 else todo.reverse()
            print(truth.append(list(todo)))

    recording, held, shown = record(fill, ["." * 12] * 12, (6, 5)), [], []
    edits = deque(edit for edit in recording.edits if recording.containers[edit.container].name == "todo")
    for step, _ in recording.prints:
        while edits and edits[0].step <= step:
            _, _, at, removed, added = edits.popleft()
            held[at : at + removed] = [recording.items[item].cell for item in added]
        shown.append(list(held))
    assert shown == truth


def test_helpers_are_listed_and_prints_are_kept(capsys):
    recording = record(fills.Filler())
    assert {"def __call__(self, board, start):", "def visit(self, cell):"} <= set(recording.source)
    assert "Prints: opening (0, 0)" in [step.sentence for step in recording.play()]
    assert "".join(text for _, text in recording.prints).startswith("opening (0, 0)\nopening (0, 1)\n")
    assert not capsys.readouterr().out


def test_a_function_without_source_still_steps():
    namespace = {}
    exec("def fill(board, start):\n    board.reveal(start)\n    board.reveal((0, 2))", namespace)
    assert record(namespace["fill"]).source == []
    assert [step.view[0] for step in steps(namespace["fill"])] == ["###", ".##", ".#!"]


def test_no_value_makes_watching_fail():
    class Touchy:
        def refuse(self, *_):
            raise AssertionError

        __repr__ = __eq__ = __len__ = __iter__ = __bool__ = __getattr__ = refuse

    def fill(board, start):
        odd = [Touchy(), 10**5000, (10**5000, 1), float("nan"), "\0", styles.np.zeros(()), styles.np.zeros((0, 2))]
        odd.append(odd)
        grid = [[Touchy()] * 3, [styles.np.ones(2)] * 3]
        for value in (*odd, complex("inf"), "9" * 5000, {1: Touchy()}, Touchy, sys, b"x", deque(odd)):
            grid[0][0] = grid[1][1] = value
            odd[0] = [value]
        del value
        board.reveal(start)

    lesson = Lesson.of(SMALL, (0, 0), fill)
    assert json.loads(lesson.to_json())["recordings"][0]["ending"] == "Done, with 1 cell open."
    assert "value" not in lesson.recordings[0].at(lesson.recordings[0].steps).variables


@pytest.mark.parametrize(
    ("fill", "ending"),
    [
        (fills.spins, "still running after 10,000 lines"),
        (fills.forgetful_loop, "still running after 10,000 lines"),
        (fills.swallows_errors, "still running after 10,000 lines"),
        (fills.forgetful_recursion, "1,000 deep"),
        (fills.mistypes, "AttributeError"),
        (lambda board, start: sys.exit(3), "SystemExit: 3"),
        (lambda board, start: input(), "input()"),
        (lambda: None, "TypeError"),
        (lambda board, start: (yield start), "yield or async def does not run"),
    ],
)
def test_a_faulty_run_stops_and_says_why(fill, ending):
    assert ending in steps(fill)[-1].sentence


def test_an_error_ends_on_its_own_line():
    last = steps(fills.mistypes)[-1]
    assert (last.line.strip(), last.opened) == ("board.neighbor(start)", 1)


@pytest.mark.parametrize("fill", [queue, stack, scanline])
def test_the_largest_board_finishes(fill):
    assert record(fill, EMPTY_50, (25, 25)).ending == "Done, with 2,500 cells open."


def test_on_the_largest_board_recursion_overflows():
    assert "overflows" in record(recursive, EMPTY_50, (25, 25)).ending


def test_pairs_that_are_no_cells_are_not_shown_as_cells():
    def fill(board, start):
        rows, cols = board.rows, board.cols
        visited = [[0] * cols for _ in range(rows)]
        board.reveal(start)
        for direction in styles.EIGHT:
            visited[0][0] = direction[0] * 0

    recording = record(fill, [".."] * 5, (0, 1))
    assert [container.name for container in recording.containers] == ["call stack"]
    assert {step.cell for step in recording.play()} == {(0, 1), None}


def test_a_correct_fill_that_is_too_wasteful_to_record_is_told_why():
    assert "in todo many times" in record(fills.queues_cells_many_times, ["." * 9] * 9).ending


@pytest.mark.parametrize(("problem", "fill"), [each for each in EVERY_FILL if each[0] != "minesweeper"], ids=named)
def test_the_picture_ends_as_the_answer(problem, fill):
    for case, recording, played in runs(problem, fill):
        expected = PROBLEMS[problem].expected(case)
        if problem == "paint":
            assert played[-1].view == ["".join(map(str, row)) for row in expected]
        else:
            assert (max(map(int, recording.labels)), cells_with(played[-1].view, "1")) == (expected, [])


@pytest.mark.parametrize(
    ("fill", "reason"),
    [
        (queue, "\0 had waited longest in todo."),
        (stack, "\0 was the newest cell in todo."),
        (styles.heap_of_triples, "\0 was the cell that came out of heap."),
        (recursive, "recursive (2, 2) made the newest call on \0, and that runs before any other goes on."),
    ],
    ids=named,
)
def test_why_a_cell_was_the_next(fill, reason):
    _, recording, _ = runs("minesweeper", fill)[0]
    index = 5 if fill is styles.heap_of_triples else 1
    assert [recording.sentences[recording.reasons[each]] for each in (0, index)] == ["\0 is the start.", reason]


def test_a_replay_covers_all_that_a_chord_opened():
    game = play(Game.from_map(["..*..", ".....", "..*..", "....."]), [("reveal", 1, 2), ("flag", 0, 2), ("flag", 2, 2)])
    wide = play(Game.from_map([".......", "...*...", ".......", "......."]), [("reveal", 2, 3), ("flag", 1, 3)])
    wide.chord(2, 3)
    recording = replay(wide.last_flood()).recordings[0]
    assert recording.view(recording.steps) == wide.last_flood().view()
    large = Game(rows=60, cols=60, mines=0, start=(0, 0))
    assert [can_replay(each.last_flood()) for each in (game, wide, large)] == [False, True, False]
