import gc
import re
import sys
from collections import deque
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from minesweeper_widget import FloodFill, Game, Minesweeper, MinesweeperError
from minesweeper_widget.floodfill.program.interpreter import without_collecting
from minesweeper_widget.floodfill.trace.tracer import TraceEvent
from tests.floodfill.samples import STYLES, islands, minesweeper, paint
from tests.games import play

SMALL = "..*\n..."
EMPTY_50 = ["." * 50] * 50
SHIPPED = [("minesweeper", "stack"), ("minesweeper", "scanline")]
SHIPPED += [(problem, name) for problem in ("minesweeper", "paint", "islands") for name in ("queue", "recursive")]
EVERY_FILL = [*SHIPPED, *((problem, fill) for problem, fill, _ in STYLES)]
RECURSIONS = [
    "recursive",
    minesweeper.recursion_with_lists_of_its_own,
    paint.paints_by_recursion,
    islands.sums_what_it_sinks,
]
CASES = {
    "minesweeper": [(None, None), (None, (7, 11)), (["." * 5] * 5, (0, 0)), (["..", "..", "..", "..", "*."], (0, 1))],
    "paint": [(None, None), (None, (4, 4)), (["1111"] * 4, (0, 0))],
    "islands": [(None, None), (["1101", "1001", "0011", "1010"], None)],
}


def named(value):
    return getattr(value, "__name__", None)


def steps(fill, board=SMALL, start=(0, 0), problem="minesweeper"):
    return list(FloodFill(board, start, fill, problem))


def last_sentence(fill, board, start):
    return deque(FloodFill(board, start, fill), maxlen=1).pop().sentence


@cache
def runs(problem, fill):
    return [steps(fill, board, start, problem) for board, start in CASES[problem]]


def opened_in(played):
    first, last = played[0].view, played[-1].view
    return {(row, col) for row, line in enumerate(first) for col, label in enumerate(line) if label != last[row][col]}


def test_a_step_is_one_line_with_a_sentence_on_what_it_did():
    assert [(step.line.split("#")[0].strip(), step.sentence) for step in steps("queue")[:11]] == [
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
        ("if neighbor not in seen:", "The test \u201cneighbor not in seen\u201d is true: neighbor is (0, 1)."),
        ("seen.add(neighbor)", "Adds (0, 1) to seen."),
        ("todo.append(neighbor)", "Adds (0, 1) to todo."),
    ]


def test_the_counts_and_the_view_at_the_end():
    last = steps("queue")[-1]
    assert (last.view, last.opened, last.looked_at, last.frontier) == ([".1#", ".1#"], 4, 10, 0)
    assert last.sentence.endswith("Done, with 4 cells open.")
    assert [max(step.frontier for step in steps(fill)) for fill in ("queue", "recursive")] == [3, 3]


def test_a_step_has_the_running_calls_variables():
    step = steps("queue")[10]
    assert (step.waiting, step.seen) == ({(0, 1)}, {(0, 0), (0, 1)})
    assert [step.variables[name] for name in ("cell", "neighbor", "todo")] == ["(0, 0)", "(0, 1)", "deque([(0, 1)])"]
    starts = [step.variables["start"] for step in steps("recursive") if step.sentence.startswith(("Opens", "Calls"))]
    assert starts == ["(0, 0)", "(0, 0)", "(0, 1)", "(0, 0)", "(1, 0)", "(1, 0)", "(1, 1)"]


def test_one_step_is_the_same_as_when_played():
    fill = FloodFill(algorithm="recursive")
    for step in list(fill)[::77]:
        fill.step = step.number
        assert fill.view() == step.view


@pytest.mark.parametrize(
    ("problem", "fill", "roles"),
    [
        *STYLES,
        ("minesweeper", minesweeper.by_arithmetic, {"todo": "waiting", "visited": "seen"}),
        ("minesweeper", minesweeper.Filler(), {"self.waiting": "waiting"}),
        ("minesweeper", minesweeper.ring_by_ring, {"ring": "waiting", "region": "seen"}),
        ("minesweeper", minesweeper.with_a_heap, {"heap": "waiting", "came_from": "seen"}),
    ],
    ids=named,
)
def test_cells_show_as_waiting_or_seen_only_where_a_container_holds_them_so(problem, fill, roles):
    played = runs(problem, fill)[0]
    assert any(step.seen for step in played) == ("seen" in roles.values())
    assert any(step.waiting for step in played) == ("waiting" in roles.values() or fill in RECURSIONS)


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_every_mark_is_on_a_cell_that_the_fill_comes_to(problem, fill):
    for played in runs(problem, fill):
        assert "Done, with" in played[-1].sentence
        opened = opened_in(played)
        near = {(row + down, col + right) for row, col in opened for down, right in [(0, 0), *minesweeper.FOUR]}
        assert played[-1].seen in (set(), opened)
        if problem != "islands" or fill not in RECURSIONS:  # That may well make a call on any cell.
            waited = set().union(*(step.waiting for step in played))
            assert waited <= (opened if problem == "minesweeper" else near)


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_every_step_says_something_and_frames_the_cell_that_it_names(problem, fill):
    for played in runs(problem, fill):
        for step in played:
            assert not re.search("Runs (this|a) line|None\\b(?<!is now None)(?<!Returns None)", step.sentence), step
            assert (problem, fill) not in SHIPPED or not step.sentence.startswith("Runs"), step
            if said := re.match(
                r"(Opens|Paints|Adds|Takes|Marks|The count of|Calls \w+ on|) ?(\(.*?\))", step.sentence
            ):
                assert said[2] == str(step.cell), step


