"""How many lines and seconds a run may take."""

from collections import Counter, deque
from time import monotonic, process_time
from types import CodeType

from .outcome import Place

PATIENCE, MOST_SECONDS = 0.1, 15
CLEAN_UP_LINES, CLEAN_UP_SECONDS = 100, 0.1  # What a stopped fill gets for its `finally` and `with` blocks.


class Budget:
    def __init__(self, max_lines: int, seconds: float) -> None:
        self._max_lines, self._seconds = max_lines, seconds
        self.lines = 0
        self._began = monotonic(), process_time()
        self._deadline = monotonic() + seconds
        self._recent: deque[tuple[int, CodeType, int]] = deque(maxlen=2000)
        self._cleaning_up, self._patient_until = False, 0.0

    def spend(self, depth: int, code: CodeType, line: int) -> bool:
        """Count a line. Returns whether the budget may be used up."""
        self.lines += 1
        self._recent.append((depth, code, line))
        return self.lines > self._max_lines or monotonic() > self._deadline

    def used_up(self) -> str:
        """What has run out, such as "3 seconds", or nothing."""
        if self.lines > self._max_lines:
            return f"{self._max_lines:,} lines"
        # The processor's time counts, so that a busy machine fails nobody. The clock counts for code that only waits.
        waited, worked = monotonic() - self._began[0], process_time() - self._began[1]
        self._deadline += 0.02
        is_late = waited > self._seconds * (10 if worked > waited / 20 else 1)
        gets_on = monotonic() < self._patient_until and worked < MOST_SECONDS
        if (worked > self._seconds and not gets_on) or is_late:
            return f"{max(self._seconds, int(worked)):g} seconds"
        return ""

    def note_progress(self) -> None:
        """A run that is getting somewhere is not cut short for being slow."""
        self._patient_until = monotonic() + PATIENCE

    def end(self) -> None:
        self._deadline = 0

    def allow_clean_up(self) -> None:
        """Only once."""
        if not self._cleaning_up:
            self._cleaning_up = True
            self._max_lines, self._deadline = self.lines + CLEAN_UP_LINES, monotonic() + CLEAN_UP_SECONDS

    def turning_loop(self, turns_at_least: int) -> Place | None:
        """The head of the outermost loop that the latest lines went round so often."""
        turning = [place for place, turns in Counter(self._recent).items() if turns >= turns_at_least]
        if not turning:
            return None
        depth, code, line = min(turning, key=lambda place: (place[0], place[2]))
        is_inside_another = any(each < depth for each, _, _ in list(self._recent)[len(self._recent) // 2 :])
        return None if is_inside_another else Place.of(code, line)
