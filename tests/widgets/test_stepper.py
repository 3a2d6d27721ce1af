import gc
import inspect
from xml.etree import ElementTree

import numpy as np
import pytest

from minesweeper_widget import FloodFill, Game, Minesweeper, MinesweeperError, Problem
from minesweeper_widget.floodfill.packing import MOST_UNPACKED
from minesweeper_widget.floodfill.trace.recording import Recording
from minesweeper_widget.render.style import ORDER
from tests.games import SMALL, play, state


def at_the_end(fill):
    fill.step = fill.steps
    return fill.view()


def test_step_runs_from_nothing_open_to_the_whole_flood():
    fill = FloodFill(SMALL, start=(2, 1), algorithm=["Scanline", "stack"])
    assert (repr(fill), fill.view()) == ("<FloodFill scanline, stack from (2, 1)>", ["####"] * 4)
    assert at_the_end(fill) == ["####", "112#", "..11", "...."]
    assert [step.number for step in fill] == list(range(fill.steps + 1))
    for bad, error in (-1, MinesweeperError), (fill.steps + 1, MinesweeperError), (1.0, TypeError):
        with pytest.raises(error):
            fill.step = bad
    assert fill.step == fill.steps


def test_a_game_is_taken_covered_and_left_alone():
    game = play(Game.from_map(SMALL), [("reveal", 0, 0), ("flag", 3, 3)])
    before = state(game)
    assert at_the_end(FloodFill(game)) == ["####", "112#", "..11", "...."]
    assert state(game) == before


