"""What a step tells of calls and tests, and that the board shows what the code did."""

import pickle
from collections import deque
from itertools import pairwise, product

import pytest

from minesweeper_widget import FloodFill, Problem
from tests.floodfill.samples.islands import Solution, union_find
from tests.floodfill.samples.own_problems import distances, has_a_wall, shortest, starts_on_the_floor
from tests.floodfill.samples.paint import FOUR, bucket, paints_a_copy

THREE_ISLANDS = ["1101", "0001", "1100"]


def islands(fill, grid=THREE_ISLANDS):
    return list(FloodFill(grid, algorithm=fill, problem="islands"))


def painting(fill, grid=("110", "011"), start=(0, 0)):
    return list(FloodFill(grid, start, fill, "paint", 7))


def sentences(steps, code):
    return [step.sentence for step in steps if code in step.line]


def test_calls_are_listed_outermost_first_with_the_line_at_which_each_waits():
    deepest = max(painting(bucket), key=lambda step: len(step.calls))
    assert [(call.name, call.cell) for call in deepest.calls[1:-1]] == [
        ("soak", cell) for cell in [(0, 0), (0, 1), (1, 1), (1, 2)]
    ]
    assert [call.line.split()[0] for call in deepest.calls] == ["soak(row,", *["return"] * 4, "if"]
    assert [call.variables["c"] for call in deepest.calls[1:]] == ["0", "1", "1", "2", "2"]


def test_the_last_call_is_the_running_one():
    first, *steps = painting(bucket)
    assert first.calls == []
    assert all((step.calls[-1].line, step.calls[-1].variables) == (step.line, step.variables) for step in steps)
    assert pickle.loads(pickle.dumps(steps[20])).calls == steps[20].calls


def test_a_waiting_call_sees_what_others_do_to_the_variables_that_it_shares():
    steps = [step for step in painting(bucket) if len(step.calls) > 1]
    for step in steps:
        assert len({(call.variables["painted"], call.variables["seen"]) for call in step.calls}) == 1
    assert steps[-1].calls[0].variables["painted"] == "4"


def test_a_return_is_one_moment_that_says_what_came_back_and_where():
    steps = painting(bucket)
    returns = [(step, after) for step, after in pairwise(steps) if len(after.calls) < len(step.calls)]
    assert [step.sentence for step, _ in returns if step.cell == (1, 1) and "Returns 0" not in step.sentence] == [
        "Returns 2 to soak at (0, 1)."
    ]
    assert returns[-1][0].sentence == "Returns 4 to bucket at (0, 0)."
    assert all(step.sentence.startswith("Returns") and step.cell == step.calls[-1].cell for step, _ in returns)


def test_a_function_that_runs_off_its_end_returns_in_a_step_of_its_own():
    said = [step.sentence for step in FloodFill(["..*", "..."], (0, 0), "recursive")]
    at = said.index("Returns None to recursive at (0, 0).")
    assert said[at - 1] == "The count of (0, 1) is 1. The test \u201cboard.count(start) == 0\u201d is false."


def test_an_overflow_is_told_at_the_call_that_overflows():
    def forgets(board, start):
        forgets(board, start)

    *before, last = FloodFill(algorithm=forgets)
    assert not any("overflows" in step.sentence for step in before)
    assert ("overflows" in last.sentence, last.line.strip(), len(last.calls)) == (True, "forgets(board, start)", 1000)


def test_a_test_says_which_condition_decided_with_its_values():
    said = sentences(painting(bucket), "if r < 0")
    assert {
        "The test is true, because \u201cr < 0\u201d is true: r is -1.",
        "The test is true, because \u201cr >= rows\u201d is true: r is 2 and rows is 2.",
        "The test is true, because \u201cc >= 0\u201d is false: c is -1.",
        "The test is true, because \u201cgrid[r][c] != old\u201d is true: grid[r][c] is 0 and old is 1.",
        "The test is false. Its last part, \u201cgrid[r][c] != old\u201d, is false too: grid[r][c] is 1 and old is 1.",
    } <= set(said)


