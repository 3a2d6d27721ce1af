"""The site: the wait for the Play page, on loopback and at 10 Mbit/s, and a click in JupyterLite."""

import gzip
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter, sleep

from minesweeper_widget import Game
from tests.benchmarks.browser import PEERS, STOPWATCH, gesture_to_paint
from tests.benchmarks.measuring import Figure, interleaved, report
from tests.browser.servers import chromium
from tests.browser.widgets import Board
from tests.games import cells_with
from tests.hosts.environments import ROOT
from tests.hosts.environments import run as run_program
from tests.hosts.site import PATIENCE, Files, Visit, build, serve_files

WINDOW = {"width": 1400, "height": 1700}
BYTES_A_SECOND = 10_000_000 / 8
PIECE_BYTES = 16_384
BARE = "bare Pyodide, 1 + 1"
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => (document.title = data);
</script>"""
BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""


@cache
def gzipped(file):
    return gzip.compress(file.read_bytes(), 6)


class AnyType(Files):
    def guess_type(self, path):
        return "text/javascript" if str(path).endswith(".mjs") else super().guess_type(path)  # Bare Pyodide needs it.


class SlowLink(AnyType):
    """Sends each file gzipped, over one link that all requests share. A browser's own throttling spares workers."""

    link = threading.Lock()
    free_at = 0.0

    def do_GET(self):  # noqa: N802
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.exists():
            self.send_error(404)
            return
        content = gzipped(file)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            for start in range(0, len(content), PIECE_BYTES):
                self.send_in_turn(content[start : start + PIECE_BYTES])

    def send_in_turn(self, piece):
        """A thread that wakes a little late does not slow the link."""
        with self.link:
            due = SlowLink.free_at = max(SlowLink.free_at, perf_counter() - 0.02) + len(piece) / BYTES_A_SECOND
        sleep(max(due - perf_counter(), 0))
        self.wfile.write(piece)


def add_bare_pyodide(site):
    """The peer is the same release of Pyodide as it is published, in a worker, with nothing else."""
    version = "from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION; print(PYODIDE_VERSION)"
    release = f"pyodide@{run_program(ROOT / '.venv/site/bin/python', '-c', version).strip()}"
    run_program("tar", "xzf", run_program("npm", "pack", "--silent", release, cwd=site).strip(), cwd=site)
    (site / "bare.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER)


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


def start(browser, address):
    """The times of bare Pyodide to a sum, and of the Play page to a drawn board and to an answered click."""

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
        for _ in range(6)
    ]
    return map(Figure, zip(*rounds[1:], strict=True))  # In the first round the server compresses the files.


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
        add_bare_pyodide(site)
        with serve_files(site, handler=SlowLink) as host:
            peer, _, answered = start(browser, host.address)
            report("the Play page at 10 Mbit/s, to an answered click", answered, BARE, peer, 1.3)
        with serve_files(site, handler=AnyType) as host:
            peer, drawn, answered = start(browser, host.address)
            report("the Play page, from its address to a drawn board", drawn, BARE, peer, 0.3)
            report("the Play page, from its address to an answered click", answered, BARE, peer, 1.7)
            clicks(browser, host.address)
