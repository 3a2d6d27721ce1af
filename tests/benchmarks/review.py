"""From a jump of the review's slider to the paint that answers it, in real JupyterLab."""

import tempfile
from pathlib import Path

from tests.benchmarks.browser import FRAME, STOPWATCH
from tests.benchmarks.measuring import Figure, report
from tests.browser.lab import Notebook, jupyter
from tests.browser.servers import chromium
from tests.browser.widgets import Board

WON = """
games = (Game("advanced", seed=seed) for seed in range(100))
Minesweeper(next(game for game in games if solver.autoplay(game, delay=1e-9) == "won"))"""
JUMPS = """async (slider) => {
    const times = [];
    for (let jump = 1; jump <= 100; jump++) {
        await new Promise(done => setTimeout(done, 50 + jump % 17));
        const started = performance.now();
        slider.value = Math.round(slider.max * (jump % 20 * 0.618 % 1));
        slider.dispatchEvent(new Event("input"));
        times.push((await painted() - started) / 1000);
    }
    return times;
}"""


def run():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyter(Path(folder)) as address:
        lab = Notebook(browser.new_page(viewport={"width": 1400, "height": 1000}), address)
        lab.page.evaluate(STOPWATCH)
        board = Board(lab.run(WON))
        board.button("Review").click()
        times = board.root.get_by_role("slider", name="Move").evaluate(JUMPS)
    slowest = max(Figure(times[jump::20]) for jump in range(20))  # Twenty jumps, each made five times.
    report('"Move" slider to paint, Advanced, the slowest of 20 jumps', slowest, "one frame", FRAME, 2)
