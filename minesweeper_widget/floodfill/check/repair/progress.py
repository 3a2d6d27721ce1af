"""Whether an edit that does not make a fill pass gets it further, and so mends one fault of several."""

from collections.abc import Callable, Sequence

from ...problems.case import Case
from ...program.program import Program
from ..trials import Trial
from .drafts import Candidate, Draft
from .profile import LineLog

Run = Callable[[Program, Case, LineLog | None], Trial]
LEAD = 4  # The check that keeps a line from raising may come this many lines before it.
# In rounds of the search. A finding is sure, an error that is gone is likely, and more right answers are weak evidence.
AFTER_A_FINDING, AFTER_AN_ERROR, AFTER_BETTER_ANSWERS = 0, 2, 4


class Progress:
    """The judge of a draft's edits. `trials` are the draft's on a sample of small cases."""

    def __init__(self, draft: Draft, trials: Sequence[Trial], run: Run) -> None:
        self._draft, self._failure, self._run = draft, draft.failure, run
        self._passing = [trial.case for trial in reversed(trials) if trial.passed][:4]
        self._failing = [trial.case for trial in trials if not trial.passed][:6]

    def doubt(self, candidate: Candidate, trial: Trial) -> float | None:
        """How many rounds to wait before building on an edit, which gave this trial. None if it gets no further."""
        finding, rarity = candidate.finding, candidate.edit.round_number / 3
        is_plain = bool(finding and finding.is_plain)
        if is_plain and finding is not self._draft.of_the_error:
            return AFTER_A_FINDING + rarity + self._share_failed(trial.program)
        if self._failure.outcome.error:
            if not _gets_past(trial, self._failure) or (left := self._share_still_raising(trial.program)) is None:
                return None
            return (AFTER_A_FINDING if is_plain else AFTER_AN_ERROR) + rarity + 2 * left
        is_better = trial.passed or (self._failure.ran_out and trial.finished)
        if is_better and all(self._run(trial.program, case, None).passed for case in self._passing):
            return AFTER_BETTER_ANSWERS + rarity + 4 * self._share_failed(trial.program)
        return None

    def keeps_its_work(self, program: Program) -> bool:
        """Whether an edit lets the lines run that ran before. To switch code off also gets past an error."""
        log, profile = LineLog(), self._draft.profile
        trials = [self._run(program, trial.case, log) for trial in profile.trials]
        return not all(each.finished for each in trials) or set(log.lines) >= set().union(*profile.lines)

    def _share_failed(self, program: Program) -> float:
        return sum(not self._run(program, case, None).passed for case in self._failing) / max(len(self._failing), 1)

    def _share_still_raising(self, program: Program) -> float | None:
        """The share of the runs that raised and get no further. None if one now takes another way before its error."""
        profile, stuck = self._draft.profile, []
        for before, lines in zip(profile.trials, profile.lines, strict=True):
            if before.outcome.error:
                after, same = self._run(program, before.case, log := LineLog()), max(len(lines) - LEAD, 0)
                if log.lines[:same] != lines[:same]:
                    return None
                stuck.append(not _gets_past(after, before))
        return sum(stuck) / max(len(stuck), 1)


def _gets_past(trial: Trial, failure: Trial) -> bool:
    """Whether a run gets past the error that ended another: it finishes, or fails later and on another line."""
    new, old = trial.outcome, failure.outcome
    if not new.error:
        return new.lines >= old.lines - LEAD
    # One line may have two names that are not defined.
    has_two = type(new.error) is type(old.error) is NameError and new.cause != old.cause
    return has_two if new.place == old.place else new.lines > old.lines