def test_the_deciding_condition_is_the_last_that_ran_and_none_runs_twice(outside):
    class Flag:
        def __init__(self, name, value):
            self.name, self.value = name, value

    def tried(flag):
        outside.notes[-1].append(flag.name)
        return flag.value

    def fill(board, start):
        for values in product([False, True], repeat=4):
            a, b, c, d = map(Flag, "abcd", values)
            outside.notes.append([])
            while (tried(a) and not tried(b)) or not (tried(c) or tried(d)):
                break

    said = [sentence for sentence in sentences(FloodFill(algorithm=fill), "while") if "The test" in sentence]
    ran = outside.notes
    watched = ran[:]
    ran.clear()
    fill(None, None)
    assert watched == ran
    assert [sentence.split("tried(")[1][0] for sentence in said] == [names[-1] for names in ran]


def test_a_helper_says_why_it_returned_false():
    def fill(board, start):
        def inside(r, c):
            return r >= 0 and c < board.cols

        inside(-1, 0)

    assert sentences(FloodFill(algorithm=fill), "return") == [
        "Returns False to fill at (2, 2), because \u201cr >= 0\u201d is false: r is -1."
    ]


@pytest.mark.parametrize(("problem", "algorithm"), list(product(["paint", "islands"], ["queue", "recursive"])))
def test_the_reason_for_a_variables_value_agrees_with_that_value(problem, algorithm):
    said = sentences(FloodFill(algorithm=algorithm, problem=problem), "inside = ")
    assert {("now True" in each, "is true" in each) for each in said} == {(True, True), (False, False)}


def test_the_sides_of_the_grid_are_told_with_the_test_that_they_decide():
    said = sentences(islands(Solution), "if r + dr")
    assert any(each.endswith("is false: c is 3, dc is 1 and len(grid[0]) is 4.") for each in said)


def test_a_test_with_a_call_on_its_line_is_told_before_the_call():
    def fill(grid, row, col, color):
        grid[row][col] = color
        if row > 0: fill(grid, row - 1, col, color)  # fmt: skip  # noqa: E701
        return grid

    assert sentences(painting(fill, ["1", "1"], (1, 0)), "if row") == [
        "The test is true. Calls fill on (0, 0).",
        "The test \u201crow > 0\u201d is false: row is 0.",
    ]


class Padder:
    def count_islands(self, grid):
        self.top, self.left = 0, 1
        steps = [0, -1, 0, 1]
        first = last = steps[0]
        for line in grid:
            line.append(first + last)
        return grid[0][0]


def test_numbers_that_only_look_like_a_cell_frame_none():
    assert not any(step.cell for step in islands(Padder))


def test_a_variable_shows_what_a_method_has_done_to_it():
    assert sentences(islands(Padder, ["10"]), "append") == ["grid is now [[1, 0, 0]] and line is now [1, 0, 0]."]


def test_a_list_with_no_numbers_in_it_is_a_plain_variable():
    def fill(board, start):
        words = []
        words.append("open")

    assert sentences(FloodFill(algorithm=fill), "append")[0].startswith("words is now ['open'].")


def test_a_small_dict_shows_its_values_and_a_long_list_its_length():
    def fill(board, start):
        ages, counts, nothing = {"ann": 9}, list(range(30)), set()
        return len(ages) + len(counts) + len(nothing)

    variables = list(FloodFill(algorithm=fill))[1].variables
    assert [variables[name] for name in ("ages", "counts", "nothing")] == ["{'ann': 9}", "<list of 30>", "set()"]


def test_a_stack_of_rows_and_one_of_columns_are_not_taken_for_cells_of_the_top_row():
    def fill(grid, row, col, color):
        old, rows, cols = grid[row][col], [row], [col]
        while rows:
            r, c = rows.pop(), cols.pop()
            grid[r][c] = color
            for a, b in (r + 1, c), (r, c + 1):
                if a < len(grid) and b < len(grid[0]) and grid[a][b] == old:
                    rows.append(a)
                    cols.append(b)

    assert not any(step.waiting for step in painting(fill, ["111"] * 3))


def test_a_recursion_that_wraps_round_the_edge_still_names_its_cells():
    def fill(grid, row, col, color):
        if col >= -len(grid[0]) and grid[row][col] != color:
            grid[row][col] = color
            fill(grid, row, col - 1, color)

    assert sentences(painting(fill, ["111111"]), "col - 1")[0] == "Calls fill on (0, -1)."


def test_a_call_with_a_builtin_in_its_cell():
    def fill(grid, row, col, color):
        def paint(r, c):
            grid[r][c] = color

        for r in range(len(grid)):
            grid[r][len(grid[0]) - 1] = grid[r][len(grid[0]) - 1]
            paint(r, len(grid[0]) - 1)

    assert painting(fill)[-1].view == ["117", "017"]


