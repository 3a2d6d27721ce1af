"""Nothing that the player presses loses a game, or takes a key from the notebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.widgets import Board, Stepper

OPENED = ["####", "112#", "..11", "...."]


@pytest.fixture
def playing(board):
    board.cell(2, 1).click()
    board.expect_view(OPENED)
    return board


def test_n_starts_a_new_game_and_the_last_one_comes_back(lab, playing):
    lab.page.keyboard.press("n")
    playing.expect_view(["####"] * 4)
    playing.button("Back to the last game").click()
    playing.expect_view(OPENED)
    expect(playing.grid.locator(":focus")).to_have_count(1)


def test_a_rerun_offers_to_resume(lab, tmp_path):
    lab.python(f"import os; os.environ['MINESWEEPER_DATA'] = {str(tmp_path)!r}")
    try:
        first = Board(lab.run("Minesweeper('intermediate')"))
        first.cell(8, 8).click()
        first.expect_cell(8, 8, "0")
        second = Board(lab.run("Minesweeper()"))
        second.button("Resume last game").click()
        second.expect_view(first.view())
    finally:
        lab.python("os.environ['MINESWEEPER_DATA'] = ''")


def test_keys_on_the_level_list_start_nothing_until_enter(lab, playing):
    for key in "ArrowUp", "ArrowUp", "b":
        playing.level.press(key)
    expect(playing.level).to_have_value("beginner")
    assert lab.value("board.game.view()") == OPENED
    playing.level.press("Enter")
    playing.expect_view(["#" * 9] * 9)


def test_shift_enter_runs_on_and_makes_no_move(lab, playing):
    playing.cell(0, 1).press("Shift+Enter")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)
    expect(playing.cell(2, 1)).to_have_attribute("data-state", "covered")  # The cell has run again.
    assert lab.value("board.game.clicks") == 0


def test_shift_enter_presses_no_button_of_the_stepper(lab):
    stepper = Stepper(lab.run("first = globals().get('fill'); fill = FloodFill(); fill"))
    stepper.button("Next line").press("Shift+Enter")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)
    assert lab.value("first.step") == 0


def test_ctrl_s_saves(lab, playing):
    assert lab.page.evaluate(f"{PANEL}.context.model.dirty")
    lab.page.keyboard.press("Control+s")
    lab.page.wait_for_function(f"!{PANEL}.context.model.dirty")


def test_select_all_in_a_field_selects_its_text_and_no_cells(lab, board):
    board.choose("Import")
    lab.page.keyboard.type("old")
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type("np")
    expect(board.root.get_by_label("Text to import")).to_have_value("np")
    expect(lab.page.locator(".jp-mod-multiSelected")).to_have_count(0)


def test_export_never_shows_an_old_save(lab, playing):
    for col in 0, 2:
        playing.cell(0, col).click()
    playing.button("Undo").click()
    playing.choose("Export")
    text = playing.root.get_by_label("Saved game")
    expect(text).not_to_have_value("")
    playing.button("Undo").click()
    expect(text).to_have_value("")
    expect(text).to_be_hidden()


def test_copy_is_off_while_there_is_nothing_to_copy(lab):
    board = Board(lab.run("Minesweeper()"))
    board.choose("Export")
    board.root.get_by_label("Format").select_option("mbf")
    expect(board.error).to_contain_text("not laid yet")
    expect(board.button("Copy")).to_be_disabled()


def test_mbf_is_saved_as_bytes(lab, board):
    board.choose("Export")
    board.root.get_by_label("Format").select_option("mbf")
    expect(board.root.get_by_label("Saved game")).to_have_value("04 04 00 02 01 00 03 01")
    with lab.page.expect_download() as download:
        board.button("Save as a file").click()
    assert download.value.path().read_bytes() == lab.value("board.game.export('mbf')")


def test_a_closed_import_forgets_its_question(playing):
    playing.choose("Import")
    playing.root.get_by_label("Text to import").fill("*.")
    playing.button("Load").click()
    expect(playing.button("Replace")).to_be_visible()
    playing.button("Import").click()
    playing.button("Import").click()
    expect(playing.root.get_by_label("Text to import")).to_be_visible()
    expect(playing.button("Replace")).to_be_hidden()


def test_a_tap_that_is_followed_by_mouse_events_acts_once(lab, board):
    board.switch("Flag mode").check()
    board.cell(0, 0).evaluate(
        """cell => {
            const options = { bubbles: true, pointerType: "touch", isPrimary: true, detail: 1 };
            for (const type of ["pointerdown", "pointerup"]) cell.dispatchEvent(new PointerEvent(type, options));
            for (const type of ["mousedown", "mouseup", "click"]) cell.dispatchEvent(new MouseEvent(type, options));
        }"""
    )
    expect(board.counter).to_have_text("1")
    assert lab.value("board.game.clicks") == 1
