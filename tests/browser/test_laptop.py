"""The board in JupyterLab as it first opens on a laptop."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board, Stepper

LAPTOP = 1366, 650  # What a browser leaves of a 1366x768 screen.
PLAY = Path(__file__).parents[2] / "notebooks/play.ipynb"


@pytest.mark.parametrize(("level", "smallest"), [("Beginner", 36), ("Intermediate", 28), ("Advanced", 22)])
def test_a_game_is_all_in_view_to_its_end_and_a_message_does_not_move_the_board(lab, resize, level, smallest):
    resize(*LAPTOP)
    board = Board(lab.run("board = Minesweeper(rows=2, cols=2, mines=1, seed=7); board"))
    board.level.select_option(level)
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")
    place = board.grid.bounding_box()
    assert smallest <= board.cell(0, 0).bounding_box()["width"] <= 44
    board.button("Hint").click()
    expect(board.root).to_contain_text("is safe")
    board.cell(*lab.value("divmod(''.join(board.game.mine_map().split()).index('*'), board.game.cols)")).click()
    expect(board.root).to_contain_text("There was a safe move")
    expect(board.root).to_be_in_viewport(ratio=0.99)
    assert (board.grid.bounding_box(), board.overflow()) == (place, [0, 0])
    board.button("Review").click()
    expect(board.button("Close review")).to_be_visible()
    expect(board.root).to_be_in_viewport(ratio=0.99)


def test_a_warning_is_in_view_though_a_hint_shows(lab, resize):
    resize(*LAPTOP)
    board = Board(lab.run("board = Minesweeper('advanced', seed=7, start=(8, 8)); board"))
    board.button("Hint").click()
    expect(board.root).to_contain_text("is safe")
    lab.python("board._answer(None)")
    expect(board.error).to_be_in_viewport(ratio=1)


def test_the_replay_is_in_view(lab, resize):
    resize(*LAPTOP)
    Board(lab.run("Minesweeper('advanced', seed=7, start=(8, 8))")).choose("Replay flood")
    expect(Stepper(lab.page).grid).to_be_in_viewport(ratio=1)


def test_the_cells_follow_the_window_unless_their_size_is_given(lab, resize):
    cell = lab.run("display(Minesweeper('intermediate'), Minesweeper('intermediate', cell_size=28))")
    fitted, given = Board(cell, 0), Board(cell, 1)
    expect(fitted.cell(0, 0)).to_have_css("width", "44px")
    resize(1366, 560)
    expect(fitted.cell(0, 0)).to_have_css("width", "25px")
    given.root.scroll_into_view_if_needed()
    expect(given.cell(0, 0)).to_have_css("width", "28px")


def test_after_run_all_the_first_notebook_shows_its_whole_board(lab, resize):
    resize(*LAPTOP)
    lab.add_cells(json.loads(PLAY.read_text(encoding="utf-8"))["cells"])
    lab.command("notebook:run-all-cells")
    expect(Board(lab.page).root).to_be_in_viewport(ratio=0.99)


def test_a_size_error_stands_by_its_field_and_custom_can_be_cancelled(lab, resize):
    resize(*LAPTOP)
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
