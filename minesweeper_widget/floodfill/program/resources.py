"""The time and the memory that a run takes, which a count of its lines does not show."""

import os
import sys
import threading
import tracemalloc
from pathlib import Path
from time import perf_counter, process_time

if sys.platform == "linux":
    import resource

CPU_SECONDS = 1.5  # Seconds of the processor, on a machine that takes `USUAL_PACE` for `_pace`.
FULL_RUN = 20_000  # A run with a smaller limit on lines gets proportionally less time.
CPU_PER_LINE, CPU_PER_OBSERVED_LINE = 2e-6, 1e-4  # On top of that. Each is several times what a plain line takes.
USUAL_PACE = 0.001
WAIT = 4.0  # Seconds that a run may spend waiting.
WAITING_LINE = 0.001  # Seconds. A line that takes this long with little work is waiting, however busy the machine is.
LONGEST_GAP = 0.4  # No more is counted between two readings, so that a machine that freezes fails nobody.
MEMORY_FILE = Path("/proc/self/statm")  # Where Linux tells a process how many pages it has.
HAS_MEMORY_FILE = MEMORY_FILE.exists()
TRACE_AFTER = 0.02  # Seconds. Tracing memory slows a run, and a shorter one cannot take much.
MAX_ALLOCATION = 400_000_000  # Bytes.
RENEW_EVERY = 0.02  # Seconds. To set that limit for every run would slow the small ones.


class Stopwatch:
    """The last resort against a fill whose lines are very slow, or that waits in a way which has no stand-in."""

    def __init__(self, most_lines: int, is_observed: bool) -> None:
        self._share = min(max(most_lines / FULL_RUN, 0.1), 1)
        self._cpu_per_line = CPU_PER_OBSERVED_LINE if is_observed else CPU_PER_LINE
        self._last: tuple[float, float] | None = None
        self._wall_time = self._cpu_time = 0.0
        self._slowness: float | None = None

    def share_used(self, lines: int) -> float:
        """How much of its time a run of so many lines has used: 1 is all."""
        now = perf_counter(), process_time()
        last = self._last or now
        self._wall_time += min(now[0] - last[0], LONGEST_GAP)
        self._cpu_time += min(now[1] - last[1], LONGEST_GAP)
        work = self._cpu_time / (CPU_SECONDS * self._share + lines * self._cpu_per_line)
        if work > 0.5:  # A slow machine gets more time, in step with how slow it is.
            self._slowness = self._slowness or max(1.0, _pace() / USUAL_PACE)
            work /= self._slowness
        is_waiting = self._cpu_time < self._wall_time / 5 and lines * WAITING_LINE < self._wall_time
        return max(work, self._wall_time / WAIT if is_waiting else 0)

    def resume(self) -> None:
        """Count from now on. The time since the last reading went on measuring, and is not the fill's."""
        self._last = perf_counter(), process_time()


def _pace() -> float:
    """The processor time that this machine takes just now for a set piece of work."""
    started, rounds = process_time(), 50  # So many that a coarse clock, as Windows has, can tell.
    for _ in range(rounds):
        sum(number % 7 for number in range(20_000))
    return (process_time() - started) / rounds


class MemoryGauge:
    """How much memory the whole process has gained during a run, whichever values hold it."""

    def __init__(self) -> None:
        self.growth = 0  # In bytes, at the last reading.
        self._started, self._is_tracing = perf_counter(), False
        self._baseline: int | None = None

    def read(self) -> int:
        """The growth since the first reading. Where there is no `MEMORY_FILE`, Python's own tracing measures it."""
        if HAS_MEMORY_FILE:
            in_use, _ = _process_memory()
        else:
            if perf_counter() > self._started + TRACE_AFTER and not tracemalloc.is_tracing():
                self._is_tracing = True
                tracemalloc.start()
            in_use, _ = tracemalloc.get_traced_memory()
        if self._baseline is None:
            self._baseline = in_use
        self.growth = in_use - self._baseline
        return self.growth

    def restart(self) -> None:
        """Count from the next reading."""
        self._baseline = None

    def close(self) -> None:
        if self._is_tracing:
            tracemalloc.stop()


class AllocationLimit:
    """Has Linux refuse what one line such as `[0] * 10**9` asks for, which no reading between lines could stop.

    The limit holds for the whole process. So only the main thread sets it, since then no cell is running beside it.
    """

    def __init__(self) -> None:
        self._original: tuple[int, int] | None = None
        self._renew_at = 0.0

    def impose(self) -> None:
        may_set_it = HAS_MEMORY_FILE and threading.current_thread() is threading.main_thread()
        if sys.platform == "linux" and may_set_it and perf_counter() > self._renew_at:
            soft, hard = self._original = self._original or resource.getrlimit(resource.RLIMIT_DATA)
            limit = _process_memory()[1] + MAX_ALLOCATION
            resource.setrlimit(resource.RLIMIT_DATA, (limit if soft < 0 else min(limit, soft), hard))
            self._renew_at = perf_counter() + RENEW_EVERY

    def lift(self) -> None:
        if sys.platform == "linux" and self._original:
            resource.setrlimit(resource.RLIMIT_DATA, self._original)
            self._original, self._renew_at = None, 0.0


def _process_memory() -> tuple[int, int]:
    """The bytes that the process has in use, and those that it has reserved for data."""
    with MEMORY_FILE.open("rb", buffering=0) as file:
        _, resident, _, _, _, data, _ = map(int, file.read(200).split())
    page = os.sysconf("SC_PAGE_SIZE")
    return resident * page, data * page
