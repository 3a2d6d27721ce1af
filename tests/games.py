"""Hypothesis strategies for games and moves, and a way to compare two games."""

from hypothesis import strategies as st

from minesweeper_widget import Game

SMALL = ".*..\n...*\n....\n...."


@st.composite
def maps(draw, max_side=7):
    """A map with at least one safe cell, mostly sparse enough to flood."""
    rows, cols = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    most = draw(st.sampled_from([rows * cols // 5, rows * cols - 1]))
    mines = draw(st.sets(st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)), max_size=most))
    return ["".join("*" if (row, col) in mines else "." for col in range(cols)) for row in range(rows)]


@st.composite
def maps_with_a_start(draw, max_side=7):
    rows = draw(maps(max_side))
    return rows, draw(st.sampled_from(cells_with(rows, ".")))


@st.composite
def new_games(draw):
    rules = {"flood_clears_flags": draw(st.booleans()), "question_marks": draw(st.booleans())}
    if draw(st.booleans()):
        return Game.from_map(draw(maps()), **rules)
    rows, cols = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    return Game(
        rows=rows,
        cols=cols,
        mines=draw(st.integers(0, rows * cols // 3)),
        seed=draw(st.integers(0, 2**64 - 1)),
        first_click=draw(st.sampled_from(["opening", "safe"])),
        **rules,
    )


def moves(game):
    kinds = st.sampled_from(["reveal", "flag", "flag", "chord"])
    return st.lists(st.tuples(kinds, st.integers(0, game.rows - 1), st.integers(0, game.cols - 1)), max_size=25)


def play(game, moves):
    for kind, row, col in moves:
        getattr(game, kind)(row, col)
    return game


def steps(game):
    """Moves mixed with all else that changes a game, each as the name of a method and its keywords."""
    cells = st.fixed_dictionaries({"row": st.integers(0, game.rows - 1), "col": st.integers(0, game.cols - 1)})
    move = st.tuples(st.sampled_from(["reveal", "flag", "flag", "chord"]), cells)
    rules = st.fixed_dictionaries({"flood_clears_flags": st.booleans(), "question_marks": st.booleans()})
    other = st.tuples(st.sampled_from(["undo", "undo", "redo", "pause", "restart"]), st.just({}))
    return st.lists(st.one_of(move, move.map(tuple), other, st.tuples(st.just("set_rules"), rules)), max_size=30)


def take(game, steps):
    for method, keywords in steps:
        getattr(game, method)(**keywords)
    return game


def cells_with(view, labels):
    return [(row, col) for row, line in enumerate(view) for col, label in enumerate(line) if label in labels]


def safe_cells(game):
    return cells_with(game.mine_map().split(), ".12345678")


def state(game):
    """All that a game holds, but for its time and history."""
    return game.view(), game.mine_map(), game.status, game.mines_left, game.rules, game.seed, game.assisted
