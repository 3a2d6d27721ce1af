import sys

import pytest

from minesweeper_widget.floodfill.algorithms import queue, recursive, scanline, stack
from minesweeper_widget.floodfill.tracing.tracer import record
from tests.floodfill import fills

BENEATH = [".1*", ".11"]
EMPTY_50 = ["." * 50] * 50


def steps(fill, beneath=BENEATH):
    return list(record(fill, beneath, (0, 0)).play(beneath))


def contents(recording):
    """What each container holds at each step."""
    held, edits = {container.name: [] for container in recording.containers}, list(reversed(recording.edits))
    for step in range(recording.steps + 1):
        while edits and edits[-1].step == step:
            _, container, at, removed, added = edits.pop()
            held[recording.containers[container].name][at : at + removed] = [recording.items[i].cell for i in added]
        yield held


def test_a_step_is_one_line_with_a_sentence_on_what_it_did():
    assert [(step.line.split("#")[0].strip(), step.sentence) for step in steps(queue)[:11]] == [
        ("", "Nothing is open yet. The fill starts at (0, 0)."),
        ("todo = deque([start])", "Adds (0, 0) to todo."),
        ("seen = {start}", "Adds (0, 0) to seen."),
        ("while todo:", "todo is not empty, so the loop goes on."),
        ("cell = todo.popleft()", "Takes (0, 0) from todo."),
        ("board.reveal(cell)", "Opens (0, 0), which is empty."),
        ("if board.count(cell) == 0:", "The count of (0, 0) is 0."),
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


@pytest.mark.parametrize(
    ("fill", "roles"),
    [
        (fills.by_arithmetic, {"todo": "waiting", "visited": "seen"}),
        (fills.Filler(), {"self.waiting": "waiting"}),
        (fills.ring_by_ring, {"ring": "waiting", "region": "seen"}),
        (fills.with_a_heap, {"heap": "waiting", "came_from": "seen"}),
    ],
)
def test_a_students_containers_show_under_their_own_names(fill, roles):
    recording = record(fill, ["...."] * 4, (0, 0))
    assert {name: role for name, _, role in recording.containers[1:]} == roles


def test_containers_are_recorded_in_their_true_order_whatever_is_done_to_them():
    truth = []

    def fill(board, start):
        todo = [(row, col) for row in range(10) for col in range(10)]
        for change in todo.reverse, todo.pop, lambda: todo.insert(40, start), todo.sort, lambda: todo.pop(7):
            change()
            board.reveal(divmod(len(truth), 3))
            truth.append(tuple(todo))

    recording = record(fill, BENEATH, (0, 0))
    assert [tuple(held["todo"]) for step, held in enumerate(contents(recording)) if step in recording.opens] == truth


def test_helpers_are_listed_and_prints_become_sentences(capsys):
    recording = record(fills.Filler(), BENEATH, (0, 0))
    assert {"def __call__(self, board, start):", "def visit(self, cell):"} <= set(recording.source)
    assert "Prints: opening (0, 0)" in [step.sentence for step in recording.play(BENEATH)]
    assert not capsys.readouterr().out


def test_a_function_without_source_still_steps():
    namespace = {}
    exec("def fill(board, start):\n    board.reveal(start)\n    board.reveal((0, 2))", namespace)
    assert record(namespace["fill"], BENEATH, (0, 0)).source == []
    assert [step.view[0] for step in steps(namespace["fill"])] == ["###", ".##", ".#!"]


@pytest.mark.parametrize(
    ("fill", "ending"),
    [
        (fills.spins, "still running after 10,000 lines"),
        (fills.forgetful_loop, "still running after 10,000 lines"),
        (fills.swallows_errors, "still running after 10,000 lines"),
        (fills.forgetful_recursion, "1,000 deep"),
        (fills.mistypes, "AttributeError"),
        (lambda board, start: sys.exit(3), "SystemExit: 3"),
        (lambda: None, "TypeError"),
    ],
)
def test_a_faulty_run_stops_and_says_why(fill, ending):
    limit = sys.getrecursionlimit()
    assert ending in steps(fill)[-1].sentence
    assert sys.getrecursionlimit() == limit


def test_an_error_ends_on_its_own_line():
    last = steps(fills.mistypes)[-1]
    assert (last.line.strip(), last.opened) == ("board.neighbor(start)", 1)


@pytest.mark.parametrize("fill", [queue, stack, scanline])
def test_the_largest_board_finishes(fill):
    assert record(fill, EMPTY_50, (25, 25)).ending == "Done, with 2,500 cells open."


def test_on_the_largest_board_recursion_overflows():
    assert "overflows" in record(recursive, EMPTY_50, (25, 25)).ending


def test_a_test_is_called_true_only_when_its_own_branch_runs():
    def fill(board, start):
        again = True
        while again:
            if start == (5, 5):
                return
            else:  # noqa: RET505
                again = False
            if not again:
                # A comment is not the branch.
                continue

    assert [step.sentence for step in steps(fill) if step.sentence.startswith("The test")] == [
        "The test \u201cagain\u201d is true.",
        "The test \u201cstart == (5, 5)\u201d is false.",
        "The test \u201cnot again\u201d is true.",
        "The test \u201cagain\u201d is false. Done, with 0 cells open.",
    ]


def test_pairs_that_are_no_cells_are_not_shown_as_cells():
    def fill(board, start):
        visited = [[0] * board.cols for _ in range(board.rows)]
        for direction in fills.EIGHT:
            visited[0][0] = direction[0]

    recording = record(fill, [".."] * 5, (4, 1))
    assert [container.name for container in recording.containers] == ["call stack"]
    assert {step.cell for step in recording.play([".."] * 5)} == {(4, 1)}


def test_a_name_that_moves_to_another_container_takes_nothing_out():
    def fill(board, start):
        ring = [(7, start)]
        ring = []
        ring.clear()

    assert [step.sentence for step in steps(fill)[1:3]] == ["Adds (0, 0) to ring.", "ring now holds 0 cells."]


def test_a_correct_fill_that_is_too_wasteful_to_record_is_told_why():
    assert "in todo many times" in record(fills.queues_cells_many_times, ["." * 9] * 9, (0, 0)).ending
