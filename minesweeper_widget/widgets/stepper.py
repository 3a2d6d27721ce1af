"""The flood-fill stepper."""

from __future__ import annotations  # Shift+Tab then shows the short names below, and not all that they stand for.

from collections.abc import Iterator, Sequence
from typing import Any

import traitlets

from ..engine.cells import Cell
from ..engine.errors import check_keywords, in_range
from ..floodfill.lesson import Algorithms, Lesson
from ..floodfill.timeline import Timeline
from ..floodfill.tracing.recording import Step
from ..formats.maps import MapSource
from ..game import Game
from .base import CELL_SIZE, LOCK, BoardWidget, Checked, check_cell_size
from .page import page
from .protocol import Edit
from .step_picture import step_picture

BoardOrGrid = Game | MapSource | Lesson
KEYWORDS = "board", "grid", "start", "algorithm", "problem", "color", "step", "cell_size", "layout"


def _step_from_the_page(step: Any, fill: FloodFill) -> Any:
    """The page may be a recording behind, so its step is brought into range instead of refused."""
    return min(max(step, 0), fill.steps) if type(step) is int else fill.step


class FloodFill(BoardWidget):
    """Steps through a flood fill, one line of its code at a time.

    Args:
        board: For "minesweeper", a map or a Game, which is left alone. For "paint" and "islands", a grid as lists,
            rows of digits or a NumPy array. Each problem has one of its own.
        start: The (row, col) at which the fill starts. "islands" has none.
        algorithm: "queue", "recursive" or your own function, and for "minesweeper" also "stack" or "scanline".
            A list of up to six runs them side by side.
        problem: "minesweeper" for `fill(board, start)`, "paint" for `paint(grid, row, col, color)`, or "islands"
            for `islands(grid)`.
        color: For "paint", the new colour, from 0 to 9. None picks one that the grid lacks.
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

    _gesture_types = (Edit,)
    _kind = traitlets.Unicode("lesson").tag(sync=True)
    _lesson_json = traitlets.Unicode().tag(sync=True)  # As text, which ipywidgets does not search item by item.
    _fit = traitlets.Bool().tag(sync=True)  # Whether the page may draw cells smaller than `cell_size`.
    # A view tells of its move in the first, and all views hear of it in the second. See js/src/lesson/position.ts.
    _move = traitlets.Dict().tag(sync=True, echo_update=False)
    _position = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        board: BoardOrGrid | None = None,
        start: Cell | None = None,
        algorithm: Algorithms = "queue",
        problem: str = "minesweeper",
        color: int | None = None,
        *,
        step: int = 0,
        cell_size: int | None = None,
        **options: Any,
    ) -> None:
        check_keywords(options, KEYWORDS)
        if board is not None and "grid" in options:
            raise TypeError("board and grid are two names for one argument, so give only one of them")
        board = options.pop("grid", board)
        size = CELL_SIZE if cell_size is None else check_cell_size(cell_size)
        self._lesson = board if isinstance(board, Lesson) else Lesson.of(board, start, algorithm, problem, color)
        step = in_range("step", step, 0, self.steps)
        super().__init__(_lesson_json=self._lesson.to_json(), step=step, cell_size=size, **options)
        self._fit = cell_size is None

    @property
    def steps(self) -> int:
        """The last step, at which every algorithm stands at its own end.

        It is the first algorithm's last step, unless another opens more cells: the steps that it needs are added.
        """
        return Timeline(self._lesson.recordings).last

    def view(self) -> list[str]:
        """The first algorithm's board at the current step, with a string for each row.

        For "minesweeper" it is written as by `Game.view()`, and for "paint" as digits. For "islands", the land that
        has been found shows its island's letter, from A.
        """
        first = self._lesson.recordings[0]
        return first.view(min(self.step, first.steps))

    def to_svg(self, order: bool = True) -> str:
        """The current step as an SVG picture, with each algorithm's board and its marks.

        Args:
            order: Whether open cells are coloured by when they opened, from light to dark.

        >>> FloodFill(step=100).to_svg()[:4]
        '<svg'
        """
        return step_picture(self._lesson, self.step, order)

    def to_html(self) -> str:
        """One page that plays the record from the current step, with no kernel and no network.

        Save it with `Path("fill.html").write_text(fill.to_html())`, and open that file in a browser.
        """
        return page(self._lesson, self.step, self.cell_size, self._fit)

    def __iter__(self) -> Iterator[Step]:
        """The first algorithm's steps, from 0. The widget stays where it is."""
        return self._lesson.recordings[0].play()

    def __repr__(self) -> str:
        start = self._lesson.case.start
        return f"<FloodFill {self._lesson.title}{f' from {start}' if start else ''}>"

    def _picture(self, caption: Sequence[str]) -> str:
        return step_picture(self._lesson, self.step, order=False, caption=caption)

    def _act(self, gesture: Edit) -> None:
        if gesture.type == "start":
            self._lesson = self._lesson.with_start(gesture.cell)
        else:
            self._lesson = self._lesson.with_cell_edited(gesture.cell, gesture.color)
        self._lesson_json = self._lesson.to_json()
        self.step = _step_from_the_page(self.step if gesture.step is None else gesture.step, self)

    @traitlets.validate("cell_size")  # Unlike an observer, this also hears of a size that equals the old one.
    def _keep_the_chosen_size(self, proposal: Any) -> Any:
        self._fit = False
        return proposal.value

    @traitlets.observe("_move")
    def _tell_the_other_views(self, _change: object) -> None:
        with LOCK:
            self.step = _step_from_the_page(self._move.get("step"), self)
            self._position = self._move | {"step": self.step}
