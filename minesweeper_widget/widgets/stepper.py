"""The flood-fill stepper."""

from __future__ import annotations  # Shift+Tab then shows the short names below, and not all that they stand for.

from collections.abc import Iterator, Sequence
from typing import Any

import traitlets

from ..engine.grid import Cell
from ..errors import check_keywords, in_range
from ..floodfill import export
from ..floodfill.lesson import Algorithms, Lesson
from ..floodfill.problems.problem import Problem
from ..floodfill.program.entry import Fill
from ..floodfill.trace.recording import Playback, Step
from ..formats.map_text import MapSource
from ..game import Game
from ..session.protocol import LOCK, CellEdit, Inbox
from .base import BoardWidget, Checked

BoardLike = Game | MapSource | Lesson | None
KEYWORDS = (
    *("board", "grid", "start", "algorithm", "problem", "color", "goal"),
    *("entry", "call", "step", "cell_size", "layout"),
)


def _step_from_the_page(step: Any, fill: FloodFill) -> Any:
    """The page may be a recording behind, so its step is brought into range instead of refused."""
    return min(max(step, 0), fill.steps) if type(step) is int else fill.step


class FloodFill(BoardWidget):
    """Steps through a flood fill, one line of its code at a time.

    Args:
        board: For "minesweeper", a map or a Game, which is left alone. For any other problem, a grid as lists, rows of
            text or a NumPy array. Each problem has one of its own.
        start: The (row, col) at which the fill starts. "islands" has none.
        algorithm: "queue" or "bfs", "stack", "recursive" or "dfs", and for "minesweeper" "scanline"; or your own
            function, class, source text or Path. A list of up to six runs side by side. By default it is "queue", or
            a `Problem`'s solution.
        problem: "minesweeper" for `fill(board, start)`, "minesweeper-grid" for `update(board, click)`, "paint" for
            `paint(grid, row, col, color)`, "islands" for `islands(grid)`, or a `Problem` of your own.
        color: For "paint", the new colour, from 0 to 9. None picks one that the grid lacks.
        goal: The (row, col) of the goal, for a `Problem` that has one.
        entry: The name of the function to call, where a student's class, text or file has several that fit.
        call: As for `check_fill`.
        step: The step to show first. Set `fill.step` later to move the slider, or read it to see where it is.
        cell_size: The side of a cell in pixels, from 8 to 96. With None, the cells shrink to fit the page.
        options: `layout`, which is an ipywidgets Layout, and `grid`, which is another name for `board`.

    A loop over the widget gives each step of the first algorithm.

    >>> fill = FloodFill(["..*", "..."], start=(0, 0), algorithm=["queue", "stack"])
    >>> fill.step = fill.steps
    >>> fill.view()
    ['.1#', '.1#']
    >>> FloodFill([[1, 1], [0, 1]], (0, 0), problem="paint", color=7).view()
    ['11', '01']
    """

    step = Checked(0, lambda fill, value: in_range("step", value, 0, fill.steps)).tag(
        sync=True, from_json=_step_from_the_page
    )

    _kind = traitlets.Unicode("lesson").tag(sync=True)
    # The page gets it as text, which ipywidgets does not search item by item. The text is large, and so is not kept.
    _lesson = traitlets.Instance(Lesson).tag(sync=True, to_json=lambda lesson, _: lesson.to_json())
    # A view tells of its move in the first, and all views hear of it in the second. See js/src/lesson/position.ts.
    _move = traitlets.Dict().tag(sync=True, echo_update=False)
    _position = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        board: BoardLike = None,
        start: Cell | None = None,
        algorithm: Algorithms = "default",
        problem: Problem | str = "minesweeper",
        color: int | None = None,
        *,
        goal: Cell | None = None,
        entry: str | None = None,
        call: Fill | None = None,
        step: int = 0,
        cell_size: int | None = None,
        **options: Any,
    ) -> None:
        check_keywords(options, KEYWORDS)
        if board is not None and "grid" in options:
            raise TypeError("board and grid are two names for one argument, so give only one of them")
        board = options.pop("grid", board)
        if not isinstance(board, Lesson):
            board = Lesson.of(board, start, algorithm, problem, color, entry, goal, call)
        step = in_range("step", step, 0, board.last_step)
        super().__init__(Inbox([CellEdit], self._act), _lesson=board, step=step, cell_size=cell_size, **options)

    @property
    def steps(self) -> int:
        """The last step, at which every algorithm stands at its own end.

        It is the first algorithm's last step, unless another opens more cells: the steps that it needs are added.
        """
        return self._lesson.last_step

    def view(self) -> list[str]:
        """The first algorithm's board at the current step, with a string for each row.

        For "minesweeper" it is written as by `Game.view()`, and for a grid as its values, with "?" for one that
        takes several characters. For "islands", the land that has been counted shows its island's letter, from A.
        """
        first = self._lesson.recordings[0]
        return Playback(first).go_to(min(self.step, first.steps)).view

    def to_svg(self, order: bool = True) -> str:
        """The current step as an SVG picture, with each algorithm's board and its marks.

        Args:
            order: Whether open cells are coloured by when they opened, from light to dark.

        >>> FloodFill(step=100).to_svg()[:4]
        '<svg'
        """
        return export.to_svg(self._lesson, self.step, order)

    def to_html(self) -> str:
        """One page that plays the record from the current step, with no kernel and no network.

        Save it with `Path("fill.html").write_text(fill.to_html())`, and open that file in a browser.
        """
        return export.to_html(self._lesson, self.step, None if self._fit else self.cell_size)

    def __iter__(self) -> Iterator[Step]:
        """The first algorithm's steps, from 0. The widget stays where it is."""
        return self._lesson.recordings[0].play()

    def __repr__(self) -> str:
        start = self._lesson.case.start
        return f"<FloodFill {self._lesson.title}{f' from {start}' if start else ''}>"

    def _picture(self, caption: Sequence[str]) -> str:
        return export.to_svg(self._lesson, self.step, order=False, caption=caption)

    def _act(self, edit: CellEdit, _message: object) -> None:
        self._lesson, self.step = self._lesson.edited(edit.type, edit.cell, edit.color, self.step)

    @traitlets.observe("_move")
    def _tell_the_other_views(self, _change: object) -> None:
        with LOCK:
            self.step = _step_from_the_page(self._move.get("step"), self)
            self._position = self._move | {"step": self.step}
