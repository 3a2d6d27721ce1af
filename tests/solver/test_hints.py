import pytest
from hypothesis import given, settings

from minesweeper_widget import Game, MinesweeperError, solver
from tests.games import SMALL, cells_with, play
from tests.solver.positions import brute_force, small_positions, views_of_a_game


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
    for view in views_of_a_game(seed)[::4]:
        hint = solver.hint(view, 99)
        if hint.probability == 0 and "mine count" not in hint.reason:
            assert proves(view, hint)


def proves(view, hint):
    """Whether no way to meet the marked numbers puts a mine on the hinted cell."""
    covered, layouts, decided = cells_with(view, "#"), [{hint.cell}], {hint.cell}
    for row, col in hint.numbers:
        around = {(r, c) for r, c in covered if abs(r - row) <= 1 >= abs(c - col)}
        for cell in around - decided:
            layouts += [layout | {cell} for layout in layouts]
        decided |= around
        layouts = [layout for layout in layouts if len(layout & around) == ".12345678".index(view[row][col])]
    return not layouts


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
