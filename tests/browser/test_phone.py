"""The board in JupyterLab on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board, middle

ADVANCED = "board = Minesweeper('advanced', seed=7, start=(8, 1)); board"
MINES = "[(r, c) for r, line in enumerate(board.game.mine_map().split()) for c in range(30) if line[c] == '*']"


@pytest.fixture(autouse=True)
def phone(lab, resize):
    lab.command("application:toggle-left-area")
    resize(390, 664)
    yield
    lab.command("application:toggle-left-area")


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_a_square_board_shows_whole(lab, level):
    board = Board(lab.run(f"Minesweeper({level!r})"))
    expect(board.root).to_contain_text("Tap a cell")
    expect(board.grid).to_be_in_viewport(ratio=1)
    assert board.overflow() == [0, 0]


def test_a_wide_board_stands_upright_with_true_rulers_and_arrow_keys(lab, resize):
    board = Board(lab.run(ADVANCED))
    expect(board.root).to_have_attribute("data-layout", "narrow")
    assert board.overflow()[0] == 0
    assert board.view() == lab.value("board.game.view()")
    x, y = middle(board.cell(2, 5))
    assert middle(board.root.locator('.msw-ruler-rows [data-number="2"]'))[0] == pytest.approx(x, abs=1)
    assert middle(board.root.locator('.msw-ruler-cols [data-number="5"]'))[1] == pytest.approx(y, abs=1)
    board.cell(2, 15).focus()
    for key in "ArrowDown", "ArrowDown", "ArrowRight", "f":
        lab.page.keyboard.press(key)
    expect(board.cell(3, 17)).to_have_accessible_name("Row 3, column 17: flag")
    resize(1366, 650)
    expect(board.root).not_to_have_attribute("data-layout", "narrow")
    assert middle(board.cell(3, 18))[1] == middle(board.cell(3, 17))[1]
    expect(board.cell(3, 17)).to_be_focused()


def test_a_very_long_board_draws_the_cells_that_scroll_into_sight(lab):
    board = Board(lab.run("Minesweeper(rows=9, cols=400, mines=500)"))
    expect(board.root).to_have_attribute("data-layout", "narrow")
    board.cell(0, 0).press("Control+End")
    expect(board.cell(8, 399)).to_be_in_viewport(ratio=0.9)
    expect(board.cell(0, 395)).to_be_in_viewport(ratio=0.9)


def test_a_loss_keeps_the_explosion_in_sight(lab):
    board = Board(lab.run(ADVANCED))
    mine = board.cell(*max(lab.value(MINES), key=lambda cell: cell[1]))
    mine.tap()
    expect(board.root).to_contain_text("There was a safe move")
    expect(board.root.locator("[data-marks~=hint]")).not_to_be_in_viewport()
    expect(mine).to_be_in_viewport(ratio=0.9)


def test_every_control_is_large_enough_for_a_finger(lab):
    def smallest():
        controls = board.root.locator("button, select, label").locator("visible=true").all()
        return min(min(box["width"], box["height"]) for box in (control.bounding_box() for control in controls))

    board = Board(lab.run(ADVANCED))
    board.open_menu()
    assert smallest() >= 44
    board.button("Menu").tap()
    lab.python(f"board.game.reveal(*{MINES}[0])")
    board.button("Review").tap()
    expect(board.button("Close review")).to_be_visible()
    assert smallest() >= 44
