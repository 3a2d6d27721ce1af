"""A cell to reveal: one that is proved safe, or else the safest guess."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine.errors import MinesweeperError
from ..engine.labels import FLAG
from ..engine.settings import Rules
from .deduction import best_odds, safe_cells
from .guessing import safest_guess
from .odds import Odds, as_grid
from .position import Position, read_view
from .proofs import Hint, Prover


def hint(view: Sequence[str], mines: int) -> Hint:
    """A cell that is proved safe, or else the safest guess. Flags count as covered cells."""
    labels = read_view(view, mines)
    position = Position(labels, mines)
    position.settle()
    odds, exact = best_odds(position)
    prover, safe = Prover(labels, mines), safe_cells(position, odds)
    found = prover.simple_proof() or (prover.by_all_layouts(safe) if safe else _guess(position, odds, exact))
    if labels[found.cell] != ord(FLAG):
        return found
    remark = "Take its flag off first." if found.probability else "The flag on it is wrong."
    return replace(found, reason=f"{found.reason} {remark}")


def first_hint(view: Sequence[str], rules: Rules) -> Hint:
    """The hint before the mines are laid."""
    # A corner is likeliest to flood. Where a flood is certain, one a little way in is larger and still near two edges.
    inset = 3 if rules.first_click == "opening" or rules.no_guess else 0
    row, col = min(inset, len(view) // 2), min(inset, len(view[0]) // 2)
    advice = ", once its flag is off" if view[row][col] == FLAG else ""
    return Hint((row, col), 0.0, f"The mines are not laid yet, so any cell is safe. Try {row, col}{advice}.")


def _guess(position: Position, odds: Odds, exact: bool) -> Hint:
    cell = safest_guess(position, odds)
    chance = float(as_grid(position, odds)[cell])
    if chance == 1 or not position.unknown.any():
        raise MinesweeperError("there is nothing left to reveal: every covered cell is a mine")
    percent = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
    if exact:
        return Hint(
            cell, chance, f"No cell is sure, so this is a guess: {cell} has the lowest chance of a mine, {percent}."
        )
    return Hint(
        cell,
        chance,
        f"There are too many layouts to count, so this is a guess: {cell} has an estimated {percent} chance of a mine.",
        exact=False,
    )
