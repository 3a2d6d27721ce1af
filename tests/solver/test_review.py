import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_widget import Game, solver
from minesweeper_widget.solver import regions, reviews
from tests.games import cells_with, maps, play
from tests.solver.positions import all_layouts


def verdicts(game):
    return [(each.verdict, each.probability, each.better) for each in solver.review(game)]


@settings(max_examples=300)
@given(maps(max_side=4), st.booleans(), st.randoms(use_true_random=True))
def test_every_judgement_agrees_with_brute_force(rows, flood_clears_flags, chance):
    game = Game.from_map(rows, flood_clears_flags=flood_clears_flags)
    game.reveal(*chance.choice(cells_with(rows, ".")))
    for _ in range(40):
        kind = chance.choice(["reveal", "flag", "flag", "chord", "chord", "chord", "chord"])
        play(game, [(kind, chance.randrange(game.rows), chance.randrange(game.cols))])
    review = solver.review(game)
    assert [each.move for each in review] == [move for move in game.moves if move.kind != "flag"]
    for each in review:
        view = game.after(each.number - 1).view()
        layouts = all_layouts(view, game.mines)

        def risk(*cells, layouts=layouts):
            return sum(not set(cells).isdisjoint(layout) for layout in layouts) / len(layouts)

        around = set(game.neighbors(*each.move.cell)) & set(cells_with(view, "#"))
        expected = risk(*around) if each.move.kind == "chord" else risk(each.move.cell)
        lowest = min(map(risk, cells_with(view, "#F")))
        guess = "forced-guess" if lowest else "needless-guess"
        assert each.verdict == {0: "safe", 1: "certain-mine"}.get(expected, guess)
        assert each.probability == pytest.approx(expected)
        assert risk(each.better) == lowest if lowest < expected else each.better is None


def test_a_chord_is_judged_by_its_cells_together():
    # Each of the two other cells has a chance of 1 in 3. But they cannot both be the mine, so the risk is 2 in 3.
    game = play(Game.from_map(".*\n.."), [("reveal", 0, 0), ("flag", 0, 1), ("chord", 0, 0)])
    assert verdicts(game)[1] == ("forced-guess", pytest.approx(2 / 3), (1, 0))


def test_a_chord_can_be_sure_to_lose_though_none_of_its_cells_is_sure():
    game = play(Game.from_map("...\n*.."), [("reveal", 0, 0), ("reveal", 0, 1), ("flag", 0, 2), ("chord", 0, 1)])
    assert verdicts(game)[-1] == ("certain-mine", 1, (1, 2))


@pytest.mark.parametrize("rules", [{}, {"first_click": "safe"}, {"no_guess": True}], ids=str)
def test_the_reveal_that_lays_the_mines_is_safe(rules):
    assert verdicts(play(Game(seed=1, **rules), [("flag", 0, 0), ("reveal", 4, 4)])) == [("safe", 0, None)]


def test_on_a_map_the_first_reveal_is_a_guess():
    assert verdicts(play(Game.from_map(".*.."), [("reveal", 0, 0)])) == [("forced-guess", 0.25, None)]


@pytest.mark.parametrize(
    ("cell", "verdict"), [((4, 4), ("safe", 0, None)), ((0, 8), ("needless-guess", 1 / 8, (4, 4)))]
)
def test_after_a_restart_the_start_is_known_to_be_safe(cell, verdict):
    game = Game(seed=3, start=(4, 4))
    game.restart()
    game.reveal(*cell)
    assert verdicts(game) == verdicts(Game.load(game.export())) == [verdict]


def test_a_finished_game_is_left_as_it_was_and_reviews_the_same_when_loaded():
    game = play(Game(seed=2), [("reveal", 4, 4), *(("reveal", row, col) for row in range(9) for col in range(9))])
    saved = game.export()
    assert solver.review(game) == solver.review(Game.load(saved))
    assert (game.over, game.assisted, game.export()) == (True, False, saved)


