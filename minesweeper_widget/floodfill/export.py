"""A lesson without a kernel: one step as a picture, or the whole as an HTML page that needs no network."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from pathlib import Path

from ..engine.grid import Cell, distance
from ..render.style import ROUTE, Face, order_color
from ..render.svg import Drawing, side_by_side
from .lesson import Lesson
from .trace.decoders import NEAR
from .trace.recording import Playback, Recording, Step

STATIC = Path(__file__).parents[1] / "static"


def to_svg(lesson: Lesson, position: int, order: bool, caption: Sequence[str] = ()) -> str:
    """Each algorithm's board at this position of the slider. With `order`, open cells show when they opened."""
    timeline = lesson.timeline
    drawings = [_drawing(lesson, each, timeline.step_of(each, position), order) for each in lesson.recordings]
    return side_by_side(f"Flood fill: {lesson.title}, at step {position} of {timeline.last}", drawings, caption)


def _drawing(lesson: Lesson, recording: Recording, number: int, order: bool) -> Drawing:
    playback = Playback(recording)
    step, case, turns = playback.go_to(number), lesson.case, playback.orders
    style, cells = lesson.problem.style, {*case.cells(), None}
    visited = {cell for cell, turn in turns.items() if style.marks_visits or recording.labels[turn] is None}
    has_numbers_beside = recording.numbers and not any(recording.labels)  # And not in the grid itself.

    def face(cell: Cell) -> Face:
        turn = turns.get(cell)
        label = lesson.already_open.get(cell) if turn is None else recording.labels[turn]
        given, number = case.at(cell), playback.numbers.get(cell)
        is_numbered = cell in playback.numbers or has_numbers_beside
        plain = style.numbered_face(given, label, number) if is_numbered else style.face(given, label)
        if cell in step.route:
            return replace(plain, fill=ROUTE)
        return replace(plain, fill=order_color(turn, len(recording.opened))) if order and turn is not None else plain

    return Drawing(
        faces=[[face((row, col)) for col in range(case.cols)] for row in range(case.rows)],
        marks={
            "start": [case.start],
            "goal": [case.goal],
            "route": step.route,
            "visited": () if order else visited.difference(step.route),
            "current": [step.cell],
            "waiting": step.waiting - set(playback.path),
            "seen": step.seen - step.waiting - turns.keys(),
        },
        arrows=[] if order else _arrows(recording, step, playback.path),
        heading=recording.name if len(lesson.recordings) > 1 else "",
        has_a_margin=not cells.issuperset(map(recording.cell_of, set(recording.cells))),
    )


def _arrows(recording: Recording, step: Step, calls: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    """Those along the path to the goal, or until that is found those to the current cell and to the cells that wait."""
    if step.route:
        return list(pairwise(step.route))
    cell_of = recording.cell_of
    parents = {cell_of(child): cell_of(parent) for at, parent, child in recording.arrows if at <= step.number}
    way: list[Cell] = []
    cell = _cell_in_turn(recording, step.number)
    while cell and cell not in way:
        way.insert(0, cell)
        cell = parents.get(cell)
    to_waiting = [(parent, cell) for cell in sorted(step.waiting) if (parent := parents.get(cell))]
    return list(dict.fromkeys([*to_waiting, *pairwise(calls or way)]))


def _cell_in_turn(recording: Recording, step: int) -> Cell | None:
    """The cell that was taken last, until the code moves away from it. js/src/lesson/recording.ts has the same rule."""
    began = max((turn for turn in recording.turns if turn <= step), default=None)
    if began is None or step == recording.steps:
        return None
    cell, *since = map(recording.cell_of, recording.cells[began : step + 1])
    has_moved_away = cell and any(distance(cell, each) > NEAR for each in filter(None, since))
    return None if has_moved_away else cell


def to_html(lesson: Lesson, step: int, cell_size: int | None) -> str:
    """The stepper at this step, as a page."""
    title = f"Flood fill: {lesson.title}"
    return page(title, f"<h1>{escape(title)}</h1>{stepper(lesson, step, cell_size)}")


def stepper(lesson: Lesson, step: int, cell_size: int | None = None) -> str:
    """The HTML that puts a stepper at the end of a `page`. With no `cell_size`, the board fits the room."""
    data = lesson.to_json().replace("<", "\\u003c")  # So that no text in it can end the script element.
    return f"""<noscript>The stepper needs JavaScript. In JupyterLab, press Trust HTML above this page.</noscript>
<style>
{(STATIC / "widget.css").read_text(encoding="utf-8")}
</style>
<script type="module">
{(STATIC / "widget.js").read_text(encoding="utf-8")}
showPage(document.querySelector("main"), {data}, {step}, {cell_size or "undefined"});
</script>"""


def page(title: str, body: str) -> str:
    """A whole HTML page round this body, light or dark as the reader's system is."""
    text = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(title)}</title>
<style>
body {{ max-width: 1000px; margin: 0 auto; padding: 10px; font: 15px / 1.45 system-ui, sans-serif; }}
h1 {{ margin: 4px 2px 10px; font-size: 18px; overflow-wrap: anywhere; }}
</style>
</head>
<body>
<main>
{body}
</main>
</body>
</html>
"""
    # Plain ASCII survives whatever encoding the page is saved in. The script and the styles hold nothing else.
    return text.encode("ascii", "xmlcharrefreplace").decode("ascii")