def test_only_data_shows_as_variables():
    steps = islands(Solution().count_islands)
    assert set(steps[-1].variables) == {"grid", "self.count", "r", "c"}
    assert sentences(steps, "self.count += 1") == [f"self.count is now {count}." for count in (1, 2, 3)]
    assert "soak" not in painting(bucket)[-1].variables
    assert set(list(FloodFill())[1].variables) == {"start", "todo"}


def never_goes_down(grid):
    count = 0
    for r, c in product(range(len(grid)), range(len(grid[0]))):
        if grid[r][c]:
            count += 1
            while c < len(grid[0]) and grid[r][c]:
                grid[r][c] = 0
                c += 1
    return count


def counts_all_land(grid):
    found = []
    for r, c in product(range(len(grid)), range(len(grid[0]))):
        if grid[r][c]:
            found.append(r * c)
    return len(found)


@pytest.mark.parametrize(
    ("fill", "view"),
    [
        (Solution().count_islands, ["AA0B", "000B", "CC00"]),
        (never_goes_down, ["AA0B", "000C", "DD00"]),
        (counts_all_land, ["AB0C", "000D", "EF00"]),
        (union_find, THREE_ISLANDS),
    ],
)
def test_islands_are_drawn_as_the_code_counted_them_or_not_at_all(fill, view):
    assert islands(fill)[-1].view == view


def test_a_helpers_count_of_cells_is_not_taken_for_the_islands_of_a_run_that_fails():
    def area(grid, r):
        size = 0
        for c in range(len(grid[r]) + 1):
            size += grid[r][c]
            grid[r][c] = 0
        return size

    assert islands(lambda grid: area(grid, 0))[-1].view == THREE_ISLANDS


def test_a_value_is_told_only_if_it_is_known_to_be_that_of_the_cell():
    def fill(grid):
        line = grid[1]
        if grid[0][0] == line[0]:
            line.clear()

    assert sentences(islands(fill), "if grid") == ["The test \u201cgrid[0][0] == line[0]\u201d is false. Done."]


def test_union_find_marks_no_cell():
    assert not any(step.seen or step.waiting or step.opened for step in islands(union_find))


def test_a_helpers_list_of_neighbours_is_not_seen():
    def beside(x, y):
        pairs = []
        for dx, dy in FOUR:
            pairs.append((x + dx, y + dy))
        return pairs

    def fill(grid, row, col, color):
        old, todo = grid[row][col], [(col, row)]
        while todo:
            x, y = todo.pop()
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] == old:
                grid[y][x] = color
                todo += beside(x, y)

    assert not any(step.seen for step in painting(fill))


@pytest.mark.parametrize("grid", [["10"], ["1001"], ["1", "0"], ["11", "11"]])
def test_pairs_with_the_column_first_are_read_so_on_the_smallest_grids(grid):
    takes = [step for step in painting(paints_a_copy, grid) if "popleft" in step.line]
    assert [str(step.cell) for step in takes] == ["({y}, {x})".format(**step.variables) for step in takes]


def soak_a_copy(grid, row, col, mark):
    copy, old, todo = [line[:] for line in grid], grid[row][col], [(row, col)]
    for r, c in todo:
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and copy[r][c] == old:
            copy[r][c] = mark
            todo += [(r + dr, c + dc) for dr, dc in FOUR]
    return copy


def keeps_notes_in_a_copy(grid, row, col, color):
    notes = soak_a_copy(grid, row, col, -1)
    notes[0][2] = -2
    for r, c in product(range(len(grid)), range(len(grid[0]))):
        if notes[r][c] == -1:
            grid[r][c] = color


def copies_its_work_back(grid, row, col, color):
    grid[:] = soak_a_copy(grid, row, col, color)


def throws_its_work_away(grid, row, col, color):
    soak_a_copy(grid, row, col, color)


@pytest.mark.parametrize(
    ("fill", "lines"),
    [
        (keeps_notes_in_a_copy, ["grid[r][c] = color"] * 4),
        (copies_its_work_back, ["copy[r][c] = mark"] * 4),
        (throws_its_work_away, []),
    ],
)
def test_a_copy_of_the_grid_is_drawn_only_if_it_ends_as_the_answer(fill, lines):
    steps = painting(fill)
    assert [step.line.strip() for before, step in pairwise(steps) if step.view != before.view] == lines
    assert steps[-1].sentence.endswith(f"Done, with {len(lines)} cells painted.")