def test_reviewing_a_game_under_way_marks_it_as_assisted():
    game = Game(seed=2, start=(4, 4))
    solver.review(game)
    assert game.assisted


def test_a_game_with_no_moves_has_an_empty_review():
    review = solver.review(Game())
    assert review == []
    assert review.text() == "There is no reveal or chord to review."
    assert "<table" not in review._repr_html_()


def test_only_a_game_can_be_reviewed():
    with pytest.raises(TypeError, match="review needs a Game, not list"):
        solver.review(["1#"])


def test_autoplay_makes_no_mistake():
    for seed in range(5):
        game = Game("advanced", seed=seed)
        solver.autoplay(game)
        assert {each.verdict for each in solver.review(game)} <= {"safe", "forced-guess"}


def lucky_game(side, reveals):
    """A game of reveals that happen to be safe: mostly beside what is open, and now and then anywhere."""
    game, chance = Game(rows=side, cols=side, mines=side * side // 6, seed=1, start=(1, 1)), random.Random(1)
    safe = cells_with(game.mine_map().split(), ".12345678")
    while len(game.moves) < reveals:
        game.reveal(*(chance.choice(safe) if chance.random() < 0.3 else game.hint().cell))
    return game


def test_looking_near_the_move_first_changes_no_verdict_on_a_large_board():
    game = lucky_game(70, 60)
    for each in solver.review(game)[1:]:
        assert each.exact
        assert each.probability == game.after(each.number - 1).probabilities()[each.move.cell]


def test_a_review_that_runs_out_of_work_says_which_figures_are_estimates(monkeypatch):
    game = lucky_game(70, 60)
    exact = solver.review(game)
    monkeypatch.setattr(reviews, "MAX_REVIEW_WORK", 5000)
    rough = solver.review(game)
    assert rough.guesses[0].exact
    assert not rough.guesses[-1].exact
    for one, other in zip(exact, rough, strict=True):
        assert one == other if other.exact else other.probability == pytest.approx(one.probability, abs=0.1)
    assert "(an estimate)" in rough.summary
    assert "(an estimate)" in rough.text().splitlines()[-2] + rough.text().splitlines()[-3]


def test_a_position_past_the_limit_on_work_is_estimated(monkeypatch):
    monkeypatch.setattr(reviews, "MAX_WORK", 10)
    last = solver.review(play(Game.from_map("*......*"), [("reveal", 0, 1), ("reveal", 0, 7)]))[-1]
    assert (last.verdict, last.exact, last.chance) == ("forced-guess", False, "20% (an estimate)")


def test_the_table_folds_safe_moves_and_ends_on_the_summary():
    game = Game.from_map([".*......", "........", "*.*.*...", "........"])
    play(game, [("reveal", 0, 7), ("reveal", 0, 0), ("flag", 0, 1)])
    for _ in range(4):
        game.reveal(*game.hint().cell)
    review = solver.review(game)
    assert review.text(first=1).splitlines() == [
        "move  played         verdict         chance of a mine  better",
        "1     reveal (1, 8)  forced guess    12%",
        "2     reveal (1, 1)  needless guess  14%               (3, 2)",
        "4-7   4 reveals      safe            0%",
        "2 guesses, 1 of them needless; the chance to survive them all was 75%.",
    ]
    html = review._repr_html_()
    assert html.count("<tr>") == len(review.text().splitlines()) - 1
    assert review.summary in html


def test_a_long_table_is_cut_in_the_middle():
    game = Game.from_map([".*" * 300])
    lines = solver.review(play(game, [("reveal", 0, col) for col in range(598, 0, -2)])).text().splitlines()
    assert len(lines) == 203
    assert "lines left out" in lines[101]


def test_a_region_that_a_move_leaves_alone_is_counted_once(monkeypatch):
    game, counted = lucky_game(30, 40), []
    count = regions.boxes_in_order
    monkeypatch.setattr(regions, "boxes_in_order", lambda region, work: counted.append(region) or count(region, work))
    assert len(solver.review(game).guesses) > 3
    assert len(counted) == len(set(counted)) > 10
