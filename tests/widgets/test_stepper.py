import pytest

from minesweeper_widget import FloodFill, Game, Minesweeper, MinesweeperError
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
        ({"algorithm": "bfs"}, MinesweeperError, "'queue', 'stack', 'recursive', 'scanline'"),
        ({"board": print}, TypeError, "algorithm=my_fill"),
        ({"algorithm": []}, MinesweeperError, "from 1 to 6"),
        ({"algorithm": None}, TypeError, "a name or a function"),
        ({"algoritm": "queue"}, TypeError, "did you mean 'algorithm'"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        FloodFill(**options)


def test_an_edit_keeps_the_step_as_far_as_the_new_run_goes(open_page):
    page = open_page(FloodFill(SMALL, start=(2, 1)))
    page.gesture("mine", cell=[0, 1], step=20)
    assert (page.widget.step, at_the_end(page.widget)[0]) == (20, "..1#")
    page.gesture("start", cell=[0, 3], step=20)
    assert page.state["step"] == page.widget.steps < 20
    assert "safe cell" in page.gesture("mine", cell=[0, 3])["error"]


def test_a_step_from_the_page_is_brought_into_range():
    fill = FloodFill()
    fill.set_state({"step": 10**6})
    assert fill.step == fill.steps


def test_a_replay_cannot_be_edited(open_page):
    page = open_page(Minesweeper(seed=1, start=(4, 4)).replay_flood())
    assert page.gesture("start", cell=[4, 5])["error"] == "A replay cannot be edited."
