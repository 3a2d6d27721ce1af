"""Games under way outlast a kernel that is killed."""

import json
import os
import signal
import time

from playwright.sync_api import expect

from minesweeper_widget import Game
from tests.browser.widgets import Board


def test_after_a_kill_two_equal_boards_each_resume_their_own_game_with_its_clock(lab, tmp_path):
    def clocks():
        return [Game.load(json.loads(path.read_text())["save"]).elapsed for path in tmp_path.glob("games/*.json")]

    name_the_folder = f"import os; os.environ['MINESWEEPER_DATA'] = {str(tmp_path)!r}"
    lab.python(name_the_folder)
    cells, views = [lab.run("Minesweeper('intermediate')") for _ in range(2)], []
    for board in map(Board, cells):
        board.cell(4, 4).click()
        board.expect_cell(4, 4, "0")
        views.append(board.view())
    deadline = time.monotonic() + 60
    while len(clocks()) < 2 or min(clocks()) < 3:
        assert time.monotonic() < deadline
        time.sleep(0.1)

    os.kill(lab.value("os.getpid()"), signal.SIGKILL)
    lab.restart_kernel()
    lab.python(name_the_folder)
    lab.command("notebook:run-all-cells")
    for board, view in zip(map(Board, cells), views, strict=True):
        board.button("Resume last game").click()
        board.expect_view(view)
        expect(board.clock).not_to_have_text("0")
        assert int(board.clock.inner_text()) >= 3
    lab.python("os.environ['MINESWEEPER_DATA'] = ''")
