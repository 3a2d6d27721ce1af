import pytest
from playwright.sync_api import expect

from tests.browser.widgets import SAFE_CELLS, Board, Stepper

HIDE_THE_TAB = """() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.visibilityState;
}"""
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"


def test_p_hides_the_cells_and_brings_them_back(lab, board):
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    lab.page.keyboard.press("p")
    expect(board.button("Resume")).to_be_focused()
    expect(board.root.get_by_role("gridcell")).to_have_count(0)
    assert lab.value("board.game.paused")
    assert board.accessibility_faults() == []
    lab.page.keyboard.press("p")
    expect(board.cell(2, 1)).to_be_focused()
    expect(board.cell(2, 1)).to_have_css("outline-style", "solid")
    board.expect_cell(2, 1, "0")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_a_double_click_on_the_cover_opens_no_cell(lab, board, by):
    lab.python("board.game.reveal(2, 1)")
    board.expect_cell(2, 1, "0")
    x, y = board.middle_of(0, 1)
    board.button("Pause").click()
    expect(board.button("Resume")).to_be_visible()
    board.double_click(x, y, by, between=lambda: expect(board.grid).to_be_visible())
    assert lab.value("board.game.status, board.game.clicks") == ("playing", 1)


def test_hiding_the_tab_pauses_and_a_move_from_python_resumes(lab, board):
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    lab.page.evaluate(HIDE_THE_TAB)
    expect(board.button("Resume")).to_be_visible()
    lab.run("board.game.flag(0, 1)")
    board.expect_cell(0, 1, "flag")


def test_a_game_pauses_behind_another_tab_of_jupyterlab_and_goes_on_in_front(lab, board):
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    lab.python("clocks = []; board.game.watch(lambda: clocks.append((board.game.paused, board.game.elapsed)))")
    lab.command("launcher:create")
    lab.page.evaluate(TWO_FRAMES)
    lab.command("docmanager:open", path="test.ipynb")
    lab.page.evaluate(TWO_FRAMES)
    assert lab.value("[paused for paused, _ in clocks[-2:]]") == [True, False]
    board.cell(0, 0).click()
    board.expect_cell(0, 0, "1")


def test_a_busy_kernel_delays_neither_the_cover_nor_the_time_of_a_pause(lab, board, tmp_path):
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    go_on = tmp_path / "go on"
    cell = lab.start(f"import os; print('busy')\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.05)")
    try:
        expect(cell.locator(".jp-OutputArea")).to_contain_text("busy")
        lab.start("time.sleep(1); late = board.game.elapsed")
        board.button("Pause").click()
        expect(board.root.get_by_role("gridcell")).to_have_count(0)
    finally:
        go_on.touch()
    lab.wait_for_cell()
    assert lab.value("board.game.paused, board.game.elapsed <= late - 1") == (True, True)


def test_solve_can_be_stopped_and_plays_to_the_end(lab):
    board = Board(lab.run("board = Minesweeper('advanced', seed=1, no_guess=True); board"))
    board.choose("Solve")
    expect(board.counter).not_to_have_text("99")
    board.button("Stop").click()
    expect(board.button("Hint")).to_be_visible()
    assert lab.value("board.status") == "playing"
    lab.python("board.game = Game(rows=5, cols=5, mines=3, seed=1, no_guess=True)")
    board.expect_view(["#####"] * 5)
    board.choose("Solve")
    board.expect_face("won")
    expect(board.root).to_contain_text("assisted")
    expect(board.button("Stop")).to_be_hidden()


def test_the_replay_plays_again_and_closes_when_its_move_is_gone(lab, board):
    board.cell(2, 1).click()
    board.choose("Replay flood")
    replay = Stepper(lab.page)
    replay.to_the_end()
    first = replay.root.element_handle()
    board.choose("Replay flood")
    first.wait_for_element_state("hidden")
    expect(replay.slider).to_be_focused()
    board.button("Undo").click()
    expect(replay.root).to_be_hidden()
    board.expect_view(["####"] * 4)


def test_the_best_times_mark_the_new_win_and_ask_before_clearing(lab, tmp_path):
    lab.python(f"import os; os.environ['MINESWEEPER_DATA'] = {str(tmp_path)!r}")
    board = Board(lab.run("board = Minesweeper(); board"))
    lab.python("os.environ['MINESWEEPER_DATA'] = ''")
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")
    board.click_at_once(lab.value(SAFE_CELLS))
    expect(board.root).to_contain_text("new best time")
    board.choose("Best times")
    expect(board.root.locator("tr[aria-current=true]")).to_contain_text("This game")
    for answer, rows in ("Keep them", 2), ("Clear them", 0):
        board.button("Clear").click()
        assert board.accessibility_faults() == []
        board.button(answer).click()
        expect(board.root.get_by_role("table", name="Beginner").get_by_role("row")).to_have_count(rows)
