"""What the stepper shows of a search: its numbers, its path to the goal, its waves and the edge of the board."""

import re
from collections import Counter, deque
from functools import cache
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from minesweeper_widget import FloodFill, Problem
from tests.floodfill.samples import mazes, minesweeper, paint
from tests.floodfill.samples.islands import FOUR
from tests.floodfill.samples.own_problems import distances, has_a_wall, interview_problem

START, GOAL = (0, 0), (0, 7)
DISTANCES = ["0123#9AB", "1##4#8#C", "2#6567#D", "3#7##8#C", "456#A9AB"]  # From the start, in hexadecimal.
ROUTE = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 4), (2, 5), (1, 5), (0, 5), (0, 6), (0, 7)]


def named(fill):
    return fill.__name__


def in_the_maze(fill, grid=mazes.MAZE, goal=GOAL):
    return FloodFill(grid, START, fill, interview_problem("maze"), goal=goal)


def last_step(fill):
    return deque(fill, maxlen=1).pop()


def picture(fill, step, order=False):
    fill.step = step
    return ElementTree.fromstring(fill.to_svg(order=order))


def arrows_in(svg):
    return sum(group[0].get("d").count("M") // 3 for group in svg.iterfind(".//{*}g[@class='arrows']"))


@pytest.mark.parametrize("fill", mazes.TO_A_GOAL, ids=named)
def test_each_cell_shows_its_distance_and_the_path_shows_once_the_goal_is_reached(fill):
    steps = list(in_the_maze(fill))
    numbers = steps[-1].numbers
    assert numbers == {(row, col): str(int(DISTANCES[row][col], 16)) for row, col in numbers}
    assert numbers.keys() >= set(ROUTE[:-1])
    assert (steps[0].numbers, steps[-1].route) == ({}, ROUTE)
    assert all(ROUTE[-2] in step.numbers for step in steps if step.route)
    assert any(step.waiting for step in steps)


@pytest.mark.parametrize("fill", mazes.TO_A_GOAL, ids=named)
def test_there_is_no_path_to_a_goal_that_cannot_be_reached(fill):
    assert not any(step.route for step in in_the_maze(fill, ["..#.", "..#."], (0, 3)))


@pytest.mark.parametrize("fill", mazes.TO_A_GOAL, ids=named)
def test_on_a_small_grid_a_distance_is_not_taken_for_a_row_or_a_column(fill):
    stepper = FloodFill(["...", ".#.", "#.#", "..."], (1, 0), fill, interview_problem("maze"), goal=(0, 2))
    assert last_step(stepper).route == [(1, 0), (0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize("entry", ["row, col, far", "far, row, col", "col, row, far"])
def test_on_the_smallest_grids_the_text_says_which_numbers_of_an_entry_are_its_cell(entry):
    search = f"""def search(grid, start, goal):
    (row, col), far, seen = start, 0, {{start}}
    todo = deque([({entry})])
    while todo:
        {entry} = todo.popleft()
        if (row, col) == goal:
            return far
        far += 1
        for row, col in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
            if 0 <= row < len(grid) and 0 <= col < len(grid[0]) and grid[row][col] == "." and (row, col) not in seen:
                seen.add((row, col))
                todo.append(({entry}))
    return -1
"""
    for grid, route in (["..", ".."], [(0, 0), (1, 0)]), (["..#", ".##"], [(1, 0), (0, 0), (0, 1)]):
        assert last_step(FloodFill(grid, route[0], search, interview_problem("maze"), goal=route[-1])).route == route


def with_a_queue_of_paths(grid, start, goal):
    todo, seen = deque([[start]]), {start}
    while todo:
        path = todo.popleft()
        if path[-1] == goal:
            return len(path) - 1
        for near in mazes.open_sides(grid, *path[-1]):
            if near not in seen:
                seen.add(near)
                todo.append([*path, near])
    return -1


def from_the_goal(grid, start, goal):
    return mazes.with_lists(grid, goal, start)


def in_waves(grid, start, goal):
    dist, wave = {start: 0}, {start}
    while wave := {near for cell in wave for near in mazes.open_sides(grid, *cell) if near not in dist}:
        dist.update(dict.fromkeys(wave, max(dist.values()) + 1))
    return dist.get(goal, -1)


class Frontier:
    def __init__(self, cell):
        self.cells = [cell]

    def has(self, near):
        return any(cell == near for cell in self.cells)

    def take(self):
        first = self.cells[0]
        self.cells = self.cells[1:]
        return first


def with_a_list_that_is_sliced(grid, start, goal):
    frontier, explored = Frontier(start), set()
    while frontier.cells:
        cell = frontier.take()
        if cell == goal:
            return True
        explored.add(cell)
        for near in mazes.open_sides(grid, *cell):
            if near not in explored and not frontier.has(near):
                frontier.cells.append(near)
    return False


def inside_a_wall(grid, start, goal):
    wall = ["#"] * (len(grid[0]) + 2)
    framed = [wall, *(["#", *row, "#"] for row in grid), wall]
    return mazes.with_a_dict(framed, (start[0] + 1, start[1] + 1), (goal[0] + 1, goal[1] + 1))


def in_sweeps(grid, start, goal):
    dist = {start: 0}
    for _ in range(15):
        for cell, steps in list(dist.items()):
            for near in mazes.open_sides(grid, *cell):
                dist.setdefault(near, steps + 1)
    return dist.get(goal, -1)


@pytest.mark.parametrize(
    "fill", [with_a_queue_of_paths, from_the_goal, in_waves, with_a_list_that_is_sliced, inside_a_wall], ids=named
)
def test_the_path_is_found_however_the_cells_wait(fill):
    assert last_step(in_the_maze(fill)).route == ROUTE


def test_where_nothing_waits_no_path_is_guessed():
    assert last_step(in_the_maze(in_sweeps)).route == []


def test_a_wave_of_a_knights_moves_is_not_linked_by_steps():
    def fill(grid, start, goal):
        moves = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]
        floor = {(row, col) for row in range(len(grid)) for col in range(len(grid[0])) if grid[row][col] == "."}
        wave = {start}
        while wave := {(row + a, col + b) for row, col in wave for a, b in moves} & floor:
            floor -= wave
        return goal not in floor

    assert last_step(in_the_maze(fill, ["....."] * 5, (0, 1))).route == []


def breaks_one_wall(grid, start, goal):
    todo, seen = deque([(*start, 1)]), set()
    while todo:
        row, col, hammers = todo.popleft()
        if (row, col) == goal:
            return True
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            if 0 <= row + down < len(grid) and 0 <= col + right < len(grid[0]):
                state = row + down, col + right, hammers - (grid[row + down][col + right] == "#")
                if state[2] >= 0 and state not in seen:
                    seen.add(state)
                    todo.append(state)
    return False


def test_the_path_follows_the_entry_that_reached_the_goal_where_a_cell_has_several():
    route = last_step(in_the_maze(breaks_one_wall, [".###", "..##", "#.#."], (2, 3))).route
    assert route == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (2, 3)]


def test_where_a_wave_has_several_entries_for_a_cell_no_path_is_guessed():
    def fill(grid, start, goal):
        wave, seen = [(*start, 1)], set()
        while wave:
            following = []
            for row, col, hammers in wave:
                for r, c in (row, col + 1), (row + 1, col):
                    if r < len(grid) and c < len(grid[0]) and hammers >= (grid[r][c] == "#"):
                        following.append((r, c, hammers - (grid[r][c] == "#")))
                        seen.add((r, c))
            wave = following
        return goal in seen

    assert last_step(in_the_maze(fill, [".###", "..##", "#.#."], (2, 3))).route == []


def test_a_search_that_stops_at_its_first_neighbour_has_a_path():
    last = last_step(FloodFill(["SE", ".."], algorithm=mazes.stops_at_the_exit, problem=maze_with_letters()))
    assert last.route == [(0, 0), (0, 1)]


@pytest.mark.parametrize("cols", range(3, 12))
def test_a_direction_is_never_drawn_as_a_cell(cols):
    steps = in_the_maze(breaks_one_wall, ["." * cols] * 4, (3, cols - 1))
    assert not any(step.cell for step in steps if "for down" in step.line)


def test_a_path_that_is_returned_is_the_one_that_is_drawn():
    def fill(grid, start, goal):
        todo, done, came_from = deque([start]), set(), {}
        while todo:
            done.add(cell := todo.popleft())
            for near in mazes.open_sides(grid, *cell):
                if near not in done:
                    came_from[near] = cell  # A later parent replaces the first.
                    todo.append(near)
        return [start, came_from[goal], goal]

    assert last_step(in_the_maze(fill, ["..", ".."], (1, 1))).route == fill(["..", ".."], START, (1, 1))


def test_backtracking_visits_no_wall_and_has_its_path_if_it_stops_beside_the_goal():
    def fill(grid, start, goal):
        def go(row, col):
            if not (0 <= row < len(grid) and 0 <= col < len(grid[0])) or grid[row][col] == "#" or (row, col) in trail:
                return False
            trail.add((row, col))
            for near in (row + 1, col), (row, col + 1):
                if near == goal or go(*near):
                    return True
            trail.remove((row, col))
            return False

        trail = set()
        return go(*start)

    last = last_step(in_the_maze(fill, ["....", ".##.", ".#.."], (2, 3)))
    assert (last.opened, last.route) == (7, [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3)])


