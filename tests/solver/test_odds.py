import ms_toollib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError, solver
from tests.games import cells_with
from tests.solver.positions import all_layouts, brute_force, for_toollib, small_positions, too_tangled, views_of_a_game


@settings(max_examples=300)
@given(small_positions())
def test_probabilities_agree_with_brute_force(position):
    assert np.array_equal(solver.probabilities(*position), brute_force(*position))


@settings(max_examples=300)
@given(st.lists(st.text("####.1123", min_size=3, max_size=3), min_size=1, max_size=4), st.integers(0, 2))
@pytest.mark.parametrize("ask", [solver.probabilities, solver.hint])
def test_every_view_that_fits_no_layout_is_refused(ask, view, mines):
    if all_layouts(view, mines):
        assert solver.probabilities(view, mines).sum() == pytest.approx(mines)
    else:
        with pytest.raises(MinesweeperError, match="no layout"):
            ask(view, mines)


@pytest.mark.parametrize("seed", range(4))
def test_probabilities_agree_with_ms_toollib(seed):
    for view in views_of_a_game(seed)[::5]:
        covered = tuple(np.transpose(cells_with(view, "#")))
        theirs = np.array(ms_toollib.cal_probability_onboard(for_toollib(view), 99)[0])
        assert solver.probabilities(view, 99)[covered] == pytest.approx(theirs[covered], abs=1e-9)


def test_the_mines_that_the_end_shows_are_certain():
    assert solver.probabilities(["!2*", "x2#"], 2).tolist() == [[1, 0, 1], [0, 0, 0]]


def test_huge_counts_do_not_overflow():
    game = Game(rows=1000, cols=1000, mines=200_000, seed=1, start=(500, 500))
    assert solver.probabilities(game.view(), game.mines).sum() == pytest.approx(200_000)
    row, col = game.hint().cell
    assert game.reveal(row, col) > 0


def test_past_the_limit_probabilities_refuses_and_hint_estimates():
    with pytest.raises(MinesweeperError, match="limit of 2,000,000 steps"):
        solver.probabilities(*too_tangled())
    hint = solver.hint(*too_tangled())
    assert "estimated" in hint.reason
    assert 0 < hint.probability < 0.5


@pytest.mark.parametrize("ask", [solver.probabilities, solver.hint])
@pytest.mark.parametrize(
    ("view", "mines", "error", "message"),
    [
        (["##", "#"], 1, MinesweeperError, "ragged: row 1 is 1 long"),
        (["#9"], 1, MinesweeperError, r"unknown character '9' at \(0, 1\)"),
        ([], 0, MinesweeperError, "rows must be from 1"),
        (["##"], -1, MinesweeperError, "from 0 to 1, not -1"),
        (["#3#"], 2, MinesweeperError, r"the 3 at \(0, 1\) cannot get its count"),
        (["#1#", "###"], 3, MinesweeperError, "cannot hold exactly 3 mines"),
        (["##"], 1.0, TypeError, "whole number"),
        (Game(), 10, TypeError, "list of strings"),
    ],
)
def test_a_bad_view_is_refused_with_the_cause(ask, view, mines, error, message):
    with pytest.raises(error, match=message):
        ask(view, mines)
