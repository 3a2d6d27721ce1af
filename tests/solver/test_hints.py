import re

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.optimize import LinearConstraint, milp

from minesweeper_widget import Game, MinesweeperError, solver
from minesweeper_widget.solver.regions import Work
from tests.games import SMALL, cells_with, play
from tests.solver.positions import brute_force, small_positions, too_tangled, views_of_a_game


@settings(max_examples=500)
@given(small_positions())
def test_a_hint_is_the_safest_cell_and_says_whether_it_guesses(position):
    view, _ = position
    chances = brute_force(*position)
    lowest = min((chances[cell] for cell in cells_with(view, "#F?")), default=1)
    if lowest == 1:
        with pytest.raises(MinesweeperError, match="nothing left"):
            solver.hint(*position)
        return
    hint = solver.hint(*position)
    assert hint.cell in cells_with(view, "#F?")
    assert hint.probability == chances[hint.cell] == lowest
    assert ("guess" in hint.reason) == (lowest > 0)
    assert set(hint.numbers) <= set(cells_with(view, ".12345678"))


@pytest.mark.parametrize("seed", range(3))
def test_the_numbers_that_a_hint_marks_prove_it_by_themselves(seed):
    for view in views_of_a_game(seed)[::12]:
        check_the_proof(view, 99)


def test_so_do_the_numbers_of_a_proof_by_the_mine_count():
    by_count = []
    for seed in range(60):  # Small, crowded boards often end on a count.
        for view in views_of_a_game(seed, rows=5, cols=7, mines=8):
            if "mine count" in (reason := solver.hint(view, 8).reason):
                check_the_proof(view, 8)
                by_count.append(reason)
    assert sum("already place" in reason for reason in by_count) >= 10
    assert sum("all layouts" in reason for reason in by_count) >= 3


@settings(max_examples=150)
@given(small_positions())
def test_so_do_the_numbers_in_any_position(position):
    if (brute_force(*position) == 0).sum() > len(cells_with(position[0], ".12345678")):
        check_the_proof(*position)


def check_the_proof(view, mines):
    hint = solver.hint(view, mines)
    if hint.probability == 0:
        count = mines if "mine count" in hint.reason else None
        assert not can_be(view, hint.numbers, count, hint.cell, mined=True)
        assert not any(can_be(view, hint.numbers, count, mine, mined=False) for mine in hint.mines[:2])
    named = {(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", hint.reason)}
    assert named == set(hint.sentence.cells) <= {hint.cell, *hint.numbers, *hint.mines}


def can_be(view, numbers, mines, cell, mined):
    """Whether any layout fits these numbers, the mine count if one is given, and the cell. SciPy decides."""
    covered = cells_with(view, "#F?")
    sums = [([each == cell for each in covered], int(mined))]
    if mines is not None:
        sums.append(([True] * len(covered), mines))
    for row, col in numbers:
        sums.append(([abs(r - row) <= 1 >= abs(c - col) for r, c in covered], ".12345678".index(view[row][col])))
    cells, totals = zip(*sums, strict=True)
    constraints = LinearConstraint(np.array(cells, float), totals, totals)
    return milp(np.zeros(len(covered)), constraints=constraints, integrality=1, bounds=(0, 1)).success


def test_a_hint_can_count_its_cells_from_one():
    hint = solver.hint(["1#1F"], 1)
    assert hint.sentence.text() == hint.reason
    assert hint.sentence.text(first=1) == (
        "(1, 4) is safe: the 1 at (1, 3) already has its mine at (1, 2), proved by the 1 at (1, 1). "
        "The flag on it is wrong."
    )
    assert hint == solver.Hint((0, 3), 0.0, hint.reason, ((0, 2), (0, 0)))


def test_a_proof_from_one_number_does_not_wait_for_the_counting(monkeypatch):
    view, mines = too_tangled()
    view += ["#" * 41, "#" * 41, "." + "#" * 40]
    spent, spend = [], Work.spend
    monkeypatch.setattr(Work, "spend", lambda work, steps: (spend(work, steps), spent.append(steps)))
    assert "the 0 at (43, 0) touches no mine" in solver.hint(view, mines).reason
    assert sum(spent) <= 20_000


@pytest.mark.parametrize(
    ("view", "mines", "reason"),
    [
        (["1#1#"], 1, "(0, 3) is safe: the 1 at (0, 2) already has its mine at (0, 1), proved by the 1 at (0, 0)."),
        (["1#1F"], 1, "proved by the 1 at (0, 0). The flag on it is wrong."),
        (
            ["11#", "###"],
            1,
            "(0, 2) is safe: the 1 at (0, 0) must have 1 mine in the cells that it shares with the 1 at (0, 1), "
            "which needs no more than that.",
        ),
        (["1##"], 1, "(0, 2) is safe: the mine count is 1, and the numbers already place that many."),
        (["#1##"], 1, "(0, 3) is safe: the mine count is 1, and the 1 at (0, 1) must have that many elsewhere."),
        (["##"], 0, "(0, 0) is safe: the mine count is 0."),
        (["#1#1#1#"], 2, "No cell is sure, so this is a guess: (0, 0) has the lowest chance of a mine, 50%."),
        (["#1#1#"], 2, "(0, 2) is safe: it is clear in all layouts that fit the mine count of 2, the 1 at (0, 1) and"),
    ],
)
def test_the_simplest_reason_is_given(view, mines, reason):
    assert reason in solver.hint(view, mines).reason


def test_before_the_mines_are_laid_any_cell_is_safe():
    game = Game(rows=1, cols=2, mines=1)
    hint = game.hint()
    assert (hint.probability, game.assisted, game.mines_laid) == (0, True, False)
    assert "any cell is safe" in hint.reason
    assert not game.probabilities().any()
    assert game.reveal(*hint.cell) == 1


def test_on_a_map_the_first_reveal_is_a_guess():
    assert Game.from_map(SMALL).hint().probability == 2 / 16


@pytest.mark.parametrize("ask", [Game.hint, Game.probabilities])
def test_a_game_that_is_over_gets_no_help_and_no_mark(ask):
    game = play(Game.from_map(SMALL), [("reveal", 0, 1)])
    with pytest.raises(MinesweeperError, match="the game is lost"):
        ask(game)
    assert not game.assisted
