"""The rules of advice for the paint bucket."""

from dataclasses import replace
from typing import cast

from ...problems.answers import PaintedGrid
from ...problems.case import Case
from ..trials import Runs, Trial
from .clues import steps_taken, where_it_never_goes
from .mistake import Mistake, changes_nothing


def has_a_new_color(trial: Trial) -> bool:
    return bool(trial.expected_cells)


def same_color(runs: Runs) -> Mistake:
    def advice(trial: Trial) -> str:
        return "A painted cell then looks just like one that it has not visited." if trial.ran_out else ""

    summary = "goes wrong when the new colour is the same as the old one"
    return Mistake("same-color", summary, lambda trial: not has_a_new_color(trial), advice=advice)


def reads_too_late(runs: Runs) -> Mistake | None:
    """The mistake of `grid[r][c] = color` before `old = grid[r][c]`, after which the fill follows the new colour."""
    if any(trial.finished and trial.actual_cells != {trial.case.start} for trial in runs.trials):
        return None
    beside_old, beside_other, beside_new = (runs.probe(Case((row,), (0, 0), 2), True) for row in ("11", "10", "12"))
    reads_old, reads_new = (("read", (0, 0), color) in beside_old.inputs.log for color in (1, 2))
    follows_new = beside_old.outcome.lines == beside_other.outcome.lines < beside_new.outcome.lines
    if not reads_new or (reads_old and not follows_new):
        return None
    return Mistake(
        "reads-color-too-late",
        "paints only the start",
        lambda trial: trial.finished and trial.missing,
        clue="reads the start's colour after it has painted over it, and so gets the new one",
    )


def spoils_the_grid(runs: Runs) -> Mistake:
    def damage(trial: Trial) -> str:
        return cast("PaintedGrid", runs.problem.answer).damage(trial.case, trial.actual)

    return Mistake("wrong-result", "leaves the grid wrong", damage, damage)


def paints_too_much(runs: Runs) -> Mistake:
    def other_colors(trial: Trial) -> set[str]:
        assert trial.case.start is not None
        return {trial.case.at(cell) for cell in trial.extra} - {trial.case.at(trial.case.start)}

    mistake = Mistake("paints-too-much", "paints too much", lambda trial: trial.extra)
    if (steps := steps_taken(runs)) and steps.clue.text:
        return mistake.with_pattern(runs, steps.clue)
    if any(map(other_colors, runs.failed)):
        advice = "Only cells that have the start's old colour should be painted."
        return replace(mistake, summary="paints over other colours", shows_in=other_colors, advice=advice)
    advice = "That cell has the start's colour, but no steps up, down, left or right in that colour lead to it."
    return replace(mistake, advice=advice)


def paints_too_little(runs: Runs) -> Mistake:
    if not any(trial.actual_cells for trial in runs.trials):
        return Mistake("paints-nothing", "paints nothing", lambda trial: trial.missing, advice=changes_nothing(runs))
    if all(trial.missing == {trial.case.start} for trial in runs.failed):
        return Mistake("forgets-the-start", "forgets the start", lambda trial: trial.missing)
    return Mistake("misses-cells", "stops too soon", lambda trial: trial.missing).with_pattern(
        runs, where_it_never_goes(runs)
    )
