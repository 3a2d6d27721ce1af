"""What the Check my code page says of each built-in problem, and the code that a student starts from."""

from html import escape
from typing import Any, NamedTuple


class Exercise(NamedTuple):
    title: str
    wording: str  # HTML.
    arguments: dict[str, Any]  # Of one small example.
    answer: Any
    starter: str

    @property
    def task(self) -> str:
        """The wording and the example, as HTML."""
        given = ", ".join(f"{name}&nbsp;=&nbsp;{_code(value)}" for name, value in self.arguments.items())
        sample = f"<b>Input</b> <samp>{given}</samp> <b>Answer</b> <samp>{_code(self.answer)}</samp>"
        return f'{self.wording} <span class="sample">{sample}</span>'


def _code(value: object) -> str:
    """A value as Python writes it, but with the double quotes of the starters."""
    return escape(repr(value).replace("'", '"'))


EXERCISES = {
    "islands": Exercise(
        "Count the islands",
        "A cell is 1 for land or 0 for water. Land that touches at a side is one island. Return how many there are.",
        {"grid": [[1, 1, 0], [0, 0, 1]]},
        2,
        """\
def count_islands(grid):
    rows, cols = len(grid), len(grid[0])
    islands = 0
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == 1:
                islands += 1
                # Your code: visit all of this island,
                # so that it is counted only once.
    return islands
""",
    ),
    "paint": Exercise(
        "The paint bucket",
        "Give <code>color</code> to the cell at <code>row</code> and <code>col</code>, and to every cell of its old "
        "colour that joins it by their sides. Change the grid, or return a new one.",
        {"grid": [[1, 1, 0], [0, 1, 0]], "row": 0, "col": 0, "color": 2},
        [[2, 2, 0], [0, 2, 0]],
        """\
def paint(grid, row, col, color):
    old = grid[row][col]
    grid[row][col] = color
    # Your code: go on to the neighbours
    # that have the old colour.
""",
    ),
    "minesweeper": Exercise(
        "Open a Minesweeper board",
        "Open <code>start</code>. Wherever an open cell has no mine next to it, open its neighbours too. The board has "
        "<code>reveal(cell)</code>, <code>count(cell)</code>, <code>is_revealed(cell)</code> and "
        "<code>neighbors(cell)</code>. Below, <code>*</code> is a mine, and the answer is the cells that open.",
        {"board": ["...", "..*"], "start": (0, 0)},
        [(0, 0), (0, 1), (1, 0), (1, 1)],
        """\
def fill(board, start):
    board.reveal(start)
    # Your code: if its count is 0,
    # go on to its neighbours.
""",
    ),
    "minesweeper-grid": Exercise(
        "Minesweeper on lists",
        "A covered cell is <code>M</code> for a mine or <code>E</code>. A clicked mine becomes <code>X</code>. Any "
        "other cell becomes the digit that counts the mines round it, or with none <code>B</code>, and then its "
        "neighbours open too.",
        {"board": [["E", "E", "E"], ["E", "E", "M"]], "click": [0, 0]},
        [["B", "1", "E"], ["B", "1", "M"]],
        """\
def update(board, click):
    row, col = click
    if board[row][col] == "M":
        board[row][col] = "X"
        return board
    # Your code: write "B" or a digit as text,
    # and go on from each "B".
    return board
""",
    ),
}
