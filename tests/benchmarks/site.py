"""The JupyterLite site, served on loopback: its size, the wait for a board, and a click."""

import json
import tempfile
from pathlib import Path
from time import perf_counter

from minesweeper_widget import Game
from tests.benchmarks.browser import PEERS, STOPWATCH, gesture_to_paint
from tests.benchmarks.measuring import interleaved, report
from tests.browser.servers import chromium
from tests.browser.widgets import Board
from tests.games import cells_with
from tests.hosts.site import Visit, build, serve_files

WINDOW = {"width": 1400, "height": 1700}


def first_visit(browser, address, wait):
    """From the address to what `wait` waits for, in a browser that has nothing of the site stored."""
    with browser.new_context(viewport=WINDOW) as context:
        page = context.new_page()
        started = perf_counter()
        page.goto(address)
        wait(page)
        return perf_counter() - started


def start(browser, address, site):
    """The peer is the same site, with `1 + 1` in place of the game's notebook."""
    file = site / "files/play.ipynb"
    game = file.read_text(encoding="utf-8")
    cell = {"cell_type": "code", "id": "sum", "metadata": {}, "source": "1 + 1", "outputs": [], "execution_count": None}
    bare = json.dumps(json.loads(game) | {"cells": [cell]})

    def visit(notebook, wait):
        file.write_text(notebook, encoding="utf-8")
        return first_visit(browser, address, wait)

    def a_sum(page):
        page.wait_for_function("document.querySelector('.jp-OutputArea-output')?.textContent === '2'", timeout=90_000)

    def an_answered_click(page):
        page.wait_for_function("document.querySelector('[role=gridcell]')", timeout=90_000)
        Board(page).cell(4, 4).click()
        page.wait_for_function("""document.querySelector('[role=gridcell][data-state="0"]')""")

    peer, ours = interleaved(5, lambda _: visit(bare, a_sum), lambda _: visit(game, an_answered_click))
    megabytes = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
    report(f"the site ({megabytes:.0f} MB), from its address to an answered click", ours, "bare 1 + 1", peer, 2)


def clicks(browser, address):
    site = Visit(browser.new_page(viewport=WINDOW), address)
    site.page.evaluate(STOPWATCH)
    site.clear()
    game = Game("advanced", seed=1, start=(8, 15))
    numbers = [(row, col) for row, col in cells_with(game.mine_map().split(), "123") if game.view()[row][col] == "#"]
    cell = site.run(f"{PEERS}\ndisplay(echo, Minesweeper('advanced', seed=1, start=(8, 15)))")
    echo, board = cell.locator(".echo"), Board(cell)
    bare, ours = interleaved(
        101, lambda _: gesture_to_paint(echo), lambda turn: gesture_to_paint(board.cell(*numbers[turn]))
    )
    report("click to paint in the site, one number on Advanced", ours, "bare echo there", bare, 1.5)


def run():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = build(Path(folder))
        with serve_files(site) as address:
            start(browser, address, site)
            clicks(browser, address)
