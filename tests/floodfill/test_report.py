"""What a report gives besides its verdict: plain data, and HTML that reads in order."""

import base64
import json
import re
from html import unescape

import pytest

from minesweeper_widget import Problem, check_fill

NEVER_SPREADS = """
def fill(board, cell):
    board.reveal(cell)
    if board.count(cell) != 0:
        for near in board.neighbors(cell):
            if not board.is_revealed(near):
                fill(board, near)
"""
RIGHT = NEVER_SPREADS.replace("!=", "==")


def paragraphs(report):
    """The text of each paragraph and each title, in order."""
    found = re.findall(r"<p .*?</p>|(?<=>)(?:Expected|Your fill)(?=</div>)", report._repr_html_())
    return [unescape(re.sub("<.*?>", "", each)) for each in found]


@pytest.mark.repair_search
def test_a_failure_reads_in_order_and_loses_none_of_its_message():
    report = check_fill(NEVER_SPREADS)
    headline, line, expected, actual, _, advice = paragraphs(report)
    assert (line, expected, actual) == ("Line 4 if board.count(cell) != 0:", "Expected", "Your fill")
    assert headline.count(". ") == 1
    told = f"{headline.removeprefix('Not yet. ')} {advice.removeprefix('What to think about. ')}"
    assert f"{told} The line is: {report.line}" == report.message.replace("`", "")


@pytest.mark.repair_search
@pytest.mark.parametrize("source", [RIGHT, NEVER_SPREADS, "def fill(board, start:"])
def test_any_report_gives_plain_data_and_a_page(source):
    report = check_fill(source)
    data = json.loads(json.dumps(report.to_dict()))
    assert list(data) == ["passed", "kind", "score", "message", "line", "line_number", "remarks"]
    assert data == {name: getattr(report, name) for name in data}
    page = report.to_html(title="<Ann é>")
    assert (page.isascii(), "<h1>&lt;Ann &#233;&gt;</h1>" in page) == (True, True)
    assert ("showPage" in page) == (report.map is not None)


ENDLESS_PAINT = """
def paint(grid, row, col, color):
    while True:
        grid[row][col] = color
"""


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (RIGHT.replace("not board.is_revealed(near)", "True"), "minesweeper"),
        (RIGHT + "def main(board, start):\n    fill(board, start)\n    raise ValueError", "minesweeper"),
        (RIGHT + "def main(board, start):\n    fill(board, start)\n    while True: pass", "minesweeper"),
        (ENDLESS_PAINT, "paint"),
    ],
)
def test_a_fill_whose_cells_are_right_gets_no_two_equal_pictures(source, problem):
    html = check_fill(source, problem, entry="main" if "main" in source else None)._repr_html_()
    pictures = re.findall(r'<img src="(.*?)"', html)
    assert len(pictures) == len(set(pictures)) > 0
    assert ("Expected" in html, "The cells are right, but it did not finish." in html) == (False, True)


def any_cell(grid):
    return max((row, col) for row, line in enumerate(grid) for col in range(len(line)))


def mark_any_cell(grid):
    grid[-1][-1] = 7


@pytest.mark.parametrize(
    ("solve", "accept"),
    [(any_cell, lambda answer, *_: len(answer) == 2), (mark_any_cell, lambda answer, *_: "7" in str(answer))],
)
def test_of_several_right_answers_one_is_shown_and_no_cell_is_framed_as_wrong(solve, accept):
    html = check_fill("def fill(grid):\n    grid[0][0] = 5", Problem(solve, [[0, 1]], accept=accept))._repr_html_()
    assert ("One right answer" in html, "Expected" in html) == (True, False)
    pictures = [base64.b64decode(each).decode() for each in re.findall(r'base64,(.*?)"', html)]
    assert pictures
    assert not any('class="current"' in each for each in pictures)
