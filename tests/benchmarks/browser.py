"""From a gesture to the paint that answers it, in real JupyterLab."""

import random
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.benchmarks.measuring import Figure, interleaved, report
from tests.browser.lab import Notebook, jupyter
from tests.browser.servers import chromium
from tests.browser.widgets import Board, Stepper
from tests.games import cells_with

FRAME = 1 / 60
PEERS = '''
import anywidget, itertools

class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "echo";
        button.textContent = "echo";
        button.onmouseup = () => model.send({});
        model.on("msg:custom", () => button.setAttribute("data-state", Math.random()));
    } }"""

echo = Echo()
echo.on_msg(lambda widget, content, buffers: widget.send(content))

def buttons():
    layout = ipywidgets.Layout(width="28px", height="28px")
    cells = [ipywidgets.Button(layout=layout) for _ in range(480)]
    return ipywidgets.GridBox(cells, layout={"grid_template_columns": "repeat(30, 28px)"})

floods = (game for seed in itertools.count() if (game := Game("advanced", seed=seed)).reveal(8, 15) >= 200)
advanced = Minesweeper(next(floods))
huge = Minesweeper(rows=1000, cols=1000, mines=100_000, seed=1, start=(500, 500), layout={"width": "900px"})
numbers = [(r, c) for r, line in enumerate(huge.game.mine_map().split()[:18]) for c in range(25) if line[c].isdigit()]
numbers = [(r, c) for r, c in numbers if huge.game.view()[r][c] == "#"]
'''
# A task that is queued from an animation frame runs once that frame is painted.
STOPWATCH = """() => {
    window.painted = () => new Promise(done => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => done(performance.now());
        channel.port2.postMessage(0);
    }));
    window.changed = (node, options, test) => new Promise(done => {
        const observer = new MutationObserver(() => { if (test()) { observer.disconnect(); done() } });
        observer.observe(node, options);
    });
}"""

# What the page sends reaches the server 300 ms late, in order.
SLOW_LINE = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300) };
    window.quickLine = () => { WebSocket.prototype.send = send };
}"""
AUTOPLAY = """
def autoplay_seconds():
    started = time.perf_counter()
    solver.autoplay(large.game)
    return time.perf_counter() - started