def test_mines_are_laid_on_a_copy_as_a_reveal_of_the_start_would():
    game = play(Game(seed=1), [("flag", 4, 4)])
    assert at_the_end(FloodFill(game, start=(4, 4))) == Game(seed=1, start=(4, 4)).view()
    assert (game.mines_laid, game.flags) == (False, 1)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"board": Game(rows=1000, cols=1000)}, MinesweeperError, "limit is 2,500 cells"),
        ({"board": SMALL, "start": (0, 1)}, MinesweeperError, "safe cell"),
        ({"start": (8, 0)}, MinesweeperError, "off the board"),
        ({"algorithm": "dijkstra"}, MinesweeperError, "'queue', 'stack', 'recursive', 'scanline'"),
        ({"board": print}, TypeError, "algorithm=my_fill"),
        ({"algorithm": []}, MinesweeperError, "from 1 to 6"),
        ({"algorithm": None}, TypeError, "a name or a function"),
        ({"algoritm": "queue"}, TypeError, "did you mean 'algorithm'"),
        ({"step": 10**6}, MinesweeperError, "step"),
        ({"problem": "maze"}, MinesweeperError, "'paint', 'islands'"),
        ({"board": [[0, 1], [0]], "problem": "paint"}, MinesweeperError, "ragged"),
        ({"board": ["0"], "grid": ["0"], "problem": "paint"}, TypeError, "only one"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        FloodFill(**options)


def test_after_an_edit_the_run_starts_anew_unless_it_was_at_its_end(open_page):
    page = open_page(FloodFill(SMALL, start=(2, 1), step=20))
    page.gesture("mine", cell=[0, 1])
    assert (page.widget.step, at_the_end(page.widget)[0]) == (0, "..1#")
    page.gesture("start", cell=[0, 3])
    assert page.state["step"] == page.widget.steps < 20
    assert "safe cell" in page.gesture("mine", cell=[0, 3])["error"]


def test_edits_move_the_goal_and_respect_where(open_page):
    def far_apart(grid, start, goal):
        return abs(start[0] - goal[0]) + abs(start[1] - goal[1])

    problem = Problem(far_apart, ["..#", "..."], where=lambda grid, start, _: grid[start[0]][start[1]] == ".")
    page = open_page(FloodFill(start=(0, 0), goal=(0, 1), problem=problem))
    assert "does not allow" in page.gesture("start", cell=[0, 2])["error"]
    assert not page.gesture("goal", cell=[1, 2])["error"]
    assert list(page.widget)[-1].sentence == "Returns 3. Done."


def test_a_step_from_the_page_is_brought_into_range():
    fill = FloodFill()
    fill.set_state({"step": 10**6})
    assert fill.step == fill.steps


def test_a_replay_cannot_be_edited(open_page):
    page = open_page(Minesweeper(seed=1, start=(4, 4)).replay_flood())
    assert page.gesture("start", cell=[4, 5])["error"] == "A replay cannot be edited."


def only_the_start(board, start):
    board.reveal(start)


def marked(svg, mark):
    """The cells that have this mark in a picture."""
    groups = (group for group in ElementTree.fromstring(svg).findall(".//{*}g") if mark in group.get("class", ""))
    places = (group.get("transform").removeprefix("translate(").removesuffix(")").split() for group in groups)
    return {(int(y) // 24, int(x) // 24) for x, y in places}


def test_beside_a_broken_fill_the_slider_goes_on_and_the_view_stays_the_first_ones():
    fill, alone = FloodFill(SMALL, (2, 1), [only_the_start, "queue"]), FloodFill(SMALL, (2, 1), only_the_start)
    assert fill.steps > alone.steps + 100
    assert at_the_end(fill) == at_the_end(alone)
    for step in fill:
        fill.step = step.number
        assert fill.view() == step.view


@pytest.mark.parametrize("grid", [[[1, 1, 0], [0, 1, 0]], ["110", "010"], np.array([[1, 1, 0], [0, 1, 0]])])
def test_paint_and_islands_take_a_grid(grid):
    assert at_the_end(FloodFill(grid, (0, 0), "recursive", problem="paint", color=7)) == ["770", "070"]
    assert at_the_end(FloodFill(grid=grid, problem="islands")) == ["AA0", "0A0"]


def test_edit_mode_paints_a_cell_or_turns_it_into_land(open_page):
    page = open_page(FloodFill(["00"], problem="paint", color=3))
    page.gesture("paint", cell=[0, 1], color=5)
    assert at_the_end(page.widget) == ["35"]
    assert "from 0 to 9" in page.gesture("paint", cell=[0, 1], color=10)["error"]
    page = open_page(FloodFill(["100"], problem="islands"))
    page.gesture("land", cell=[0, 2])
    assert (repr(page.widget), at_the_end(page.widget)) == ("<FloodFill queue>", ["A0B"])


def test_a_views_move_is_passed_on_to_the_other_views(open_page):
    page = open_page(FloodFill())
    page.widget.set_state({"step": 7, "_move": {"view": "one", "step": 7, "serial": 1}})
    assert page.state["_position"] == {"view": "one", "step": 7, "serial": 1}
    page.widget.set_state({"_move": {"view": "other", "step": 10**6, "serial": 1}})
    assert page.state["_position"]["step"] == page.widget.step == page.widget.steps


def test_the_picture_has_the_steps_marks_and_order_colours():
    fill = FloodFill(step=452)
    step, svg = list(fill)[452], fill.to_svg()
    assert (marked(svg, "start"), marked(svg, "current")) == ({(2, 2)}, {step.cell})
    assert (marked(svg, "waiting"), marked(svg, "seen")) == (step.waiting, set())  # The rest are open.
    assert (ORDER[0] in svg, ORDER[-1] in svg, ORDER[0] in fill.to_svg(order=False)) == (True, False, False)


def test_a_finished_queue_and_stack_look_different():
    pictures = []
    for fill in FloodFill(algorithm="queue"), FloodFill(algorithm="stack"):
        at_the_end(fill)
        pictures.append({path.get("fill"): path.get("d") for path in ElementTree.fromstring(fill.to_svg()).iter()})
    assert all(pictures[0][color] != pictures[1][color] for color in ORDER)


def test_the_picture_to_fall_back_on_shows_the_mines_and_the_start():
    svg = FloodFill(SMALL, (2, 1))._repr_mimebundle_()[0]["image/svg+xml"]
    assert (marked(svg, "start"), svg.count("<circle")) == ({(2, 1)}, 2)


def test_a_name_stays_text_in_the_picture():
    def fill(board, start):
        pass

    fill.__name__ = "<b>\0é"
    svg = FloodFill(algorithm=[fill, "queue"]).to_svg()
    assert svg.isascii()
    assert "<b> é" in ElementTree.fromstring(svg).itertext()


def test_only_the_last_few_steppers_keep_their_recordings_as_objects():
    def recordings():
        gc.collect()
        return sum(type(each) is Recording for each in gc.get_objects())

    before = recordings()
    for _ in range(20):
        FloodFill(SMALL)
    assert recordings() <= before + MOST_UNPACKED


def test_a_stepper_that_was_packed_away_works_as_before(open_page):
    page = open_page(FloodFill(algorithm=["queue", "recursive"], step=300))
    fill = page.widget
    before = fill.get_state(), fill.to_svg(), list(fill)
    for _ in range(MOST_UNPACKED):
        FloodFill(SMALL)
    assert (fill.get_state(), fill.to_svg(), list(fill)) == before
    page.post({"type": "start", "cell": [0, 0]})
    assert page.state["_lesson"] == FloodFill(start=(0, 0), algorithm=["queue", "recursive"]).get_state()["_lesson"]


def test_the_help_is_short():
    assert len(str(inspect.signature(FloodFill))) < 330