@pytest.mark.parametrize(("first", "told"), [(1, "Now 2 more cells are painted"), (-1, "Changes 2 cells")])
def test_cells_that_change_together_count_as_more_only_if_they_are_new(first, told):
    def fill(grid, row, col, color):
        grid[0][0] = first
        grid[0][:2] = color, color

    assert sentences(painting(fill), "color, color")[0].startswith(told)


def test_a_set_made_of_a_cells_two_numbers_still_shows_the_cells_that_come_later():
    def fill(grid, row, col, color):
        old, todo, seen = grid[row][col], deque([(row, col)]), set((row, col))  # noqa: C405
        while todo:
            r, c = todo.popleft()
            grid[r][c] = color
            for a, b in (r + 1, c), (r, c + 1):
                if a < len(grid) and b < len(grid[0]) and grid[a][b] == old and (a, b) not in seen:
                    seen.add((a, b))
                    todo.append((a, b))

    assert painting(fill)[-1].seen == {(0, 1), (1, 1), (1, 2)}


def test_a_backtracking_trail_does_not_wait():
    def fill(board, start):
        trail = [start]
        board.reveal(start)
        while trail:
            ahead = [near for near in board.neighbors(trail[-1]) if not board.is_revealed(near)]
            if ahead:
                board.reveal(ahead[0])
                trail.append(ahead[0])
            else:
                trail.pop()

    assert not any(step.waiting for step in FloodFill(["...."] * 3, (0, 0), fill))


def test_a_new_list_takes_nothing_from_the_old_one():
    def fill(board, start):
        wave, seen = [start], {start}
        while wave:
            next_wave = []
            for cell in wave:
                board.reveal(cell)
                next_wave += [near for near in board.neighbors(cell) if near not in seen]
                seen.update(next_wave)
            wave = next_wave

    assert sentences(FloodFill(["...."], (0, 0), fill), "next_wave = []") == ["next_wave is now []."] * 4


@pytest.mark.parametrize("board", [["."], [".."], ["..", ".."], ["..", ".*"]])
def test_a_stack_that_is_pushed_off_a_small_board_has_a_frontier(board):
    def fill(board, start):
        todo = [start]
        while todo:
            row, col = todo.pop()
            if 0 <= row < board.rows and 0 <= col < board.cols and not board.is_revealed((row, col)):
                board.reveal((row, col))
                todo.extend([(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)])

    steps = list(FloodFill(board, (0, 0), fill))
    assert max(step.frontier for step in steps) >= 4
    assert steps[-1].frontier == 0


@pytest.fixture(scope="module")
def maze():
    return Problem(shortest, ["..#.", ".#..", "...."], where=starts_on_the_floor)


def test_a_teachers_problem_tells_its_goal_and_counts_the_cells_visited(maze):
    first, *_, last = FloodFill(start=(0, 0), goal=(0, 3), problem=maze)
    assert first.sentence == "Nothing is visited yet. The fill starts at (0, 0), and the goal is (0, 3)."
    assert last.sentence == "Returns 7. Done, with 10 cells visited."
    assert (last.view, len(last.seen)) == (["..#.", ".#..", "...."], 10)


def test_what_is_written_in_the_returned_grid_shows_as_it_is_written():
    problem = Problem(distances, [[1, 0, 0], [0, 0, 1]], where=has_a_wall)
    fill = FloodFill([[1] + [0] * 12], problem=problem)
    assert sentences(fill, "far[row][col] + 1") == [f"Writes {col} in (0, {col})." for col in range(1, 13)]
    fill.step = fill.steps
    assert ">12<" in fill.to_svg()


def test_minesweeper_on_lists_opens_cell_by_cell():
    steps = list(FloodFill(["EEM", "EEE"], (0, 0), problem="minesweeper-grid"))
    assert (steps[-1].view, {step.opened for step in steps}) == (["B1M", "B1E"], {0, 1, 2, 3, 4})


def test_a_write_on_the_first_line_shows_at_once():
    def fill(grid, row, col, color):
        grid[row][col] = color
        if row + 1 < len(grid):
            fill(grid, row + 1, col, color)

    steps = painting(fill, ["1", "1"])
    assert (steps[1].view, steps[-1].view, steps[-1].seen) == (["7", "1"], ["7", "7"], set())
