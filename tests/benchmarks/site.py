"""The site, served on loopback: the wait for a board on the Play page, and a click in JupyterLite."""

import tempfile
from pathlib import Path
from time import perf_counter

from minesweeper_widget import Game
from tests.benchmarks.browser import PEERS, STOPWATCH, gesture_to_paint
from tests.benchmarks.measuring import Figure, interleaved, report
from tests.browser.servers import chromium
from tests.browser.widgets import Board
from tests.games import cells_with
from tests.hosts.site import PATIENCE, Visit, build, serve_files

WINDOW = {"width": 1400, "height": 1700}
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => (document.title = data);
</script>"""
BARE_WORKER = """import { loadPyodide } from "./static/pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""


def first_visit(browser, address, *waits):
    """The time from the address to the end of each wait, in a browser that has nothing of the site stored."""
    with browser.new_context(viewport=WINDOW) as context:
        page, times = context.new_page(), []
        started = perf_counter()
        page.goto(address, wait_until="commit")
        for wait in waits:
            wait(page)
            times.append(perf_counter() - started)
        return times


def start(browser, address, site):
    """The peer is the site's own copy of Pyodide, in a worker, with nothing else."""
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER)

    def a_sum(page):
        page.wait_for_function("document.title === '2'", timeout=PATIENCE)

    def a_board(page):
        page.wait_for_function("document.querySelectorAll('[role=gridcell]').length === 81")
        page.evaluate("new Promise(requestAnimationFrame)")

    def an_answered_click(page):
        Board(page).cell(4, 4).click()
        page.wait_for_function("""document.querySelector('[role=gridcell][data-state="0"]')""", timeout=PATIENCE)

    rounds = [
        first_visit(browser, f"{address}bare.html", a_sum) + first_visit(browser, address, a_board, an_answered_click)
        for _ in range(5)
    ]
    peer, drawn, answered = map(Figure, zip(*rounds, strict=True))
    report("the Play page, from its address to a drawn board", drawn, "bare Pyodide, 1 + 1", peer, 0.3)
    report("the Play page, from its address to an answered click", answered, "bare Pyodide, 1 + 1", peer, 1.7)


def clicks(browser, address):
    site = Visit(browser.new_page(viewport=WINDOW), f"{address}lab/index.html")
    Board(site.page)
    site.page.evaluate(STOPWATCH)
    site.clear()
    game = Game("advanced", seed=1, start=(8, 15))
    numbers = [(row, col) for row, col in cells_with(game.mine_map().split(), "123") if game.view()[row][col] == "#"]
    cell = site.run(f"{PEERS}\ndisplay(echo, Minesweeper('advanced', seed=1, start=(8, 15)))")
    echo, board = cell.locator(".echo"), Board(cell)
    bare, ours = interleaved(
        101, lambda _: gesture_to_paint(echo), lambda turn: gesture_to_paint(board.cell(*numbers[turn]))
    )
    report("click to paint in JupyterLite, one number on Advanced", ours, "bare echo there", bare, 1.5)


def run():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        site = build(Path(folder))
        with serve_files(site) as host:
            start(browser, host.address, site)
            clicks(browser, host.address)
