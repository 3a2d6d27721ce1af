"""Nothing that the player presses loses a game, or takes a key from the notebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.widgets import SAFE_CELLS, Board, Stepper

OPENED = ["####", "112#", "..11", "...."]


@pytest.fixture
def playing(board):
    board.cell(2, 1).click()
    board.expect_view(OPENED)
    return board


def test_n_starts_a_new_game_and_the_last_one_comes_back(lab, playing):
    lab.page.keyboard.press("n")
    playing.expect_view(["####"] * 4)
    playing.button("Resume last game").click()
    playing.expect_view(OPENED)
    expect(playing.grid.locator(":focus")).to_have_count(1)


@pytest.fixture
def data_folder(lab, tmp_path):
    lab.python(f"import os; os.environ['MINESWEEPER_DATA'] = {str(tmp_path / 'data')!r}")
    yield tmp_path / "data"
    lab.python("os.environ['MINESWEEPER_DATA'] = ''")


def opened(board):
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")
    return board.view()


@pytest.mark.usefixtures("data_folder")
def test_a_rerun_offers_to_resume_and_a_double_click_on_that_opens_no_cell(lab):
    cell = lab.run("board = Minesweeper('intermediate'); board")
    view = opened(Board(cell))
    lab.command("notebook:run-cell")
    second = Board(cell)
    second.button("Resume last game").scroll_into_view_if_needed()
    box = second.button("Resume last game").bounding_box()
    second.double_click(box["x"] + 10, box["y"] + 10, "mouse", between=lambda: second.expect_view(view))
    assert lab.value("board.game.clicks") == 1


@pytest.mark.usefixtures("data_folder")
def test_the_menu_lists_the_games_under_way(lab):
    board = Board(lab.run("Minesweeper()"))
    first = opened(board)
    for level, cells in ("Intermediate", 256), ("Advanced", 480):
        board.level.select_option(level)
        expect(board.root.get_by_role("gridcell")).to_have_count(cells)
        opened(board)
    board.choose("Games under way")
    games = board.root.get_by_role("group", name="Games under way").get_by_role("button")
    expect(games).to_contain_text(["Intermediate", "Beginner"])
    assert board.accessibility_faults() == []
    games.last.click()
    board.expect_view(first)


@pytest.mark.usefixtures("data_folder")
@pytest.mark.parametrize("taken_by", [None, "Save as a file", "Control+c"])
def test_export_warns_first_and_only_taking_the_text_counts_against_a_win(lab, taken_by):
    board = Board(lab.run("board = Minesweeper(); board"))
    opened(board)
    board.choose("Export")
    warning = board.root.get_by_role("group", name="Export options").locator(".msw-warning")
    expect(warning).to_contain_text("count")
    if taken_by == "Control+c":
        lab.page.keyboard.press(taken_by)
    elif taken_by:
        board.button(taken_by).click()
    expect(warning).to_be_visible(visible=not taken_by)
    board.click_at_once(lab.value(SAFE_CELLS))
    board.expect_face("won")
    assert ("new best time" in board.root.inner_text()) == (not taken_by)


def test_a_failed_write_is_said_on_the_board(lab, data_folder):
    data_folder.write_text("A file stands where the folder should be.")
    board = Board(lab.run("Minesweeper()"))
    opened(board)
    expect(board.root.locator(".msw-warning:not(:empty)")).to_have_count(1)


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
