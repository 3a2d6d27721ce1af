"""Recording a run of any fill.

tracer.py      notes plain facts while the code runs      with scope.py, the two watches, values.py and source.py
story.py       works out what they mean                   with readings.py, roles.py and subjects.py
narrator.py    puts each step into words                  with sentences.py
encoding.py    packs it all into a `Recording`
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from ..problems.problem import Case, Problem
from ..running.authorship import Fill, name_of
from ..running.outcome import Place
from .encoding import Encoder
from .recording import Recording
from .story import Story
from .tracer import Tracer


def record(problem: Problem, fill: Fill, case: Case, suspect: Place | None = None) -> Recording:
    """`suspect` is a line to mark."""
    attempt = problem.attempt(fill, case)
    tracer = Tracer(fill, case, attempt)
    recording = Recording(name_of(fill), problem.first_view(case), problem.symbol, tracer.listing.lines)
    with _without_collecting():
        outcome = tracer.run(attempt.arguments)
        tracer.finish(outcome)
        recording.finished = outcome.ending == "finished"
        recording.suspect = tracer.listing.find(suspect.file, suspect.number) if suspect else -1
        story = Story(problem, case, tracer.facts, outcome, problem.answer(attempt, outcome.returned))
        return Encoder(story, recording).encode()


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Facts are many small objects that all stay in use, and searching them for garbage takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
