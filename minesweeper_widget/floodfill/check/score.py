"""The score: a few fixed bands, each with the sentence that explains it."""

from enum import Enum

from ..problems.case import CORNERS
from .advice.clues import steps_taken
from .repair import Fault
from .trials import Runs


class Band(Enum):
    """How near to right a submission is."""

    RIGHT = 1.0, ""
    ONE_SLIP = 0.6, "It is one slip from right, so it scores 0.6."
    WRONG_TECHNIQUE = 0.5, "A right result by another method scores 0.5."
    FEW_SLIPS = 0.4, "It is two or three slips from right, so it scores 0.4."
    ATTEMPT = 0.2, "It is a search, but the checker found no quick way to mend it, so it scores 0.2."
    NO_SEARCH = 0.0, "The checker found no search of the grid in it, so it scores 0."
    NOT_RUN = 0.0, "It could not be run to the end, so it scores 0."

    def __init__(self, score: float, reason: str) -> None:
        self.score, self.reason = score, reason


def band_of(runs: Runs, fault: Fault) -> Band:
    """The band of a fill that failed: by the edits that make it right, or else by what its runs show."""
    if fault.edits:
        return Band.ONE_SLIP if fault.edits == 1 else Band.FEW_SLIPS
    if _has_one_mistake(runs, fault.has_a_search):
        return Band.ONE_SLIP
    return Band.ATTEMPT if fault.has_a_search else Band.NO_SEARCH


def _has_one_mistake(runs: Runs, has_a_search: bool) -> bool:
    """Whether the runs alone show it to be right but for one direction, the grid's shape or edge, or large grids."""
    if not runs.fails_small:
        return True
    if any(trial.used_up_its_limits for trial in runs.failed):  # The trials stopped there, so most were never made.
        return False
    steps = steps_taken(runs)
    lacks_one_step = steps is not None and (len(steps.lacking) <= 1 or {*steps.lacking} <= {*CORNERS})
    return lacks_one_step or runs.passes_square or (has_a_search and (runs.passes_inland or runs.passes_symmetric))