@pytest.mark.parametrize(
    ("fill", "line", "cell"),
    [
        ("queue", "neighbor not in seen", "{neighbor}"),
        ("queue", "for neighbor", "{neighbor}"),
        ("scanline", "empty = ", "({near}, {col})"),
        (minesweeper.transposed_distances, "if distance", "({ny}, {nx})"),
        (minesweeper.pushes_cells_off_the_board, "if not (0 <=", "({r}, {c})"),
        (minesweeper.recursion_with_lists_of_its_own, "if near not in", "{near}"),
    ],
    ids=named,
)
def test_the_framed_cell_is_the_one_in_the_lines_variables(fill, line, cell):
    for played in runs("minesweeper", fill):
        on_the_line = [step for step in played if line in step.line and not re.match("The loop|Returns", step.sentence)]
        assert on_the_line
        assert [str(step.cell) for step in on_the_line] == [cell.format(**step.variables) for step in on_the_line]


@pytest.mark.parametrize(("problem", "fill"), EVERY_FILL, ids=named)
def test_a_test_is_true_exactly_when_the_next_step_is_under_it(problem, fill):
    def indent(step):
        return len(step.line) - len(step.line.lstrip())

    for played in runs(problem, fill):
        for step, following in pairwise(played):
            if re.match(r"\s*(if|while) ", step.line) and not step.sentence.startswith(("Calls", "Returns")):
                said = re.search("is (true|false)|so the loop (goes on|ends)", step.sentence)[0]
                returns = len(following.calls) < len(step.calls)
                assert said.endswith(("true", "on")) == (not returns and indent(following) > indent(step)), step


def test_tests_of_every_layout(outside):
    def noted(value):
        outside.notes.append("true" if value else "false")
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
    assert [each[1] for each in said if each] == outside.notes


def test_a_body_on_the_line_of_its_test():
    def fill(board, start):
        todo = []
        for number in 0, 1:
            if number: todo.append(start)  # fmt: skip  # noqa: E701

    said = [step.sentence for step in steps(fill) if "if number" in step.line]
    assert said[0] == "The test \u201cnumber\u201d is false: number is 0."
    assert said[1].endswith("is true.")


def test_a_container_is_followed_whatever_is_done_to_it(outside):
    noting = [step for step in steps(minesweeper.shuffling(outside), ["." * 12] * 12, (6, 5)) if "notes" in step.line]
    assert [(step.waiting, step.frontier) for step in noting] == [(set(todo), len(todo)) for todo in outside.notes]
    assert len(noting) == 144


def test_helpers_are_listed_and_prints_are_kept(capsys):
    fill = FloodFill(SMALL, (0, 0), minesweeper.Filler())
    assert "visit" in fill.to_html()
    prints = [step.sentence for step in fill if step.sentence.startswith("Prints")]
    assert prints[:2] == ["Prints \u201copening (0, 0)\u201d.", "Prints \u201copening (0, 1)\u201d."]
    assert not capsys.readouterr().out


def test_a_function_without_source_still_steps():
    namespace = {}
    exec("def fill(board, start):\n    board.reveal(start)\n    board.reveal((0, 2))", namespace)
    assert {step.line for step in steps(namespace["fill"])} == {""}
    assert [step.view[0] for step in steps(namespace["fill"])] == ["###", ".##", ".#!"]


def test_no_value_makes_watching_fail():
    class Touchy:
        def refuse(self, *_):
            raise AssertionError

        __repr__ = __eq__ = __len__ = __iter__ = __bool__ = __getattr__ = refuse

    def fill(board, start):
        odd = [Touchy(), 10**5000, (10**5000, 1), float("nan"), "\0", np.zeros(()), np.zeros((0, 2))]
        odd.append(odd)
        grid = [[Touchy()] * 3, [np.ones(2)] * 3]
        for value in (*odd, complex("inf"), "9" * 5000, {1: Touchy()}, Touchy, sys, b"x", deque(odd)):
            grid[0][0] = grid[1][1] = value
            odd[0] = [value]
        del value
        board.reveal(start)

    last = steps(fill)[-1]
    assert last.sentence.endswith("Done, with 1 cell open.")
    assert "value" not in last.variables


