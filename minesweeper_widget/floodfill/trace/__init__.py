"""Recording a run of any fill.

tracer.py      notes plain events while the code runs     with statements.py, listing.py, snapshots.py and watches.py
analysis.py    works out what they mean                   with decoders.py, containers.py and expressions.py
updates.py     says what the board shows
narration.py   says it in words
encoder.py     packs it all into a `Recording`
recording.py   works out a step from that
"""

from ..problems.case import Case
from ..problems.problem import Problem
from ..run.interpreter import without_collecting
from ..run.outcome import Place
from ..run.source import Fill, name_of
from .analysis import Analysis
from .encoder import Encoder
from .recording import Recording
from .tracer import Tracer


def record(problem: Problem, fill: Fill, case: Case, suspect: Place | None = None) -> Recording:
    """Run a fill on a case, and record it. `suspect` is a line to mark."""
    inputs = problem.inputs(fill, case, logged=True)
    tracer = Tracer(case, inputs)
    with without_collecting():  # The many events all stay in use, and to search them takes a third of the time.
        outcome = tracer.trace(fill)
        if suspect and suspect.text:  # The run may never come to it, as to a table's line.
            tracer.reached.listing.add(suspect.file, suspect.number, [suspect.text])
        return Encoder(Analysis(problem, case, inputs, tracer, outcome)).encode(name_of(fill), suspect)
