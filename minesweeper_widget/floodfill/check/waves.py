"""Whether a search is breadth-first, judged by its queue alone.

A search that works on a graph or on its own copy of the grid may name its cells in any way: by numbers, from 1, or as
(x, y). So they cannot be found on the grid. But the entries that a queue begins with are its first *wave*, those that
are added in their turns are the second, and so on. A breadth-first search finishes each wave before it begins the next.
"""

from collections import defaultdict
from collections.abc import Iterator

from ...text import counted
from ..trace.containers import History, histories_in, history_as_a_queue, is_awaited
from ..trace.snapshots import Value
from ..trace.tracer import MOST_LINES, Tracer
from ..trace.watches import TableWatch
from .trials import Trial


def fault_in_waves(trial: Trial) -> str | None:
    """A sentence on why a run is not breadth-first, or "" if it is. None if it has no queue, or reads the grid."""
    if trial.outcome.recursed:
        return None
    tracer = trial.traced(MOST_LINES)
    for history in _possible_queues(tracer):
        (middle, _), (last, _) = history[len(history) // 2], history[-1]
        if not trial.program.adapter and any(middle <= event <= last for event in tracer.accesses):
            return None
        if (fault := _fault_of(history)) is not None:
            return fault
    return None


def _possible_queues(tracer: Tracer) -> Iterator[History]:
    """The histories of containers that lose one entry at a time, or that are replaced whole as in `while wave:`."""
    for watch, history in histories_in(tracer).items():
        history = history_as_a_queue(watch, history, tracer.events) or history
        losses = [change.taken for _, change in history if change.taken and change.cause != "rescoped"]
        is_emptied = all(len(taken) == 1 for taken in losses) or is_awaited(watch, tracer.reached.statements)
        if losses and is_emptied and not isinstance(watch, TableWatch):
            yield history


def _fault_of(history: History) -> str | None:
    """The fault of one container. It is None if that never has a third wave, as with a set of the cells left to do."""
    waiting: dict[Value, list[int]] = defaultdict(list)  # The waves of the entries that are equal, earliest first.
    current, latest = -1, 0
    for _, change in history:
        current = max((waiting[entry].pop(0) for entry in change.taken), default=current)
        earliest = min((waves[0] for waves in waiting.values() if waves), default=current)
        if earliest < current:
            far, near = counted(current, "step"), counted(earliest, "step")
            return f"It goes on from a cell that it reached in {far}, while one that it reached in {near} still waits."
        for entry in change.put:
            waiting[entry].append(latest := current + 1)
    return "" if latest >= 2 else None