"""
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


def gesture_to_paint(target, event="mouseup", attribute="data-state", button="left"):
    target.hover()
    target.page.wait_for_timeout(100)  # Let what came before finish painting.
    target.evaluate(
        """(node, [event, attribute]) => {
            let started;
            addEventListener(event, (happened) => { started = happened.timeStamp }, { capture: true, once: true });
            const change = changed(node, { attributeFilter: [attribute] }, () => true);
            window.time = change.then(painted).then(ended => ended - started);
        }""",
        [event, attribute],
    )
    target.page.mouse.down(button=button)
    target.page.wait_for_timeout(random.uniform(40, 57))  # So that clicks fall anywhere within a frame.
    target.page.mouse.up(button=button)
    return target.page.evaluate("window.time") / 1000


def clicks(lab):
    lab.run(PEERS)
    cell = lab.run("display(echo, advanced, huge)")
    echo, advanced, huge = cell.locator(".echo"), Board(cell, 0), Board(cell, 1)
    numbers = lab.value("numbers")
    number = cells_with(lab.value("advanced.game.mine_map().split()"), "1")[0]

    def flood(_, **moment):
        lab.python("advanced.game.restart()")
        advanced.expect_cell(8, 15, "covered")
        return gesture_to_paint(advanced.cell(8, 15), **moment)

    def one_number(_):
        lab.python("advanced.game.restart()")
        advanced.expect_cell(*number, "covered")
        return gesture_to_paint(advanced.cell(*number))

    bare, single, flooding, on_huge, press = interleaved(
        101,
        lambda _: gesture_to_paint(echo),
        one_number,
        flood,
        lambda turn: gesture_to_paint(huge.cell(*numbers[turn])),
        lambda turn: flood(turn, event="mousedown", attribute="data-pressed"),
    )
    report("click to paint, one number on Advanced", single, "bare echo", bare, 1.3)
    report("click to paint, a flood of 200 cells on Advanced", flooding, "bare echo", bare, 1.3)
    report("click to paint, 1000x1000", on_huge, "bare echo", bare, 3)
    report("press to pressed look", press, "one frame", FRAME, 1)


def slow_line(lab):
    lab.clear()
    board = Board(lab.run("board = Minesweeper(Game.from_map(['.*' * 15] * 16)); board"))

    def flag(turn):
        row, pair = divmod(turn, 15)
        time = gesture_to_paint(board.cell(row, 2 * pair + 1), button="right")
        expect(board.counter).to_have_text(str(239 - turn))  # Python's answer.
        board.expect_cell(row, 2 * pair + 1, "flag")
        return time

    def reveal(turn):
        row, pair = divmod(turn, 15)
        time = gesture_to_paint(board.cell(row, 2 * pair), attribute="data-marks")
        expect(board.cell(row, 2 * pair)).not_to_have_attribute("data-state", "covered")
        return time

    lab.page.evaluate(SLOW_LINE)
    flagging, revealing = interleaved(41, flag, reveal)
    lab.page.evaluate("quickLine()")
    report("300 ms added to each round trip: a flag shows", flagging, "one frame", FRAME, 2)
    report("300 ms added to each round trip: a waiting reveal is marked", revealing, "one frame", FRAME, 2)


def autoplay_with_odds(lab):
    lab.clear()
    board = Board(lab.run(f"{AUTOPLAY}\nlarge = Minesweeper(); large"))

    def play(seed, odds):
        lab.python(f"large.game = Game(rows=300, cols=300, mines=13_500, seed={seed}, start=(150, 150))")
        expect(board.counter).to_have_text("13500")
        board.expect_face("idle")
        if odds:
            board.switch("Odds").click()
            expect(board.root).to_contain_text("Chance of a mine")
        time = lab.value("autoplay_seconds()")
        expect(board.face).not_to_have_attribute("data-face", "idle")
        return time

    on, off = interleaved(7, lambda seed: play(seed, odds=True), lambda seed: play(seed, odds=False))
    report("`autoplay` on a shown 300x300 board with Odds on", on, "Odds off", off, 3)


def first_paint(lab, code, selector):
    lab.clear()
    lab.page.wait_for_timeout(500)
    lab.page.evaluate(
        """(selector) => {
            const all = () => document.querySelectorAll(selector).length >= 480;
            let started;
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            kernel.anyMessage.connect((_, { msg }) => { if (msg.content.code) started ??= performance.now() });
            const change = changed(document.body, { childList: true, subtree: true }, all);
            window.time = change.then(painted).then(ended => ended - started);
        }""",
        selector,
    )
    lab.run(code)
    return lab.page.evaluate("window.time") / 1000


def slowest_jump(slider):
    times = slider.evaluate(JUMPS)
    return max(Figure(times[jump::20]) for jump in range(20))  # Twenty jumps, each made five times.


def sliders(lab):
    for rows, cols, algorithm in (16, 30, "queue"), (16, 30, "recursive"), (50, 50, "queue"):
        lab.clear()
        stepper = Stepper(lab.run(f"FloodFill(['.' * {cols}] * {rows}, algorithm={algorithm!r})"))
        name = f"slider to paint, {algorithm} on {rows}x{cols}, the slowest of 20 jumps"
        report(name, slowest_jump(stepper.slider), "one frame", FRAME, 3 if rows == 50 else 2)
    lab.clear()
    board = Board(lab.run(WON))
    board.button("Review").click()
    slowest = slowest_jump(board.root.get_by_role("slider", name="Move"))
    report('"Move" slider to paint, Advanced, the slowest of 20 jumps', slowest, "one frame", FRAME, 2)


def run():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyter(Path(folder)) as address:
        lab = Notebook(browser.new_page(viewport={"width": 1400, "height": 1700}), address)
        lab.page.evaluate(STOPWATCH)
        clicks(lab)
        slow_line(lab)
        autoplay_with_odds(lab)
        sliders(lab)
        ours, grid = interleaved(
            7,
            lambda _: first_paint(lab, "Minesweeper('advanced')", "[role=gridcell]"),
            lambda _: first_paint(lab, "buttons()", ".widget-button"),
        )
        report("first paint, Advanced", ours, "480 Buttons", grid, 1 / 8)
