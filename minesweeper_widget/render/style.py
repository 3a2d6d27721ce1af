"""The style of a problem: how its cells look, and the words in which the stepper and the report speak of it.

A style is plain data. The page gets it as JSON (see js/src/lesson/style.ts), and `svg.py` draws from it.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from itertools import cycle
from typing import Any, Literal

# They differ in lightness as well as in hue, so they can be told apart without colour vision.
PAINTS = ("#f7f7f7", "#0b5394", "#e69f00", "#007a5a", "#f5e96b", "#882255", "#88ccee", "#b84a00", "#222222", "#cc79a7")
# A digit has its colour in paint, and a maze has dark walls on a light floor.
USUAL_FILLS = {str(digit): fill for digit, fill in enumerate(PAINTS)} | {".": PAINTS[0], " ": PAINTS[0], "#": PAINTS[8]}
# From the first cell that opened to the last. They darken all the way.
ORDER = ("#eaf8d8", "#c2ebb8", "#93dbb0", "#62c6b1", "#3fabb6", "#2374a8", "#3557a0", "#3f3a8c", "#35206b")
FLOOR, ROUTE = PAINTS[0], "#ffc9e3"  # A cell that shows its distance, and one on the path to the goal.


@dataclass(frozen=True)
class Face:
    """The look of one cell, beneath its marks. With no `fill`, it looks as the game's cells do in that `state`."""

    state: str  # The cell's `data-state` on the page.
    name: str = ""  # For the legend and for screen readers, where the state does not say it.
    fill: str = ""
    text: str = ""
    mine: bool = False  # Whether a mine shows through the cover.
    note: str = ""  # Small text in a corner.


COVERED_TILE, MINED_TILE, DETONATED_TILE = Face("covered"), Face("covered", mine=True), Face("detonated")
COUNT_TILES = (Face("0"), *(Face(count, text=count) for count in "12345678"))


@dataclass(frozen=True)
class Words:
    """What a problem calls things."""

    noun: str = "grid"
    source: str = "grid"  # What it is called when it is given as text.
    verb: str = "reaches"  # What a fill does to a cell.
    blank: str = "a {} grid of one value"  # A grid of this size with nothing in the way.
    done: str = "visited"  # What a cell is once the fill has dealt with it.
    count: str = "Cells visited"  # The caption of the number of such cells.
    groups: str = ""  # The caption of the number of groups, where labels number groups of cells.
    question: str = "Which cell is visited next?"
    note: str = ""  # What a report says of a grid that has no start.
    edit_switch: str = "Edit grid"
    edit_advice: str = "Click a cell to give it the brush's value."
    edit_gesture: Literal["mine", "land", "paint"] = "paint"  # Only "paint" has a brush.


@dataclass(frozen=True)
class Style:
    """The faces, words and legend of a problem."""

    faces: Mapping[str, Face]  # By a cell's label in the grid that is given.
    updated: Mapping[str, Face]  # By the label that the fill has given the cell since.
    words: Words = Words()
    legend: tuple[str, ...] = ()  # The keys of the faces that need explaining.
    # For any other label, which stands for "{}". The labels A, B, C and so on take these in turn.
    others: tuple[Face, ...] = (Face("written", "{}", "#999999", "{}"),)
    marks_visits: bool = False  # Whether a visited cell needs a mark, because its face does not tell.

    def face(self, given: str, label: str | None = None) -> Face:
        """The face of a cell that was `given` so, and that the fill has since given this `label`, if any."""
        known, key = (self.faces, given) if label is None else (self.updated, label)
        if key in known:
            return known[key]
        other = self.others[(ord(key[:1] or "A") - ord("A")) % len(self.others)]
        return replace(other, name=other.name.format(key), text=other.text.format(key))

    def numbered_face(self, given: str, label: str | None, number: str | None) -> Face:
        """The face of a cell in a run that keeps a `number` for some cells, such as their distance.

        Where faces show the answer, the number is a note. Otherwise it takes the middle of a plain cell, and the note
        is the cell's own value. A value that could pass for such a number is a note from the start.
        """
        face = self.face(given, label)
        if not self.marks_visits:
            return replace(face, note=number or "")
        if number:
            return replace(face, fill=FLOOR, text=number, note=face.text if label is None else "")
        if label is None and number == "":
            return replace(face, text="")
        return replace(face, text="", note=face.text) if face.text[-1:].isdecimal() else face

    def for_the_page(self) -> dict[str, Any]:
        faces = *self.faces.values(), *self.updated.values(), *self.others
        inks = {fill: ink_on(fill) for fill in (*ORDER, FLOOR, ROUTE, *(face.fill for face in faces)) if fill}
        return asdict(self) | {
            "brushes": list(self.faces),
            "order": ORDER,
            "floor": FLOOR,
            "route": ROUTE,
            "inks": inks,
        }


def plain_style(values: Mapping[str, object]) -> Style:
    """The style of a teacher's problem, from the value of each label: each has its text on a colour of its own."""
    texts = {label: str(value) for label, value in values.items()}
    usual = {USUAL_FILLS[text]: text for text in texts.values() if text in USUAL_FILLS}
    fills = {text: fill for fill, text in usual.items()}
    spare = cycle([fill for fill in PAINTS if fill not in usual] or PAINTS)
    faces = {
        label: Face(text, text.strip() or "space", fills.get(text) or next(spare), "" if text == "." else text)
        for label, text in texts.items()
    }
    updated = {face.state: face for face in faces.values()}
    return Style(faces, updated, others=(Face("written", "{}", "#c2ebb8", "{}"),), marks_visits=True)


def ink_on(fill: str) -> str:
    """The colour of text that reads best on this fill."""
    red, green, blue = bytes.fromhex(fill[1:])
    return "#10141c" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"


def order_color(before: int, total: int) -> str:
    """The fill of the cell that opened after `before` others, in a run that opens `total`."""
    return ORDER[int(before * (len(ORDER) - 1) / max(total - 1, 1) + 0.5)]
