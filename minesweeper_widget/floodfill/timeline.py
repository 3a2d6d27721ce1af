"""One slider for runs that stand side by side. js/src/lesson/timeline.ts has the same rule.

The slider counts the first run's steps, and each other run keeps up by having as many cells open. If another run opens
more cells than the first, the slider goes on through the rest of that one. At the very end, each run stands at its own
end.
"""

from bisect import bisect_right
from collections.abc import Sequence

from .tracing.recording import Recording


class Timeline:
    def __init__(self, recordings: Sequence[Recording]) -> None:
        self._first = first = recordings[0]
        self._furthest = furthest = max(recordings, key=lambda recording: len(recording.opens))
        takes_over_at = first.steps if furthest is first else _step_with_open(furthest, len(first.opens))
        self._shift = first.steps - takes_over_at  # From a step of the furthest run to the slider.
        self._opens = [*first.opens, *(step + self._shift for step in furthest.opens[len(first.opens) :])]
        self.last = furthest.steps + self._shift

    def step_of(self, recording: Recording, position: int) -> int:
        """The step of one run when the slider is at this position."""
        if position >= self.last:
            return recording.steps
        if recording is self._first:
            return min(position, recording.steps)
        if recording is self._furthest and position > self._first.steps:
            return position - self._shift
        return _step_with_open(recording, bisect_right(self._opens, position))


def _step_with_open(recording: Recording, cells: int) -> int:
    """The earliest step with this many cells open, or the last if it never gets that far."""
    if cells > len(recording.opens):
        return recording.steps
    return recording.opens[cells - 1] if cells else 0
