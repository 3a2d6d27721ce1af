"""Positions to test the solver on, and two other ways to its answers: brute force and ms-toollib."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from minesweeper_widget import Game, solver
from tests.games import cells_with, maps


@st.composite
def small_positions(draw):
    """A view and its mine count. Any safe cells may be open, even in ways that no flood leaves them."""
    rows = Game.from_map(draw(maps(max_side=4))).mine_map().split()
    covers = st.sampled_from(["#", "#", "F", None, None])
    view = ["".join(draw(covers) or label.replace("*", "?") for label in line) for line in rows]
    return view, "".join(rows).count("*")


def all_layouts(view, mines):
    numbers = {(row, col): ".12345678".index(view[row][col]) for row, col in cells_with(view, ".12345678")}
    return [
        layout
        for layout in combinations(cells_with(view, "#F?"), mines)
        if all(sum(abs(r - row) <= 1 >= abs(c - col) for r, c in layout) == n for (row, col), n in numbers.items())
    ]


def brute_force(view, mines):
    layouts, mined = all_layouts(view, mines), np.zeros((len(view), len(view[0])))
    for layout in layouts:
        for cell in layout:
            mined[cell] += 1
    return mined / len(layouts)


def views_of_a_game(seed, **size):
    """Every position that the solver passes through in one game, which is Advanced unless a size is given."""
    game, views = Game("advanced", seed=seed, **size), []
    game.watch(lambda: game.status == "playing" and views.append(game.view()))
    solver.autoplay(game)
    return list(map(list, dict.fromkeys(map(tuple, views))))


def for_toollib(rows):
    """A view or a mine map in the numbers that ms-toollib uses."""
    return [[int({"#": 10, "*": -1, ".": 0}.get(label, label)) for label in line] for line in rows]


def too_tangled():
    """A lattice of numbers, each joined to eight others, with its mine count."""
    rows = Game(rows=41, cols=41, mines=600, seed=1, start=(0, 0)).mine_map().split()
    return [
        "".join(label if row % 2 and col % 2 and label in "2345" else "#" for col, label in enumerate(line))
        for row, line in enumerate(rows)
    ], 600
