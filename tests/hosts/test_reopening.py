"""What a board says in JupyterLab once its page or its kernel has come and gone."""

import base64
import json

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PANEL, Notebook, jupyter
from tests.browser.widgets import SMALL, Board, Stepper
from tests.hosts.environments import run

GAME = f"from minesweeper_widget import *\nboard = Minesweeper({SMALL})\nboard"
OPENED = ["####", "112#", "..11", "...."]
NO_KERNEL = "Disconnected: the kernel was restarted or shut down. Run the cells above, and then this one."


@pytest.fixture
def lab(current, page, tmp_path, monkeypatch):
    monkeypatch.setenv("MINESWEEPER_DATA", str(tmp_path / "data"))
    with jupyter(tmp_path, environment=current) as address:
        yield Notebook(page, address)


def shut_down(lab):
    lab.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")


def expect_no_kernel(board):
    expect(board.root).to_contain_text(NO_KERNEL)
    shown = board.clock.text_content(), board.level.input_value()
    board.switch("Odds").click()
    board.level.select_option("advanced")
    board.page.wait_for_timeout(1500)  # Long enough for a running clock to show it.
    assert (board.clock.text_content(), board.level.input_value()) == shown
    expect(board.switch("Odds")).not_to_be_checked()
    expect(board.root).to_contain_text(NO_KERNEL)


def test_play_save_shut_down_reopen_and_export(lab, current, page, tmp_path):
    board = Board(lab.run("from minesweeper_widget import *\nMinesweeper()"))
    lab.run(f"FloodFill({SMALL}, start=(2, 1))")
    board.cell(4, 4).click()
    board.expect_cell(4, 4, "0")
    played = board.view()
    ways_back = page.locator(".msw-way-back:visible")
    expect(ways_back).to_have_count(0)
    lab.command("docmanager:save")
    run(current / "bin/jupyter-nbconvert", "--to=html", tmp_path / "test.ipynb")
    shut_down(lab)
    expect_no_kernel(board)

    page.reload()
    lab.wait_for_kernel()
    expect(ways_back).to_have_count(2)
    expect(ways_back.first).to_contain_text("Run the cells above, and then this one. If a game was under way")
    lab.command("notebook:run-all-cells")
    board.button("Resume last game").click()
    board.expect_view(played)
    expect(ways_back).to_have_count(0)

    page.context.set_offline(True)
    page.goto((tmp_path / "test.html").as_uri())
    pictures = page.locator(".jp-RenderedSVG img").evaluate_all("all => all.map(img => img.naturalWidth && img.src)")
    assert (len(pictures), ways_back.count()) == (2, 0)
    for picture in pictures:
        assert b"As it was when the cell ran." in base64.b64decode(picture.partition(",")[2])


def test_a_board_from_saved_state_does_not_call_an_idle_kernel_busy(lab, page, tmp_path):
    lab.command("@jupyter-widgets/jupyterlab-manager:saveWidgetState")
    board = Board(lab.run(GAME))
    stepper = Stepper(lab.run("FloodFill()"))
    board.cell(2, 1).click()
    board.expect_view(OPENED)
    lab.command("docmanager:save")
    assert "widgets" in json.loads((tmp_path / "test.ipynb").read_text(encoding="utf-8"))["metadata"]
    lab.restart_kernel()  # The new kernel is up before the reload, so that JupyterLab does not race with its start.

    page.reload()
    lab.wait_for_kernel()
    board.expect_view(OPENED)
    expect_no_kernel(board)
    stepper.button("Next line").click()
    expect(stepper.slider).to_have_value("1")


def test_a_reload_after_many_runs_brings_back_old_and_new_boards(lab):
    old = Board(lab.run(GAME))
    old.cell(2, 1).click()
    old.expect_view(OPENED)
    for _ in range(20):
        lab.python("for _ in range(5): FloodFill()")
    new = Stepper(lab.run("FloodFill()"))

    sizes = []
    lab.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    # JupyterLab gives up on a widget after two seconds by this clock. So that the verdict is the same on a slow
    # machine, the clock stands still, and the size of what is sent stands for the time.
    lab.page.add_init_script("const now = Date.now(); Date.now = () => now")
    lab.reload()
    expect(old.grid).to_be_visible()
    expect(new.grid).to_be_visible()
    assert max(sizes) < 3_000_000  # Sent whole, these widgets would be 12 MB.
    old.expect_view(OPENED)
    old.cell(0, 1).click(button="right")
    old.expect_cell(0, 1, "flag")
    new.button("Next line").click()
    expect(new.slider).to_have_value("1")
