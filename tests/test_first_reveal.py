"""What the rules promise of the first reveal, at their edges."""

import pytest

from minesweeper_widget import Game


@pytest.mark.parametrize("seed", range(5))
def test_it_floods_where_the_mines_leave_just_enough_room(seed):
    game = Game(rows=4, cols=4, mines=16 - 9, seed=seed, start=(1, 1))
    assert (game.view()[1][1], game.status) == (".", "won")


@pytest.mark.parametrize(
    ("rules", "cell"),
    [({}, (3, 3)), ({"first_click": "safe"}, (0, 0)), ({"first_click": "safe", "no_guess": True}, (3, 3))],
)
def test_the_hint_leaves_the_corner_where_a_flood_is_certain(rules, cell):
    assert Game(**rules).hint().cell == cell