def test_a_helper_returns_to_a_loop_that_is_no_longer_at_its_start():
    returns = {
        step.sentence.rpartition("]")[2] for step in in_the_maze(with_a_queue_of_paths) if "beside if" in step.line
    }
    assert returns == {" to with_a_queue_of_paths."}


def with_a_stack_of_paths(grid, start, goal):
    todo, seen = [[start]], {start}
    while todo:
        path = todo.pop()
        row, col = path[-1]
        if (row, col) == goal:
            return len(path) - 1
        for near in mazes.open_sides(grid, row, col):
            if near not in seen:
                seen.add(near)
                longer = list(path)
                longer.append(near)
                todo.append(longer)
    return -1


def with_cells_and_their_paths(grid, start, goal):
    todo = [(start, [start])]
    for cell, path in todo:
        if cell == goal:
            return len(path) - 1
        for near in mazes.open_sides(grid, *cell):
            if near not in path:
                todo.append((near, [*path, near]))
    return -1


@pytest.mark.parametrize("fill", [with_a_queue_of_paths, with_a_stack_of_paths, with_cells_and_their_paths], ids=named)
@pytest.mark.parametrize(("grid", "goal"), [(["...."], (0, 3)), (mazes.MAZE, GOAL)])
def test_of_a_path_that_waits_only_the_last_cell_is_marked(fill, grid, goal):
    steps = list(in_the_maze(fill, grid, goal))
    assert not any(re.search(r"(to|from) (path|longer)\.", step.sentence) for step in steps)
    for before, step in pairwise(steps):
        if "todo.append" in step.line:
            assert str(step.cell) == step.variables["near"]
            assert step.sentence in (f"Adds {step.cell} to todo.", f"Adds a path to {step.cell} to todo.")
            assert step.waiting == before.waiting | {step.cell}
    assert (steps[-1].route[0], steps[-1].route[-1]) == (START, goal)


