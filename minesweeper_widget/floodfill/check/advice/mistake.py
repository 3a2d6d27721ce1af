"""A mistake, which is what a rule of advice finds, and the message that it makes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..trials import SHORT, Runs, Trial
from .clues import Pattern


@dataclass(frozen=True)
class Mistake:
    """What is wrong with a fill. It reads as "Your fill <summary>: <detail>. It <clue>. <advice>"."""

    kind: str
    summary: str
    shows_in: Callable[[Trial], object] = lambda trial: True  # Whether a trial that failed is an example of it.
    detail: Callable[[Trial], str] = lambda trial: trial.difference if trial.finished else trial.outcome.cause
    clue: str = ""  # What all the runs together show.
    advice: str | Callable[[Trial], str] = ""
    gist: str = ""  # It replaces the clue or the summary as the `cause`, where those would group a class badly.

    @property
    def cause(self) -> str:
        """A few words that all fills with this mistake share, such as "never goes right"."""
        return self.gist or self.clue or self.summary

    def is_seen_in(self, runs: Runs) -> bool:
        return any(map(self.shows_in, runs.failed))

    def with_pattern(self, runs: Runs, clue: Pattern, **changes: str) -> "Mistake":
        """The mistake with a clue, if some failure shows them both. The example that the student sees must then too."""
        both = replace(self, shows_in=lambda trial: self.shows_in(trial) and clue.shows_in(trial), clue=clue.text)
        return replace(both, **changes) if clue.text and both.is_seen_in(runs) else self  # type: ignore[arg-type]

    def message(self, runs: Runs, trial: Trial) -> str:
        """The message for the student, with this trial as its example."""
        sentences = [
            f"Your fill {self.summary}: {self.detail(trial).rstrip('.')}.",
            self.clue and f"It {self.clue}.",
            self.advice if isinstance(self.advice, str) else self.advice(trial),
        ]
        rows, cols = trial.case.rows, trial.case.cols
        if not (runs.fails_small or trial.ran_out or self.clue) and max(rows, cols) > SHORT:
            sentences.append(
                f"It was right on the {runs.words.noun}s of up to {SHORT}x{SHORT} that were tried, and this one is "
                f"{rows}x{cols}. Does anything in it hold only up to some size, such as a fixed limit, or a key that "
                "two cells can share?"
            )
        return " ".join(filter(None, sentences))


def changes_nothing(runs: Runs) -> str:
    """The advice for a fill that leaves every grid as it was. With an adapter, the exercise says how it must answer."""
    noun = runs.words.noun
    remedy = "" if runs.program.adapter else f" It must change the {noun} that it is given, or return a new one."
    return f"No cell was changed on any {noun} that was tried.{remedy}"
