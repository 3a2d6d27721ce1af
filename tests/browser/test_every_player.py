import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board, Stepper


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_whole_game_by_keyboard(lab, board):
    board.face.focus()
    press(lab.page, "Tab ArrowDown ArrowDown Enter")
    expect(board.root.locator("[aria-live=polite]")).to_have_text("Row 2, column 0: Opened 11 cells.")
    press(lab.page, "ArrowUp ArrowUp ArrowRight F ArrowDown Space")
    board.expect_view(["1F2#", "112#", "..11", "...."])
    expect(board.cell(0, 1)).to_have_accessible_name("Row 0, column 1: flag")
    press(lab.page, "Home ArrowUp End Enter")
    board.expect_face("won")
    press(lab.page, "Tab")
    expect(board.button("Undo")).to_be_focused()


def test_keys_stay_on_the_board_until_escape(lab, board):
    cells = lab.page.locator(".jp-Notebook .jp-Cell")
    board.cell(0, 0).click(button="right")
    expect(board.cell(0, 0)).to_have_css("outline-style", "none")
    press(lab.page, "d d a b x m ArrowUp ArrowDown")
    expect(board.cell(1, 0)).to_have_css("outline-style", "solid")
    expect(board.cell(1, 0)).to_be_focused()
    expect(cells).to_have_count(2)
    press(lab.page, "Escape b")
    expect(cells).to_have_count(3)


def test_touch(lab):
    board = Board(lab.run("board = Minesweeper(rows=90, cols=9, seed=1, mines=220); board"))
    devtools = lab.page.context.new_cdp_session(lab.page)

    def touch(kind, cell=None, up=0):
        box = cell and board.cell(*cell).bounding_box()
        points = [{"x": box["x"] + 10, "y": box["y"] + 10 - up}] if box else []
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", (0, 0))
    board.expect_cell(0, 0, "flag")
    touch("touchEnd")
    board.cell(5, 5).tap()
    board.expect_cell(5, 5, "0")
    touch("touchStart", (12, 4))
    for _ in range(6):
        touch("touchMove", (12, 4), up=40)
    touch("touchEnd")
    lab.page.wait_for_function("grid => grid.parentElement.scrollTop > 0", arg=board.grid.element_handle())
    assert lab.value("board.game.clicks, board.game.view()[0][0]") == (2, "F")


@pytest.mark.parametrize("dark", [True, False], ids=["dark", "light"])
def test_the_theme_is_followed_and_axe_finds_nothing(lab, dark):
    lab.set_theme(dark)
    board = Board(lab.run("board = Minesweeper(seed=7, mines=30, start=(4, 4), devel=True); board"))
    expect(board.root).to_have_css("color-scheme", "dark" if dark else "light")
    board.switch("Odds").check()
    board.switch_on("Show mines")
    board.button("Hint").click()
    board.open_menu()
    assert board.accessibility_faults() == []
    for name in "Help", "Best times", "Export", "Import":
        board.choose(name)
        assert board.accessibility_faults() == []
    board.button("Load").click()
    expect(board.error).to_contain_text("empty")
    assert board.accessibility_faults() == []
    board.level.select_option("Custom")
    expect(board.button("Load")).to_be_hidden()
    assert board.accessibility_faults() == []
    lab.python("board.game = Game(seed=1, no_guess=True); solver.autoplay(board.game)")
    board.expect_face("won")
    assert board.accessibility_faults() == []
    stepper = Stepper(lab.run("FloodFill(algorithm=['queue', 'recursive', lambda board, start: 1 / 0], step=500)"))
    assert stepper.accessibility_faults() == []


def test_reduced_motion_is_honoured(lab):
    board = Board(lab.run("Minesweeper(rows=2, cols=2, mines=0, start=(0, 0))"))
    expect(board.face).not_to_have_css("animation-name", "none")
    lab.page.emulate_media(reduced_motion="reduce")
    expect(board.face).to_have_css("animation-name", "none")
    lab.page.emulate_media(reduced_motion="no-preference")


@pytest.mark.parametrize(
    "widget", ["Minesweeper(rows=40, cols=40)", "FloodFill(Game('advanced'), algorithm=['queue', 'stack'])"]
)
def test_in_a_narrow_output_only_the_board_scrolls(lab, widget):
    cell = lab.run(f"ipywidgets.VBox([{widget}], layout={{'width': '360px'}})")
    overflow = "node => node.scrollWidth - node.clientWidth"
    assert cell.locator(".msw-scroller").first.evaluate(overflow) > 0
    for outer in ".msw-frame", ".widget-vbox":
        assert cell.locator(outer).evaluate(overflow) == 0


def test_export_by_keyboard_with_the_clipboard_blocked(lab, board):
    lab.page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
    board.button("Menu").press("Enter")
    board.button("Export").press("Enter")
    text = board.root.get_by_label("Saved game")
    expect(text).to_have_value(lab.value("board.game.export()"))
    board.button("Copy").press("Enter")
    expect(board.root).to_contain_text("press Ctrl+C")
    expect(text).to_be_focused()
    assert text.evaluate("area => area.selectionEnd - area.selectionStart") == len(text.input_value())
    board.root.get_by_label("Format").select_option("mbf")
    expect(text).to_have_value("04 04 00 02 01 00 03 01")


def test_import_keeps_the_game_on_an_error_and_asks_before_replacing_it(lab, board):
    board.cell(2, 1).click()
    board.button("Menu").press("Enter")
    board.button("Import").press("Enter")
    lab.page.keyboard.type("<i>no</i>")
    press(lab.page, "Tab Enter")
    expect(board.error).to_contain_text("'<i>no</i>' is not a save")
    board.root.get_by_label("Text to import").fill("*.")
    board.button("Load").click()
    expect(board.button("Replace")).to_be_visible()
    board.root.get_by_label("Text to import").fill("..*")
    expect(board.button("Replace")).to_be_hidden()
    for answer, rows in ("Keep playing", ["####", "112#", "..11", "...."]), ("Replace", ["###"]):
        board.button("Load").press("Enter")
        expect(board.button("Keep playing")).to_be_focused()
        board.button(answer).press("Enter")
        expect(board.button(answer)).to_be_hidden()
        board.expect_view(rows)


def test_import_from_a_file(lab, board):
    def choose(content):
        with lab.page.expect_file_chooser() as chooser:
            board.button("Choose a file").click()
        chooser.value.set_files({"name": "board.mbf", "mimeType": "application/octet-stream", "buffer": content})

    board.choose("Import")
    choose(bytes(8 * 2**20))
    expect(board.error).to_contain_text("7 MB")
    choose(bytes([3, 2, 0, 1, 2, 0]))
    board.expect_view(["###"] * 2)
    assert lab.value("board.game.mine_map()") == ".1*\n.11"