def test_a_write_to_a_dict_is_told_with_its_value_and_shows_at_once():
    step = next(step for step in in_the_maze(mazes.with_a_dict) if "dist[cell] + 1" in step.line)
    assert (step.sentence, step.numbers) == ("Sets (0, 1) to 1 in dist.", {(0, 0): "0", (0, 1): "1"})
    assert step.variables["dist"] == "{(0, 0): 0, (0, 1): 1}"


def test_reading_a_defaultdict_sets_nothing():
    assert not any("to inf" in step.sentence for step in in_the_maze(mazes.with_a_defaultdict))


def test_a_number_that_falls_shows_each_of_its_values():
    steps = in_the_maze(mazes.improves_with_a_stack, ["..."] * 3, (2, 2))
    told = [(step, re.match(r"Sets .* to (\d+) in best", step.sentence)) for step in steps]
    writes = [(step.cell, said[1], step.numbers[step.cell]) for step, said in told if said]
    assert all(written == shown for _, written, shown in writes)
    assert max(Counter(cell for cell, _, _ in writes).values()) > 1


def test_the_picture_has_the_numbers_and_the_path_and_the_floor_has_no_dots():
    fill = in_the_maze(mazes.with_lists)
    svg = picture(fill, fill.steps)
    texts = [text.text for text in svg.iterfind(".//{*}g[@transform]/{*}g[@transform]/{*}text")]
    assert texts == [each if each == "#" else str(int(each, 16)) for each in "".join(DISTANCES)]
    assert sum("route" in group.get("class", "") for group in svg.iter()) == arrows_in(svg) + 1 == len(ROUTE)
    assert "." not in picture(fill, 0).itertext()


