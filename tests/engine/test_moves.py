import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game
from tests.games import SMALL, cells_with, maps, moves, play, safe_cells

CASES = json.loads(Path(__file__).with_name("games.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_example(case):
    game = play(Game.from_map(case["map"], **case.get("rules", {})), case["moves"])
    assert (game.view(), game.status, game.mines_left) == (case["view"], case["status"], case["mines_left"])


class Reference:
    """The rules once more, as plainly as they can be put, with sets and recursion."""

    def __init__(self, rows, clears_flags):
        self.cells, self.mines = set(cells_with(rows, ".*")), set(cells_with(rows, "*"))
        self.open, self.flags, self.clears_flags = set(), set(), clears_flags

    def around(self, cell):
        return {other for other in self.cells if max(abs(other[0] - cell[0]), abs(other[1] - cell[1])) == 1}

    def count(self, cell):
        return len(self.around(cell) & self.mines)

    def over(self):
        return self.open & self.mines or self.open == self.cells - self.mines

    def reveal(self, cell, flooding=False):
        if cell in self.open or (cell in self.flags and not (flooding and self.clears_flags)):
            return
        self.open.add(cell)
        self.flags.discard(cell)
        if cell not in self.mines and not self.count(cell):
            for neighbor in self.around(cell):
                self.reveal(neighbor, flooding=True)

    def flag(self, cell):
        self.flags ^= {cell} - self.open

    def chord(self, cell):
        if cell in self.open and self.count(cell) == len(self.around(cell) & self.flags):
            for neighbor in self.around(cell) - self.flags:
                self.reveal(neighbor)


@given(maps(max_side=9), st.booleans(), st.data())
def test_random_play_agrees_with_the_reference(rows, clears_flags, data):
    game, reference = Game.from_map(rows, flood_clears_flags=clears_flags), Reference(rows, clears_flags)
    for kind, row, col in data.draw(moves(game)):
        before = len(reference.open - reference.mines)
        if not reference.over():
            getattr(reference, kind)((row, col))
        opened = getattr(game, kind)(row, col)
        assert (opened or 0) == len(reference.open - reference.mines) - before
        assert set(cells_with(game.view(), ".12345678!")) == reference.open
        assert set(cells_with(game.view(), "F+x")) == reference.flags
        assert game.flags == len(reference.flags)
        assert (game.status in ("won", "lost")) == bool(reference.over())
    for row, col in reference.open - reference.mines:
        assert game.view()[row][col] == ".12345678"[reference.count((row, col))]


@given(maps(max_side=9))
def test_bbbv_is_the_number_of_reveals_when_openings_go_first(rows):
    game = Game.from_map(rows)
    order = cells_with(game.mine_map().split(), ".") + safe_cells(game)
    assert game.bbbv == sum(game.reveal(*cell) > 0 for cell in order)


def test_question_marks_cycle_and_protect_nothing():
    game = Game.from_map(SMALL, question_marks=True)
    assert [game.flag(0, 0) or game.view()[0][0] for _ in range(5)] == ["F", "?", "#", "F", "?"]
    assert game.flags == 0
    assert game.reveal(0, 0) == 1


def test_at_the_end_a_question_mark_on_a_mine_shows_as_a_mine():
    game = play(Game.from_map(SMALL, question_marks=True), [("flag", 0, 0), ("flag", 0, 1)] * 2 + [("reveal", 1, 3)])
    assert game.view()[:2] == ["?*##", "###!"]


def test_a_chord_detonates_every_mine_that_it_opens():
    game = play(Game.from_map("*.*\n...\n..."), [("reveal", 0, 1), ("flag", 1, 0), ("flag", 1, 2), ("chord", 0, 1)])
    assert game.view()[:2] == ["!2!", "x2x"]


def test_a_reveal_on_a_flag_lays_no_mines_and_starts_no_clock():
    game = play(Game(), [("flag", 0, 0), ("reveal", 0, 0), ("chord", 1, 1)])
    assert (game.mines_laid, game.status, game.elapsed, game.clicks) == (False, "ready", 0, 3)


@pytest.mark.parametrize(("rows", "cols", "mines"), [(1, 1, 0), (1, 1000, 0), (1000, 1, 0), (1000, 1000, 0), (3, 3, 8)])
def test_extreme_boards_are_won_by_one_reveal(rows, cols, mines):
    game = Game(rows=rows, cols=cols, mines=mines)
    assert game.reveal(rows // 2, cols // 2) == rows * cols - mines
    assert (game.status, game.bbbv) == ("won", 1)


def test_a_flood_follows_a_long_winding_corridor():
    rows = ["." * 400 if row % 4 != 3 else ("*" * 397 + "...")[:: 1 if row % 8 == 3 else -1] for row in range(399)]
    game = Game.from_map(rows)
    game.reveal(0, 0)
    assert game.status == "won"
