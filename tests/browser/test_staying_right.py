from playwright.sync_api import expect

from tests.browser.lab import PANEL
from tests.browser.widgets import SMALL, Board, Stepper


def test_python_and_the_page_stay_in_step(lab):
    cell = lab.run(
        f"board = Minesweeper({SMALL}); board.game.flag(0, 0); label = ipywidgets.Label()\n"
        "ipywidgets.dlink((board, 'status'), (label, 'value'), 'It is {}'.format); ipywidgets.VBox([board, label])"
    )
    board = Board(cell)
    board.expect_cell(0, 0, "flag")
    board.cell(2, 1).click()
    expect(cell.locator(".widget-label").last).to_have_text("It is playing")
    lab.run("board.game.reveal(0, 2); board.cell_size = 40")
    board.expect_cell(0, 2, "2")
    expect(board.cell(0, 0)).to_have_css("width", "40px")


def test_two_views_agree_and_two_boards_do_not_touch(lab, board):
    cell = lab.run(f"display(board, Minesweeper({SMALL}))")
    twin, other = Board(cell, 0), Board(cell, 1)
    twin.cell(0, 0).click()
    board.expect_cell(0, 0, "1")
    assert twin.view() == board.view()
    assert other.view() == ["####"] * 4


def test_every_style_is_tied_to_one_of_our_classes(lab, board):
    selectors = lab.page.evaluate(
        """() => [...document.styleSheets]
            .filter(sheet => sheet.ownerNode.textContent.includes("msw-root"))
            .flatMap(sheet => [...sheet.cssRules])
            .flatMap(rule => rule instanceof CSSMediaRule ? [...rule.cssRules] : [rule])
            .flatMap(rule => rule.selectorText?.replace(/\\(.*?\\)/g, "").split(",") ?? [])"""
    )
    assert len(selectors) > 50
    assert [selector for selector in selectors if ".msw-" not in selector] == []


def test_a_closed_view_leaves_no_timer_and_no_listener(lab):
    devtools = lab.page.context.new_cdp_session(lab.page)

    def listeners():
        window = devtools.send("Runtime.evaluate", {"expression": "window"})["result"]["objectId"]
        found = devtools.send("DOMDebugger.getEventListeners", {"objectId": window})["listeners"]
        return sum(listener["type"] in ("mouseup", "mousemove") for listener in found)

    before = listeners()
    cell = lab.run("board = Minesweeper(seed=1, start=(4, 4)); fill = FloodFill(); display(board, fill)")
    Stepper(cell).button("Play").click()
    roots = [widget.root.element_handle() for widget in (Board(cell), Stepper(cell))]
    assert listeners() > before
    lab.command("notebook:clear-all-cell-outputs")
    expect(cell.get_by_role("grid")).to_have_count(0)
    frozen = [root.text_content() for root in roots]
    lab.python("board.game.flag(0, 0); fill.step = 900")
    later = Board(lab.run("Minesweeper(board.game)"))  # Once its clock has ticked, the old one would have too.
    expect(later.clock).not_to_have_text(later.clock.inner_text())
    lab.command("notebook:clear-all-cell-outputs")
    assert [root.text_content() for root in roots] == frozen
    assert listeners() == before


def test_200_quick_clicks_all_arrive_in_order(lab):
    board = Board(lab.run("board = Minesweeper('advanced'); board"))
    lab.python("seen = []; board.game.watch(lambda: seen.append(''.join(board.game.view()).rfind('F')))")
    board.click_at_once([divmod(n, 30) for n in range(200)], button=2)
    expect(board.counter).to_have_text("-101")
    assert lab.value("seen") == list(range(200))


def test_a_click_aimed_at_a_replaced_game_is_dropped(lab, board):
    board.click_at_once(["face", (0, 0)])
    expect(board.error).to_contain_text("dropped")
    assert lab.value("board.game.mines_laid, board.game.clicks") == (False, 0)


def test_a_loop_of_5000_moves_ends_on_the_right_picture(lab):
    board = Board(lab.run("board = Minesweeper('advanced'); board"))
    cell = lab.run("for n in range(5000):\n    board.game.flag(n % 16, n % 29)")
    board.expect_view(lab.value("board.game.view()"))
    expect(cell).not_to_contain_text("rate")