@cache
def maze_with_letters():
    return Problem(mazes.looks_the_exit_up, ["S.#.", ".#..", "...E"], where=mazes.has_one_of_each)


@pytest.mark.parametrize("fill", [mazes.stops_at_the_exit, mazes.looks_the_exit_up, mazes.can_escape], ids=named)
def test_a_maze_may_hold_its_own_start_and_exit(fill):
    route = last_step(FloodFill(["#S.#", "E#.#", "...."], algorithm=fill, problem=maze_with_letters())).route
    assert route == [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]


def test_the_cheapest_path_follows_the_entries_that_were_taken_first():
    grid = [[1, 3, 1, 2], [1, 5, 1, 9], [4, 2, 1, 1]]
    last = last_step(FloodFill(problem=Problem(mazes.cheapest, grid)))
    assert last.route == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 3)]
    assert [last.numbers[cell] for cell in last.route] == ["1", "4", "5", "6", "7", "8"]


def test_a_search_from_many_cells_has_no_path_and_a_placeholder_is_no_visit():
    problem = Problem(distances, [[1, 0, 0], [0, 0, 1]], where=has_a_wall)
    assert last_step(FloodFill([[1, 0, 0, 0, 1]], problem=problem)).numbers == {
        (0, col): number for col, number in enumerate("01210")
    }
    steps = list(FloodFill([[0, 1, 1, 1, 0]], algorithm=mazes.nearest_zero, problem=problem))
    assert [after.cell for step, after in pairwise(steps) if after.opened > step.opened] == [(0, 1), (0, 3), (0, 2)]
    assert not any(step.route for step in steps)


def test_flags_are_not_numbers_and_nor_is_a_part_of_an_entry_that_does_not_grow():
    def fill(grid, start, goal):
        seen, todo = {start: 1}, deque([(7, *start)])
        while todo:
            _, row, col = todo.popleft()
            for near in mazes.open_sides(grid, row, col):
                if near not in seen:
                    seen[near] = 1
                    todo.append((7, *near))

    assert not any(step.numbers for step in in_the_maze(fill))


def test_a_wave_that_is_replaced_whole_waits():
    steps = FloodFill([[2, 1, 1], [1, 1, 0], [0, 1, 1]], problem=interview_problem("spread"))
    waves = [step.waiting for step in steps if "while wave" in step.line]
    assert waves == [{(0, 1), (1, 0)}, {(0, 2), (1, 1)}, {(2, 1)}, {(2, 2)}, set()]


@pytest.mark.parametrize("grid", [["1101", "1001", "0011"], ["11", "11"], ["0110"]])
def test_only_the_todo_of_a_fill_that_copies_the_grid_into_a_set_waits(grid):
    def fill(grid):
        land, count = set(), 0
        for r, c in product(range(len(grid)), range(len(grid[0]))):
            if grid[r][c]:
                land.add((r, c))
        while land:
            count += 1
            todo = [min(land)]
            while todo:
                r, c = todo.pop()
                if (r, c) in land:
                    land.remove((r, c))
                    todo += [(r + dr, c + dc) for dr, dc in FOUR]
        return count

    steps = list(FloodFill(grid, algorithm=fill, problem="islands"))
    assert not any(step.waiting or step.opened for step in steps if "land.add" in step.line)
    assert next(step for step in steps if "min(land)" in step.line).waiting == {(0, grid[0].index("1"))}
    assert all(str(step.cell) == "({r}, {c})".format(**step.variables) for step in steps if "in land" in step.line)
    assert "1" not in "".join(steps[-1].view)


