"""One step of a lesson as a still picture."""

from collections.abc import Sequence

from ..engine.cells import Cell
from ..floodfill.lesson import Lesson
from ..floodfill.timeline import Timeline
from ..floodfill.tracing.recording import Recording
from ..render.colors import order_color
from ..render.grid_svg import COVERED, WAITING, Drawing, Face, face_of, side_by_side


def step_picture(lesson: Lesson, position: int, order: bool, caption: Sequence[str] = ()) -> str:
    """Each algorithm's board at this position of the slider. With `order`, open cells show when they opened."""
    timeline = Timeline(lesson.recordings)
    drawings = [_drawing(lesson, each, timeline.step_of(each, position), order) for each in lesson.recordings]
    return side_by_side(f"Flood fill: {lesson.title}, at step {position} of {timeline.last}", drawings, caption)


def _drawing(lesson: Lesson, recording: Recording, number: int, order: bool) -> Drawing:
    step = recording.at(number)
    turns = {cell: turn for turn, cell in enumerate(recording.opened) if recording.opens[turn] <= number}

    def face(cell: Cell) -> Face:
        turn = turns.get(cell)
        plain = face_of(lesson.problem.name, lesson.case.at(cell), None if turn is None else recording.labels[turn])
        if order and turn is not None:
            return Face(order_color(turn, len(recording.opened)), plain.text)
        return Face(WAITING, plain.text) if plain.fill == COVERED and cell in step.waiting else plain

    return Drawing(
        faces=[[face((row, col)) for col in range(lesson.case.cols)] for row in range(lesson.case.rows)],
        marks={
            "start": [lesson.case.start],
            "current": [step.cell],
            "waiting": step.waiting,
            "seen": step.seen - step.waiting,
        },
        heading=recording.name if len(lesson.recordings) > 1 else "",
    )
