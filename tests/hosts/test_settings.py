"""Settings of a host that the widgets must respect."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Notebook, jupyter
from tests.browser.widgets import Board, Stepper


@pytest.fixture(scope="module")
def lab(current, browser, tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("lab"), environment=current) as address, browser.new_context() as context:
        yield Notebook(context.new_page(), address)


@pytest.mark.parametrize(
    ("classes", "scheme", "strong_edges"),
    [
        ("vscode-light", "light", False),
        ("vscode-dark", "dark", False),
        ("vscode-high-contrast", "dark", True),
        ("vscode-high-contrast vscode-high-contrast-light", "light", True),
    ],
)
def test_the_classes_that_vs_code_gives_its_themes(classes, scheme, strong_edges, lab):
    lab.clear()
    board = Board(lab.run("Minesweeper()"))
    line, ink, shown = board.root.evaluate(
        """(frame, classes) => {
            document.body.classList.add(...classes);
            const style = getComputedStyle(frame);
            const values = ["--msw-line", "--msw-ink", "color-scheme"].map(name => style.getPropertyValue(name));
            document.body.classList.remove(...classes);
            return values;
        }""",
        classes.split(),
    )
    assert (shown, line == ink) == (scheme, strong_edges)


def test_with_the_debugger_on_a_fill_prints_no_warnings(lab):
    lab.clear()
    debugger = lab.page.locator(".jp-DebuggerBugButton")
    debugger.click()
    deadline = time.monotonic() + 90
    while not lab.value("__import__('debugpy').is_client_connected()"):
        assert time.monotonic() < deadline
        lab.page.wait_for_timeout(200)
    cell = lab.run("def fill(board, start):\n    board.reveal(start)\ndisplay(check_fill(fill), FloodFill())")
    Stepper(cell).to_the_end()
    expect(cell.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
