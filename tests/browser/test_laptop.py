"""The board in JupyterLab as it first opens on a laptop, and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board, Stepper


@pytest.fixture
def resize(lab):
    before = lab.page.viewport_size
    yield lambda width, height: lab.page.set_viewport_size({"width": width, "height": height})
    lab.page.set_viewport_size(before)


def scrolls(board):
    return board.grid.evaluate("({parentElement: node}) => node.scrollWidth > node.clientWidth")


@pytest.mark.parametrize("level", ["Intermediate", "Advanced"])
def test_a_game_is_all_in_view_and_a_message_does_not_move_the_board(lab, resize, level):
    resize(1366, 768)
    board = Board(lab.run("board = Minesweeper(seed=7); board"))
    board.level.select_option(level)
    board.cell(15, 15).wait_for()
    board.cell(8, 8).click()
    board.expect_cell(8, 8, "0")
    place = board.grid.bounding_box()
    board.button("Hint").click()
    expect(board.root).to_contain_text("is safe")
    expect(board.root).to_be_in_viewport(ratio=0.99)
    assert (board.grid.bounding_box(), scrolls(board)) == (place, False)
    board.button("Replay flood").click()
    expect(Stepper(lab.page).grid).to_be_in_viewport(ratio=1)


def test_beginner_fits_a_phone(lab, resize):
    lab.command("application:toggle-left-area")
    resize(390, 800)
    try:
        board = Board(lab.run("Minesweeper()"))
        expect(board.cell(8, 8)).to_be_in_viewport(ratio=1)
        assert not scrolls(board)
    finally:
        lab.command("application:toggle-left-area")


def test_a_size_error_stands_by_its_field_and_custom_can_be_cancelled(lab, resize):
    resize(1366, 768)
    board = Board(lab.run("Minesweeper('advanced')"))
    board.level.select_option("Custom")
    form = board.root.get_by_role("dialog", name="Custom size")
    form.get_by_label("Columns").fill("")
    board.button("Start").click()
    expect(form.get_by_role("alert")).to_have_text("Columns must be a whole number from 1 to 1000.")
    expect(form.get_by_label("Columns")).to_have_attribute("aria-invalid", "true")
    expect(form).to_be_in_viewport(ratio=1)
    board.button("Cancel").click()
    expect(board.level).to_have_value("advanced")
    expect(board.error).to_be_hidden()


def test_a_hinted_cell_scrolls_into_view_each_time_with_its_numbers(lab):
    board = Board(lab.run("Minesweeper(rows=200, cols=200, mines=6000, seed=1, start=(150, 150))"))
    hinted = board.root.locator("[data-marks~=hint]")
    for _ in range(2):
        board.grid.evaluate("grid => grid.parentElement.scrollTo(0, 0)")
        board.button("Hint").click()
        expect(hinted).to_be_in_viewport(ratio=1)
    for ruler, index in ("rows", "data-row"), ("cols", "data-col"):
        number = board.root.locator(f'.msw-ruler-{ruler} [data-number="{hinted.get_attribute(index)}"]')
        expect(number).to_be_in_viewport()