def test_a_sunk_cell_shows_the_letter_of_its_island_and_no_digit():
    fill = FloodFill(["10" * 27], problem="islands")
    assert [step.sentence for step in fill if "Finds" in step.sentence][-1] == "Finds new land at (0, 52): island A2."
    texts = picture(fill, fill.steps).iterfind(".//{*}g[@transform]/{*}g[@transform]/{*}text")
    assert "".join(text.text for text in texts) == "ABCDEFGHIJKLMNOPQRSTUVWXYZA2"


def test_a_cell_off_the_board_is_drawn_in_a_margin_that_is_always_there():
    fill = FloodFill(["11", "11"], (0, 0), paint.bucket, "paint")
    steps = {step.cell: step.number for step in fill}
    pictures = {cell: picture(fill, steps[cell]) for cell in [(-1, 0), (1, 2), (0, 0)]}
    frames = {cell: svg.find(".//{*}rect[@class='off-the-board']") for cell, svg in pictures.items()}
    assert [(frames[cell].get("x"), frames[cell].get("y")) for cell in [(-1, 0), (1, 2)]] == [
        ("1", "-11"),
        ("49", "25"),
    ]
    assert frames[0, 0] is None
    assert len({svg.get("viewBox") for svg in pictures.values()}) == 1


def test_arrows_lead_only_to_the_cells_that_wait_and_to_the_one_in_turn():
    fill = FloodFill()
    step = list(fill)[452]
    assert step.variables["cell"] == "(4, 2)"  # Two steps from the start.
    assert arrows_in(picture(fill, 452)) == len(step.waiting) + 2
    assert arrows_in(picture(fill, 452, order=True)) == arrows_in(picture(fill, fill.steps)) == 0


@pytest.mark.parametrize(("algorithm", "first"), [("recursive", 1), (minesweeper.spins, None)])
def test_our_own_listings_start_at_line_1_and_a_students_keep_their_numbers(algorithm, first):
    number = int(re.search(r'"source":\[\{"number":(\d+)', FloodFill(algorithm=algorithm).to_html())[1])
    assert number == (first or algorithm.__code__.co_firstlineno)


def dig(state, y, x):
    if state["shown"][y][x]:
        return
    state["shown"][y][x] = True
    if state["counts"][y][x] == 0:
        for p in range(max(y - 1, 0), min(y + 2, len(state["counts"]))):
            for q in range(max(x - 1, 0), min(x + 2, len(state["counts"][0]))):
                dig(state, p, q)


def on_a_dict(fill, board, start):
    counts = [[board.count(r, c) for c in range(board.cols)] for r in range(board.rows)]
    state = {"counts": counts, "shown": [[False] * board.cols for _ in counts]}
    fill(state, *start)
    for r, c in product(range(board.rows), range(board.cols)):
        if state["shown"][r][c]:
            board.reveal(r, c)


class Canvas:
    def __init__(self, pixels):
        self.pixels = pixels

    def pour(self, y, x, ink):
        old, todo = self.pixels[y][x], [(y, x)]
        while todo:
            y, x = todo.pop()
            if 0 <= y < len(self.pixels) and 0 <= x < len(self.pixels[0]) and self.pixels[y][x] == old != ink:
                self.pixels[y][x] = ink
                todo += [(y + dy, x + dx) for dy, dx in FOUR]


def on_letters(canvas, grid, row, col, color):
    picture = canvas([[chr(97 + value) for value in line] for line in grid])
    picture.pour(row, col, chr(97 + color))
    return [[ord(letter) - 97 for letter in line] for line in picture.pixels]


@pytest.mark.parametrize(
    ("problem", "fill", "adapter", "line"),
    [("minesweeper", dig, on_a_dict, "= True"), ("paint", Canvas, on_letters, "= ink")],
)
def test_with_an_adapter_each_cell_changes_on_the_students_line(problem, fill, adapter, line):
    steps = list(FloodFill(algorithm=fill, problem=problem, call=adapter))
    changes = [(after.opened - step.opened, after) for step, after in pairwise(steps) if after.view != step.view]
    assert all(count == 1 and step.line.endswith(line) for count, step in changes)
    assert all(str(step.cell) == "({y}, {x})".format(**step.variables) for _, step in changes)
    assert steps[-1].view == last_step(FloodFill(problem=problem)).view
    assert not any("Asks about" in step.sentence for step in steps)
