import re

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board

# A forced guess, a flag, a needless guess, a safe move and a certain mine.
LOST = """
game = Game.from_map([".*......", "........", "*.*.*...", "........"])
game.reveal(0, 7), game.flag(0, 1), game.reveal(0, 0), game.reveal(*game.hint().cell), game.reveal(2, 4)
board = Minesweeper(game); board"""


class Review:
    def __init__(self, board):
        board.button("Review").click()
        self.root = board.root.get_by_role("group", name="Game review")
        self.slider = self.root.get_by_role("slider", name="Move")
        self.line = self.root.locator(".msw-review-line")
        expect(self.slider).to_be_focused(timeout=30_000)


@pytest.fixture
def lost(lab):
    return Board(lab.run(LOST))


def test_the_slider_shows_each_moment_with_its_odds_and_asks_python_nothing(lab, lost):
    review = Review(lost)
    views = lab.value("[game.after(made).view() for made in range(6)]")
    lab.python("heard = []; board.on_msg(lambda _, message, __: heard.append(message))")
    for made in 0, 5, 1, 3, 4, 2:
        review.slider.fill(str(made))
        assert lost.view() == views[made]
    expect(review.line).to_have_text(
        "Next: reveal (0, 0), a needless guess. Chance of a mine: 14%. (2, 1) is safe. "
        "Chance of a mine where no figure shows: 14%."
    )
    expect(lost.cell(0, 0)).to_have_accessible_name(re.compile("under review, 14% chance of a mine"))
    expect(lost.cell(2, 1)).to_have_accessible_name(re.compile("a better cell, 0% chance of a mine"))
    expect(review.root).to_contain_text(lab.value("solver.review(game).summary"))
    assert lab.value("heard") == []


def test_the_wrong_flag_that_lost_the_game_is_marked_as_a_mistake(lab):
    moves = "game.reveal(1, 1), game.flag(0, 1), game.chord(1, 1)"
    board = Board(lab.run(f"game = Game.from_map(['*..', '...']); {moves}; Minesweeper(game)"))
    expect(Review(board).line).to_contain_text("The flag at (0, 1) is wrong")
    expect(board.cell(0, 1)).to_have_attribute("data-tone", "mistake")
    expect(board.root.locator("[data-tone=safe]")).to_have_count(0)


def test_guesses_are_marked_and_can_be_jumped_to(lost):
    review = Review(lost)
    marks = review.root.locator(".msw-guess")
    verdicts = [mark.get_attribute("data-verdict") for mark in marks.all()]
    assert verdicts == ["forced-guess", "needless-guess", "certain-mine"]
    for name, made in [("Next mistake", 2), ("Next mistake", 4), ("Next mistake", 2), ("Previous guess", 0)]:
        lost.button(name).press("Enter")
        expect(review.slider).to_have_value(str(made))
    marks.last.click()
    expect(review.slider).to_have_value("4")


def test_it_plays_and_steps_by_keyboard(lost):
    review = Review(lost)
    for key, made in [("Home", 0), ("ArrowRight", 1), ("Space", 5), ("ArrowLeft", 4)]:
        lost.page.keyboard.press(key)
        expect(review.slider).to_have_value(str(made))
    expect(lost.button("Play")).to_be_visible()


def test_closing_brings_the_end_back_and_leaves_the_game_alone(lab, lost):
    end, saved = lab.value("game.view(), game.export()")
    review = Review(lost)
    review.slider.fill("1")
    lost.cell(0, 0).click()
    lost.button("Close review").click()
    lost.expect_view(end)
    expect(lost.root.locator("[data-odds]")).to_have_count(0)
    assert lab.value("game.export()") == saved
    expect(Review(lost).slider).to_have_value("5")


def test_it_closes_when_the_game_moves_on(lab, lost):
    review = Review(lost)
    review.slider.fill("0")
    lab.python("game.undo()")
    expect(review.root).to_have_count(0)
    lost.expect_view(lab.value("game.view()"))


def test_axe_finds_nothing(lost):
    review = Review(lost)
    for made in "2", "4":
        review.slider.fill(made)
        assert lost.accessibility_faults() == []


@pytest.mark.parametrize("size", ["'advanced'", "rows=200, cols=200, mines=8000"])
def test_it_fits_a_laptop_with_the_move_in_sight(lab, size):
    window = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    try:
        board = Board(lab.run(f"board = Minesweeper({size}, seed=0); solver.autoplay(board.game); board"))
        review = Review(board)
        review.slider.fill("20")
        for part in review.root, board.root.locator("[data-marks~=played]"):
            expect(part).to_be_in_viewport(ratio=0.99)
        if size == "'advanced'":
            expect(board.root).to_be_in_viewport(ratio=0.99)
    finally:
        lab.page.set_viewport_size(window)
