"""From a program and a case to a `Recording`."""

from ..problems.case import Case
from ..problems.problem import Problem
from ..program.interpreter import without_collecting
from ..program.program import Program
from ..program.text import Place
from .analysis import Analysis
from .encoder import Encoder
from .recording import Recording
from .tracer import Tracer


@without_collecting()  # No event is garbage until it returns, and scanning them all would take a third of the time.
def record(problem: Problem, program: Program, case: Case, suspect: Place | None = None) -> Recording:
    """Run a program on a case, and record it. `suspect` is a line to mark."""
    inputs = problem.inputs(program.entry, case, logged=True)
    tracer = Tracer(program, case, inputs)
    outcome = tracer.trace()
    if suspect and suspect.text:  # It may be outside the functions that ran, as `MOVES = [...]` is.
        tracer.reached.listing.add(suspect.position, [suspect.text])
    return Encoder(Analysis(problem, case, inputs, tracer, outcome)).encode(program.entry.name, suspect)
