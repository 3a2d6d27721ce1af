"""A cell to reveal: one that is proved safe, or else the safest guess."""

from collections.abc import Sequence
from dataclasses import replace

from ..engine.labels import FLAG
from ..engine.sentence import Sentence
from ..engine.settings import Rules
from .advice import Hint, hint_saying
from .deduction import best_odds, nothing_left, refuse_impossible, safe_cells
from .guessing import safest_guess
from .odds import Odds, as_grid
from .position import Position
from .proofs import Prover
from .views import View, read_view
from .wording import percent
from .work import Work


def hint(view: View, mines: int | None = None) -> Hint:
    """A cell that is proved safe, or else the safest guess, with the reason. Flags count as covered cells.

    Args:
        view: What the player sees: `game.view()`, `game.array()` or a position typed as text.
        mines: How many mines the whole board holds. A view that starts with a `WxHxMINES` line needs none.

    Raises:
        MinesweeperError: If no layout fits the view, or if every covered cell is a mine.

    >>> found = hint("1#1#", 1)
    >>> found.reason
    '(0, 3) is safe: the 1 at (0, 2) already has its mine at (0, 1), proved by the 1 at (0, 0).'
    >>> found.cell, found.numbers, found.mines
    ((0, 3), ((0, 2), (0, 0)), ((0, 1),))
    """
    labels, mines = read_view(view, mines)
    position, prover = Position(labels, mines), Prover(labels, mines)
    position.settle()
    if found := prover.simple_proof():
        refuse_impossible(position)
    else:
        odds, exact = best_odds(position, Work())
        safe = safe_cells(position, odds)
        found = prover.by_all_layouts(safe) if safe else _guess(position, odds, exact)
    if labels[found.cell] != ord(FLAG):
        return found
    sentence = Sentence.of(
        found.sentence, " Take its flag off first." if found.probability else " The flag on it is wrong."
    )
    return replace(found, reason=sentence.text(), sentence=sentence)


def first_hint(view: Sequence[str], rules: Rules) -> Hint:
    """The hint before the mines are laid."""
    # A corner is likeliest to flood. Where a flood is certain, one a little way in is larger and still near two edges.
    inset = 3 if rules.first_click == "opening" or rules.no_guess else 0
    row, col = min(inset, len(view) // 2), min(inset, len(view[0]) // 2)
    ending = ", once its flag is off." if view[row][col] == FLAG else "."
    return hint_saying(
        Sentence.of("The mines are not laid yet, so any cell is safe. Try ", (row, col), ending), (row, col)
    )


def _guess(position: Position, odds: Odds, exact: bool) -> Hint:
    cell = safest_guess(position, odds)
    chance = float(as_grid(position, odds)[cell])
    if chance == 1 or not position.unknown.any():
        raise nothing_left()
    if exact:
        why, risk = "No cell is sure", f"the lowest chance of a mine, {percent(chance)}"
    else:
        why, risk = "There are too many layouts to count", f"an estimated {percent(chance)} chance of a mine"
    return hint_saying(Sentence.of(f"{why}, so this is a guess: ", cell, f" has {risk}."), cell, chance, exact=exact)