def test_while_the_kernel_is_busy_clicks_show_as_waiting_and_none_is_lost(lab, board, tmp_path):
    board.cell(0, 3).click(button="right")
    expect(board.counter).to_have_text("1")
    go_on = tmp_path / "go on"
    cell = lab.start(f"import os; print('busy')\nwhile not os.path.exists({str(go_on)!r}): time.sleep(0.05)")
    try:
        expect(cell.locator(".jp-OutputArea")).to_contain_text("busy")
        board.cell(0, 0).click()
        board.cell(0, 1).click(button="right")
        board.switch("Odds").click()
        expect(board.root).to_contain_text("Waiting for the kernel")
        expect(board.cell(0, 0)).to_have_attribute("data-marks", "pending")
        board.expect_cell(0, 1, "flag")
        expect(board.switch("Odds")).not_to_be_checked()
    finally:
        go_on.touch()
    board.expect_cell(0, 0, "1")
    expect(board.switch("Odds")).to_be_checked()
    expect(board.root).not_to_contain_text("Waiting for the kernel")


def test_a_lost_connection_is_called_offline_and_the_click_arrives_once_it_is_back(lab, board):
    board.cell(0, 3).click(button="right")
    expect(board.counter).to_have_text("1")
    kernel = f"{PANEL}.sessionContext.session.kernel"
    lab.page.evaluate(f"() => {{ {kernel}._clearSocket(); {kernel}._updateConnectionStatus('connecting') }}")
    try:
        board.cell(0, 0).click()
        expect(board.root).to_contain_text("Offline")
        expect(board.root).not_to_contain_text("busy")
    finally:
        lab.page.evaluate(f"{kernel}.reconnect()")
    board.expect_cell(0, 0, "1")
    expect(board.root).not_to_contain_text("Offline")


def test_an_error_in_a_handler_shows_as_text(lab, board):
    lab.python("def fail(change): raise KeyError('<b>oops</b>')\nboard.observe(fail, 'status')")
    board.cell(0, 0).click()
    expect(board.error).to_contain_text("KeyError: '<b>oops</b>'")
    board.expect_cell(0, 0, "1")


def test_a_huge_board_scrolls_with_only_the_cells_in_sight(lab):
    board = Board(lab.run("board = Minesweeper(rows=1000, cols=1000, mines=200_000, seed=1); board"))
    board.cell(0, 0).press("Control+End")
    lab.page.keyboard.press("f")
    board.expect_cell(999, 999, "flag")
    expect(board.cell(999, 999)).to_be_in_viewport()
    board.grid.evaluate("grid => grid.parentElement.scrollTo(14000, 14000)")
    board.cell(505, 505).click()
    board.expect_cell(505, 505, "0")
    assert board.grid.get_by_role("gridcell").count() < 2000
    assert board.accessibility_faults() == []


def test_after_a_reload_the_game_and_its_clock_are_there(lab, board):
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    expect(board.clock).not_to_have_text("0")
    lab.reload()
    board.expect_view(["####", "112#", "..11", "...."])
    earliest = int(lab.value("board.game.elapsed"))  # The kernel answers in order, so the view's hello is done.
    assert 1 <= earliest <= int(board.clock.inner_text()) + 1
    board.cell(0, 0).click()
    board.expect_cell(0, 0, "1")


def test_after_a_restart_the_board_says_so_and_the_stepper_plays_on(lab, board):
    stepper = Stepper(lab.run("FloodFill()"))
    lab.restart_kernel()
    board.cell(0, 0).click(button="right")
    expect(board.root).to_contain_text("restarted")
    expect(board.root).to_contain_text("Your last click was dropped.")
    board.switch("Odds").click()
    board.level.select_option("Advanced")
    board.expect_cell(0, 0, "covered")
    expect(board.switch("Odds")).not_to_be_checked()
    expect(board.level).to_have_value("custom")
    stepper.button("Next line").click()
    expect(stepper.slider).to_have_value("1")
