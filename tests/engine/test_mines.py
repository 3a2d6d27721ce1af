from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from minesweeper_widget import Game

# People share boards by seed. If one of these fails, mend the code: the boards may never change.
PINNED = [
    (
        {"seed": 0, "start": (0, 0)},
        "..**..... ..*.*.... ..*...... ......... ......... ...*....* .....*..* ......*.. .........",
    ),
    (
        {"seed": 7, "start": (4, 4)},
        "......*.. ......... .....**.. ......... .*....... .*.....*. .*....... ....*.... ..*....*.",
    ),
    (
        {"seed": 7, "start": (4, 4), "first_click": "safe", "mines": 30},
        "...**.*.. .***..... ..**.**.. ....***.* **.*..... .*...*.*. **....... *.*.*.*.* ..*....**",
    ),
    ({"seed": 2**64 - 1, "start": (1, 9), "rows": 3, "cols": 12, "mines": 9}, "..*.*..*...* ...........* *..*.*.*...."),
]


@pytest.mark.parametrize(("options", "rows"), PINNED)
def test_a_seed_gives_its_pinned_board(options, rows):
    assert Game(**options).export("map").split() == rows.split()


def test_the_chain_of_seeds_is_pinned():
    assert Game(seed=7).new_game().seed == 11811690271803249212


def test_every_layout_is_equally_likely():
    boards = Counter(Game(rows=3, cols=4, mines=2, seed=seed, start=(0, 0)).export("map") for seed in range(4200))
    assert len(boards) == 28  # Two of the eight cells outside the opening.
    assert chisquare(list(boards.values())).pvalue > 0.01


@given(st.integers(1, 6), st.integers(1, 6), st.sampled_from(["opening", "safe"]), st.data())
def test_the_first_reveal_is_safe_and_opens_where_there_is_room(rows, cols, first_click, data):
    mines, seed = data.draw(st.integers(0, rows * cols - 1)), data.draw(st.integers(0, 99))
    row, col = data.draw(st.integers(0, rows - 1)), data.draw(st.integers(0, cols - 1))
    game = Game(rows=rows, cols=cols, mines=mines, seed=seed, first_click=first_click, start=(row, col))
    assert game.status != "lost"
    assert game.mine_map().count("*") == mines
    block = sum(abs(r - row) <= 1 and abs(c - col) <= 1 for r in range(rows) for c in range(cols))
    if first_click == "opening" and mines <= rows * cols - block:
        assert game.view()[row][col] == "."


def test_a_safe_first_click_may_land_on_a_number():
    assert {Game(seed=seed, first_click="safe", start=(4, 4)).view()[4][4] for seed in range(30)} > {".", "1"}


def test_a_game_without_a_seed_draws_one_and_keeps_it():
    game = Game(start=(2, 2))
    assert Game(seed=game.seed, start=(2, 2)).mine_map() == game.mine_map()
    assert Game().seed != game.seed
