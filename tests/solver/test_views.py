import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError, solver
from tests.solver.positions import small_positions

ASKS = [solver.probabilities, solver.hint, solver.best_move]


@given(
    small_positions(),
    st.sampled_from("#HXhx"),
    st.sampled_from(".0"),
    st.sampled_from(["", " ", "  ", "\t"]),
    st.sampled_from(["\n", "\r\n", " \n    ", None]),
    st.booleans(),
)
def test_a_typed_position_reads_as_the_view_does(position, covered, empty, gap, line_end, header):
    view, mines = position
    lines = [gap.join(line.replace("#", covered).replace(".", empty)) for line in view]
    if header:
        lines.insert(0, f"{len(view[0])}x{len(view)}x{mines}")
    typed = lines if line_end is None else line_end + line_end.join(lines) + line_end
    assert np.array_equal(solver.probabilities(typed, None if header else mines), solver.probabilities(view, mines))


@pytest.mark.parametrize(
    "form",
    [
        Game.array,
        lambda game: game.array().tolist(),
        lambda game: list(game.array()),
        lambda game: game.array().astype(float),
        lambda game: np.asfortranarray(game.array()),
        lambda game: np.array(game.view()),
        lambda game: np.array([list(line) for line in game.view()]),
        lambda game: " ".join(game.view()),
        str,
    ],
)
@pytest.mark.parametrize("ask", ASKS)
def test_every_form_of_a_view_gets_the_same_answer(ask, form):
    game = Game(rows=6, cols=9, mines=12, seed=2, start=(2, 2))
    game.flag(*game.hint().cell)
    assert np.array_equal(ask(form(game), 12), ask(game.view(), 12))


def test_the_mines_in_the_array_of_a_finished_game_are_certain():
    assert solver.probabilities(np.array([[-3, 1, -2]]), 1).tolist() == [[1, 0, 0]]


def test_a_row_that_looks_like_a_first_line_stays_a_row():
    assert solver.probabilities("1x2x1", 2).tolist() == [[0, 1, 0, 1, 0]]
    assert solver.probabilities("5x1x2\n1x2x1").tolist() == [[0, 1, 0, 1, 0]]


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize(
    ("view", "mines", "error", "message"),
    [
        ("2x3x1\nHHH\nH1H", None, MinesweeperError, "says 2 wide and 3 high, but the view is 3 wide and 2 high"),
        ("3x2x1\nHHH\nH1H", 2, MinesweeperError, "mine count of 1, but mines is 2"),
        ("HHH\nH1H", None, TypeError, "mines is missing"),
        ("H H H\nH 1", 1, MinesweeperError, "ragged: row 1 is 2 long"),
        ("H H\nH é", 1, MinesweeperError, r"unknown character 'é' at \(1, 1\)"),
        ([[-1, 1], [-1]], 1, MinesweeperError, "ragged: row 1 is 1 long"),
        ([[-1, 10]], 1, MinesweeperError, r"unknown number 10 at \(0, 1\)"),
        (np.array([[-1, 0.5]]), 1, MinesweeperError, "unknown number 0.5"),
        (np.array([[np.nan, 1]]), 1, MinesweeperError, "unknown number nan"),
        (np.zeros((0, 0), int), 0, MinesweeperError, "rows must be from 1"),
        (np.array([[True, False]]), 1, TypeError, "array of numbers"),
        (np.array([-1, 1]), 1, TypeError, "array of numbers"),
        (["1#1#", "####"], 7, MinesweeperError, "no layout"),
    ],
)
def test_a_bad_view_is_refused_with_the_cause(ask, view, mines, error, message):
    with pytest.raises(error, match=message):
        ask(view, mines)
