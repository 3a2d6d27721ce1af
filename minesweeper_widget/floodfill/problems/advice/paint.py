"""What to tell a student whose paint bucket is wrong."""

from numbers import Real
from typing import Any

from ....engine.errors import quoted
from ...running.guard import Guard
from ..problem import Case
from ..trials import PROBE_LINES, Runs, Trial
from . import mistakes
from .clues import only_at_size, steps_taken, where_it_never_goes
from .endless import never_finishes
from .mistakes import Mistake, if_seen


def diagnose(runs: Runs) -> Mistake:
    if any(trial.due for trial in runs.failed):  # A fault with a new colour comes first, and is judged by itself.
        runs = Runs(runs.problem, runs.fill, (trial for trial in runs.trials if trial.due))
    return (
        mistakes.wrong_parameters(runs)
        or mistakes.stops_the_program(runs)
        or _same_colour(runs)
        or _reads_too_late(runs)
        or never_finishes(runs)
        or mistakes.strays_on_a_grid(runs)
        or mistakes.raises(runs)
        or mistakes.never_runs(runs, "paints-nothing")
        or if_seen(
            runs, Mistake("wrong-result", damage_in, lambda trial: f"Your fill spoils the grid: {damage_in(trial)}.")
        )
        or _paints_too_much(runs)
        or _paints_too_little(runs)
    )


def damage_in(trial: Trial) -> str:
    """What is wrong with the grid, other than which cells were painted."""
    case = trial.case
    if [isinstance(row, list) and len(row) for row in trial.answer] != [case.cols] * case.rows:
        return "it no longer has the rows and columns that it had"
    for row, col in sorted(trial.done):
        if not isinstance(value := trial.answer[row][col], Real) or value != case.color:
            return f"{row, col} holds {quoted(value)}, but the new colour is {case.color}"
    return ""


def _same_colour(runs: Runs) -> Mistake | None:
    def keeps_its_colour(trial: Trial) -> bool:
        return not trial.due

    def advice(trial: Trial) -> str:
        seen = runs.problem.difference(trial) if trial.finished else trial.outcome.cause
        why = "Painting then changes nothing, so it cannot show where the fill has been. " if trial.ran_out else ""
        return (
            f"Your fill goes wrong when the new colour is the same as the old one: {seen}. "
            f"{why}What is there to do in that case?"
        )

    return Mistake("same-color", keeps_its_colour, advice) if all(map(keeps_its_colour, runs.failed)) else None


def _reads_too_late(runs: Runs) -> Mistake | None:
    """It paints only the start and reads that cell back, and has not read it before, or then follows the new colour."""
    if any(trial.done != {trial.case.start} for trial in runs.trials if trial.finished and trial.due):
        return None
    before, after = _reads_of_the_start(runs)
    beside_old, beside_other, beside_new = (runs.probe(Case((row,), (0, 0), 2)).outcome for row in ("11", "10", "12"))
    if not after or (before and not beside_old.lines == beside_other.lines < beside_new.lines):
        return None

    def advice(trial: Trial) -> str:
        return (
            f"Your fill paints only the start: {runs.problem.difference(trial)}. It reads the start's colour after it "
            "has painted over it, and so gets the new one. Keep the old colour in a variable before you paint."
        )

    return if_seen(runs, Mistake("reads-color-too-late", lambda trial: trial.finished and trial.missing, advice))


def _reads_of_the_start(runs: Runs) -> tuple[bool, bool]:
    """Whether it reads the start before painting it, and whether after."""
    colours_read = set()

    class Watched(list[int]):
        def __getitem__(self, index: Any) -> Any:
            value = super().__getitem__(index)
            if index == 0:
                colours_read.add(str(value))
            return value

    Guard(runs.fill, PROBE_LINES).run(([Watched([1, 1])], 0, 0, 2))
    return "1" in colours_read, "2" in colours_read


def _paints_too_much(runs: Runs) -> Mistake | None:
    def other_colours(trial: Trial) -> set[str]:
        assert trial.case.start is not None
        return {trial.case.at(cell) for cell in trial.extra} - {trial.case.at(trial.case.start)}

    def advice(trial: Trial) -> str:
        if (steps := steps_taken(runs)) and steps.sentence():
            reason = steps.sentence()
        elif other_colours(trial):
            reason = "Only cells that have the start's old colour should be painted."
        else:
            reason = "That cell has the start's colour, but no path of that colour leads to it from side to side."
        return f"Your fill paints too much: {runs.problem.difference(trial)}. {reason}"

    return if_seen(runs, Mistake("paints-too-much", other_colours, advice)) or if_seen(
        runs, Mistake("paints-too-much", lambda trial: trial.extra, advice)
    )


def _paints_too_little(runs: Runs) -> Mistake:
    def mistake(kind: str, what: str, clue: str = "") -> Mistake:
        def advice(trial: Trial) -> str:
            return f"Your fill {what}: {runs.problem.difference(trial)}. {clue} {only_at_size(runs, trial)}"

        return Mistake(kind, lambda trial: trial.missing, advice)

    if not any(trial.done for trial in runs.trials):
        return mistake("paints-nothing", "paints nothing", "It must change the grid that it is given, or return one.")
    if all(trial.missing == {trial.case.start} for trial in runs.failed):
        return mistake("forgets-the-start", "forgets the start")
    return mistake("misses-cells", "stops too soon", where_it_never_goes(runs))
