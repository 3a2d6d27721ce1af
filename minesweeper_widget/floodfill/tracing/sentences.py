"""What a step did, in plain words. Each function gives the cell that it is about, and a sentence."""

import re
from collections.abc import Container, Sequence
from typing import Any

from ...engine.cells import Cell
from ...engine.labels import EMPTY, MINE
from ...engine.words import counted
from ..problems.problem import Touch
from .containers import Splice, cell_in, to_cell

Note = tuple[Cell | None, str]


def of_opening(opened: list[Cell], beneath: Sequence[str]) -> Note:
    cell = row, col = opened[-1]
    if len(opened) > 1:
        return cell, f"Opens {counted(len(opened), 'cell')}, up to {cell}."
    label = beneath[row][col]
    found = {EMPTY: "is empty", MINE: "is a mine"}.get(label, f"shows the number {label}")
    return cell, f"Opens {cell}, which {found}."


def of_question(event: Touch) -> Note:
    verb, cell, answer = event
    replies = {
        "count": f"The count of {cell} is {answer}.",
        "is_mine": f"{cell} is {'' if answer else 'not '}a mine.",
        "is_revealed": f"{cell} is {'open already' if answer else 'still covered'}.",
        "neighbors": f"Lists the neighbours of {cell}.",
        "reveal": f"{cell} is open already, so nothing changes.",
    }
    return cell, replies[verb]


def of_splice(name: str, splice: Splice, size: int) -> Note:
    moved = splice.added or splice.removed
    cell = cell_in(moved[0]) if len(moved) == 1 else None
    if splice.removed and (splice.added or splice.replaced):
        return None, f"{name} now holds {counted(size, 'cell')}."
    if splice.added:
        return cell, f"Adds {cell or counted(len(moved), 'cell')} to {name}."
    return cell, f"Takes {cell or counted(len(moved), 'cell')} from {name}."


def of_variables(changed: dict[str, Any], current: Cell) -> Note | None:
    for name, value in changed.items():
        if cell := to_cell(value):
            # Far from the corner, a pair such as (1, 0) is a direction to step in and not a cell.
            is_direction = max(map(abs, cell)) <= 1 and (min(cell) < 0 or max(current) > 2)
            return None if is_direction else cell, f"{name} is now {cell}."
    numbers = [
        f"{name} is now {value}" for name, value in changed.items() if isinstance(value, int) and abs(value) < 1e9
    ]
    return (None, " and ".join(numbers) + ".") if numbers else None


def of_line(line: str, went_in: bool | None, containers: Container[str]) -> str:
    """For a line that changed nothing. `went_in` is whether the code under it ran next, if that is known."""
    statement = line.split("#")[0].strip()
    if test := re.match(r"(if|elif|while) (.+):(\s*(continue|break|pass|return.*))?$", statement):
        if went_in is None or test[3]:
            return f"Tests \u201c{test[2]}\u201d."
        if test[1] == "while" and test[2] in containers:
            return f"{test[2]} is {'not empty, so the loop goes on' if went_in else 'empty, so the loop ends'}."
        return f"The test \u201c{test[2]}\u201d is {'true' if went_in else 'false'}."
    if re.match("for .+:$", statement) and went_in is not None:
        return "The loop goes round again." if went_in else "The loop has been through all of them."
    plain = {"continue": "Skips to the loop's next turn.", "break": "Leaves the loop."}
    return plain.get(statement, "Runs this line." if line else "Runs a line.")
