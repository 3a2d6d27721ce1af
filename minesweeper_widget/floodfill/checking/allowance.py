"""A limit on the work of a search."""

from time import process_time

from ..problems.trials import Trial

LINES_A_TRIAL = 150  # Setting a run up takes about as long as this many lines.


class Allowance:
    """It counts lines, so that a search ends at the same point every time. The seconds are for very slow lines."""

    def __init__(self, lines: int, seconds: float) -> None:
        self._lines, self._deadline = lines, process_time() + seconds

    @property
    def is_spent(self) -> bool:
        return self._lines <= 0 or process_time() > self._deadline

    def spend(self, lines: int) -> None:
        self._lines -= lines

    def pay_for(self, trial: Trial) -> Trial:
        self.spend(trial.outcome.lines + LINES_A_TRIAL)
        return trial
