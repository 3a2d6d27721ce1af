"""What a step did, in plain words. Each function gives the cell that it is about, and a sentence."""

import re
from collections.abc import Sequence
from typing import Any

from ..engine.cells import Cell
from ..engine.labels import EMPTY, MINE
from .board import Event
from .containers import Splice, to_cell

Note = tuple[Cell | None, str]


def cells(count: int) -> str:
    return "1 cell" if count == 1 else f"{count:,} cells"


def of_opening(opened: list[Cell], beneath: Sequence[str]) -> Note:
    cell = row, col = opened[-1]
    if len(opened) > 1:
        return cell, f"Opens {cells(len(opened))}, up to {cell}."
    label = beneath[row][col]
    found = {EMPTY: "is empty", MINE: "is a mine"}.get(label, f"shows the number {label}")
    return cell, f"Opens {cell}, which {found}."


def of_question(event: Event) -> Note:
    verb, cell, answer = event
    replies = {
        "count": f"The count of {cell} is {answer}.",
        "is_mine": f"{cell} is {'' if answer else 'not '}a mine.",
        "is_revealed": f"{cell} is {'open already' if answer else 'still covered'}.",
        "neighbors": f"Lists the neighbours of {cell}.",
        "reveal": f"{cell} is open already, so nothing changes.",
    }
    return cell, replies[verb]


def of_splice(name: str, splice: Splice) -> Note:
    moved = splice.added or splice.removed
    cell = to_cell(moved[0]) if len(moved) == 1 else None
    if splice.added and splice.removed:
        return None, f"The cells in {name} change."
    if splice.added:
        return cell, f"Adds {cell or cells(len(moved))} to {name}."
    return cell, f"Takes {cell or cells(len(moved))} from {name}."


def of_variables(changed: dict[str, Any]) -> Note | None:
    for name, value in changed.items():
        if cell := to_cell(value):
            return cell, f"{name} is now {cell}."
    numbers = [
        f"{name} is now {value}" for name, value in changed.items() if isinstance(value, int) and abs(value) < 1e9
    ]
    return (None, " and ".join(numbers) + ".") if numbers else None


def of_line(line: str, next_line: str) -> str:
    """For a line that changed nothing: which way it sent the code, as the indent of the next line tells."""
    went_in = len(next_line) - len(next_line.lstrip()) > len(line) - len(line.lstrip())
    statement = line.strip()
    if test := re.match(r"(?:if|elif|while) (.+):\s*(#.*)?$", statement):
        if test[1].isidentifier() and statement.startswith("while") and test[1] != "True":
            return (
                f"{test[1]} is not empty, so the loop goes on." if went_in else f"{test[1]} is empty, so the loop ends."
            )
        return f"The test \u201c{test[1]}\u201d is {'true' if went_in else 'false'}."
    if re.match(r"for .+:\s*(#.*)?$", statement):
        return "The loop goes round again." if went_in else "The loop has been through all of them."
    plain = {"continue": "Skips to the loop's next turn.", "break": "Leaves the loop."}
    return plain.get(statement, "Runs this line." if line else "Runs a line.")
