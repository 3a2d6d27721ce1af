import ms_toollib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper_widget import Game, MinesweeperError, solver
from minesweeper_widget.solver.regions import Work
from tests.games import cells_with, moves, new_games, play
from tests.solver.positions import all_layouts, for_toollib


@given(new_games(), st.data())
def test_autoplay_ends_any_game_from_any_point(game, data):
    play(game, data.draw(moves(game)))
    assert solver.autoplay(game) == game.status
    assert game.status in ("won", "lost")


@pytest.mark.parametrize("question_marks", [False, True])
def test_autoplay_takes_away_flags_in_its_way(question_marks):
    game = Game(seed=1, no_guess=True, question_marks=question_marks, flood_clears_flags=False)
    play(game, [("flag", row, col) for row in range(9) for col in range(9)])
    assert solver.autoplay(game) == "won"
    assert game.assisted


def test_autoplay_wins_its_share():
    # A little over half is usual. Far fewer would mean that the guessing broke.
    assert sum(solver.autoplay(Game("advanced", seed=seed)) == "won" for seed in range(50)) >= 22


def test_an_endgame_is_played_as_well_as_it_can_be():
    view, mines = ["1###", "####"], 3

    def most_wins(layouts, opened):
        """Try every cell, and every line after it."""
        if len(layouts) == 1:
            return 1
        wins = [1]
        for row, col in set(cells_with(view, "#")) - opened:
            by_count = {}
            for layout in layouts:
                if (row, col) not in layout:
                    by_count.setdefault(sum(abs(r - row) <= 1 >= abs(c - col) for r, c in layout), []).append(layout)
            wins.append(sum(most_wins(group, opened | {(row, col)}) for group in by_count.values()))
        return max(wins)

    layouts, wins = all_layouts(view, mines), 0
    for layout in layouts:
        game = Game.from_map([[(row, col) in layout for col in range(4)] for row in range(2)])
        wins += solver.autoplay(play(game, [("reveal", 0, 0)])) == "won"
    assert wins == most_wins(layouts, set())


@pytest.mark.parametrize(
    "options", [{}, {"level": "intermediate"}, {"level": "advanced"}, {"mines": 30}, {"first_click": "safe"}], ids=str
)
@pytest.mark.parametrize("seed", range(4))
def test_logic_alone_clears_a_no_guess_board(options, seed):
    start = seed, 2 * seed
    game = Game(**options, seed=seed, no_guess=True, start=start)
    assert game.view()[seed][2 * seed] == "."
    assert game.mine_map().count("*") == game.mines
    assert ms_toollib.is_solvable(for_toollib(game.mine_map().split()), *start)
    while game.status == "playing":
        chances = solver.probabilities(game.view(), game.mines)
        safe = [cell for cell in cells_with(game.view(), "#") if chances[cell] == 0]
        assert safe
        play(game, [("reveal", *cell) for cell in safe])
    assert game.status == "won"


def test_a_no_guess_board_follows_its_seed_through_a_save():
    saved = Game.load(Game("advanced", seed=5, no_guess=True).export())
    saved.reveal(2, 3)
    assert saved.mine_map() == Game("advanced", seed=5, no_guess=True, start=(2, 3)).mine_map()


@pytest.mark.parametrize(("side", "mines"), [(3, 5), (1000, 400_000)], ids=["no room for an opening", "out of work"])
def test_where_no_board_is_found_the_game_stays_ready(side, mines):
    game = Game(rows=side, cols=side, mines=mines, seed=1, no_guess=True)
    before = game.export()
    with pytest.raises(MinesweeperError, match="try fewer mines"):
        game.reveal(1, 1)
    assert game.export() == before


def test_a_tiny_board_that_always_needs_a_guess_is_refused_after_little_work(monkeypatch):
    spent = []
    spend = Work.spend
    monkeypatch.setattr(Work, "spend", lambda work, steps: (spent.append(steps), spend(work, steps)))
    with pytest.raises(MinesweeperError, match="try another size"):
        Game(rows=2, cols=4, mines=1, seed=1, no_guess=True, start=(0, 0))
    assert sum(spent) < 200_000


@pytest.mark.parametrize(("rows", "cols", "mines"), [(2, 4, 2), (1, 5, 1), (3, 3, 1), (3, 4, 3), (1000, 1000, 1)])
def test_a_board_with_few_layouts_is_found_where_there_is_one(rows, cols, mines):
    assert Game(rows=rows, cols=cols, mines=mines, seed=1, no_guess=True, start=(0, 0)).mines_laid
