"""From a program and a case to a `Recording`."""

from ..problems.case import Case
from ..problems.problem import Problem
from ..program.interpreter import without_collecting
from ..program.program import Program
from ..program.text import FILE, Place
from .analysis import Analysis
from .encoder import Encoder
from .recording import Recording
from .tracer import Tracer


def record(problem: Problem, program: Program, case: Case, suspect: Place | None = None) -> Recording:
    """Run a program on a case, and record it. `suspect` is a line to mark."""
    inputs = problem.inputs(program.entry, case, logged=True)
    tracer = Tracer(program, case, inputs)
    with without_collecting():  # The many events all stay in use, and to search them takes a third of the time.
        outcome = tracer.trace()
        if suspect and suspect.text:  # The run may never come to it, as to a table's line.
            tracer.reached.listing.add(FILE, suspect.position, [suspect.text])
        return Encoder(Analysis(problem, case, inputs, tracer, outcome)).encode(program.entry.name, suspect)