@pytest.mark.parametrize(
    ("fill", "ending"),
    [
        (minesweeper.spins, "still running after 10,000 lines"),
        (minesweeper.forgetful_loop, "still running after 10,000 lines"),
        (minesweeper.swallows_errors, "still running after 10,000 lines"),
        (minesweeper.forgetful_recursion, "1,000 deep"),
        (minesweeper.mistypes, "AttributeError"),
        (lambda board, start: sys.exit(3), "SystemExit: 3"),
        (lambda board, start: input(), "input()"),
        (lambda: None, "TypeError"),
        (lambda board, start: (yield start), "yield or async def does not run"),
    ],
)
def test_a_faulty_run_stops_and_says_why(fill, ending):
    assert ending in steps(fill)[-1].sentence


def test_an_error_ends_on_its_own_line():
    last = steps(minesweeper.mistypes)[-1]
    assert (last.line.strip(), last.opened) == ("board.neighbor(start)", 1)


@pytest.mark.parametrize("fill", ["queue", "stack", "scanline"])
def test_the_largest_board_finishes(fill):
    assert last_sentence(fill, EMPTY_50, (25, 25)).endswith("Done, with 2,500 cells open.")


def test_on_the_largest_board_recursion_overflows():
    assert "overflows" in last_sentence("recursive", EMPTY_50, (25, 25))


def test_pairs_that_are_no_cells_are_not_shown_as_cells():
    def fill(board, start):
        rows, cols = board.rows, board.cols
        visited = [[0] * cols for _ in range(rows)]
        board.reveal(start)
        for direction in minesweeper.EIGHT:
            visited[0][0] = direction[0] * 0

    played = steps(fill, [".."] * 5, (0, 1))
    assert not any(step.waiting or step.seen for step in played)
    assert {step.cell for step in played} == {(0, 1), None}


def test_a_correct_fill_that_is_too_wasteful_to_record_is_told_why():
    assert "in todo many times" in last_sentence(minesweeper.marks_when_taken_out, ["." * 9] * 9, (0, 0))


@pytest.mark.parametrize(("problem", "fill"), [each for each in EVERY_FILL if each[0] != "minesweeper"], ids=named)
def test_the_picture_ends_as_the_answer(problem, fill):
    small = {"paint": ["0000"] * 4, "islands": ["AA0B", "A00B", "00BB", "C0B0"]}
    assert runs(problem, fill)[-1][-1].view == small[problem]
    for played, shipped in zip(runs(problem, fill), runs(problem, "queue"), strict=True):
        pairs = set(zip("".join(played[-1].view), "".join(shipped[-1].view), strict=True))
        assert len(pairs) == len(dict(pairs)) == len({label for _, label in pairs})  # Alike, but for the letters.


def test_a_replay_opens_all_that_a_chord_did_round_what_was_open_before():
    game = play(Game.from_map([".......", "...*...", ".......", "......."]), [("reveal", 2, 3), ("flag", 1, 3)])
    game.chord(2, 3)
    first, *_, last = Minesweeper(game=game).replay_flood()
    assert first.view == ["#######", "#######", "###1###", "#######"]
    assert last.view == ["..1#1..", "..1#1..", "..111..", "......."]


@pytest.mark.parametrize(("size", "start", "cause"), [(9, None, "no flood"), (60, (0, 0), "too large")])
def test_a_replay_needs_a_flood_that_fits(size, start, cause):
    with pytest.raises(MinesweeperError, match=cause):
        Minesweeper(rows=size, cols=size, mines=0, start=start).replay_flood()


def by_rows(grid):
    total = 0
    for y in range(len(grid)):
        line = grid[y]
        for x in range(len(line)):
            total += line[x]
    return total


@pytest.mark.parametrize(
    ("fill", "reads"),
    [
        (by_rows, 6),
        (lambda grid: sum(grid[r][c] for r in range(2) for c in range(3)), 6),
        (lambda grid: sum(map(sum, grid)), 6),
        (lambda grid: grid[0][2] and grid[1][1], 1),
        (lambda grid: len(grid) + len(grid[0]), 0),
    ],
)
def test_every_read_of_a_grid_counts_and_nothing_else(fill, reads):
    assert steps(fill, ["110", "011"], None, "islands")[-1].looked_at == reads


def test_a_recording_frees_its_events_without_the_garbage_collector():
    gc.collect()
    with without_collecting():
        FloodFill().close()
        assert not any(isinstance(each, TraceEvent) for each in gc.get_objects())
