"""The flood-fill stepper."""

from collections.abc import Iterator
from typing import Any

import traitlets

from ..engine.cells import Cell
from ..engine.errors import check_keywords, in_range
from ..floodfill.lesson import Algorithms, Lesson
from ..floodfill.tracing.recording import Step
from ..formats.maps import MapSource
from ..game import Game
from .base import CELL_SIZE, BoardWidget, Checked, check_cell_size
from .page import page
from .protocol import Edit

BOARD_PIXELS, SMALLEST_DEFAULT_CELL = 560, 12


def _step_from_the_page(step: Any, fill: "FloodFill") -> Any:
    """The page may be a recording behind, so its step is brought into range instead of refused."""
    return min(max(step, 0), fill.steps) if type(step) is int else fill.step


class FloodFill(BoardWidget):
    """Steps through a flood fill, one line of its code at a time.

    `board` is a Game or a map. `algorithm` is "queue", "stack", "recursive" or "scanline", your own function
    `fill(board, start)`, or a list of these to run side by side. A loop over the widget gives each step.
    """

    step = Checked(0, lambda fill, value: in_range("step", value, 0, fill.steps)).tag(
        sync=True, from_json=_step_from_the_page
    )

    _gesture_types = (Edit,)
    _kind = traitlets.Unicode("lesson").tag(sync=True)
    _lesson_json = traitlets.Unicode().tag(sync=True)  # As text, which ipywidgets does not search item by item.

    def __init__(
        self,
        board: Game | MapSource | Lesson | None = None,
        start: Cell | None = None,
        algorithm: Algorithms = "queue",
        *,
        cell_size: int | None = None,
        **traits: Any,
    ) -> None:
        check_keywords(traits, ("board", "start", "algorithm", "cell_size", "step", "layout"))
        cell_size = None if cell_size is None else check_cell_size(cell_size)
        self._lesson = lesson = board if isinstance(board, Lesson) else Lesson.of(board, start, algorithm)
        longest_side = max(lesson.case.rows, lesson.case.cols)
        fitting = min(max(BOARD_PIXELS // longest_side, SMALLEST_DEFAULT_CELL), CELL_SIZE)
        super().__init__(_lesson_json=lesson.to_json(), cell_size=cell_size or fitting, **traits)

    @property
    def steps(self) -> int:
        """The last step."""
        return self._lesson.recordings[0].steps

    def view(self) -> list[str]:
        """The first algorithm's board at the current step, as `Game.view()` gives it."""
        return self._lesson.recordings[0].view(self.step)

    def to_html(self) -> str:
        """One page that plays the record with no kernel and no network."""
        return page(self._lesson, self.step, self.cell_size)

    def __iter__(self) -> Iterator[Step]:
        """The first algorithm's steps, from 0. The widget stays where it is."""
        return self._lesson.recordings[0].play()

    def __repr__(self) -> str:
        return f"<FloodFill {self._lesson.title} from {self._lesson.case.start}>"

    def _view(self) -> list[str]:
        return self.view()

    def _act(self, gesture: Edit) -> None:
        edit = self._lesson.with_start if gesture.type == "start" else self._lesson.with_cell_edited
        self._lesson = edit(gesture.cell)
        self._lesson_json = self._lesson.to_json()
        self.step = _step_from_the_page(gesture.step, self)
