"""Sample fills, in one module for each problem. A sample that only one test file needs stays in that file.

A sample is either a function or the text of a program that defines `fill`. `text` gives either kind as text, and
`define` as a live function. Both take changes, which is how a test puts a slip in:

    text(minesweeper.QUEUE)
    define(minesweeper.ring_by_ring, ("while ring", "if ring"))
"""

from tests.floodfill.samples import islands, minesweeper, paint
from tests.floodfill.samples.forms import define, notebook, text
from tests.floodfill.samples.slips import typos

__all__ = ["PROGRAMS", "STYLES", "define", "notebook", "text", "typos"]

_MODULES = {"minesweeper": minesweeper, "paint": paint, "islands": islands}

# The text of right programs in the styles of real ones, by problem and name.
PROGRAMS = {
    (problem, name): text(sample) for problem, module in _MODULES.items() for name, sample in module.PROGRAMS.items()
}

# Right fills for the stepper: the problem, the fill, and which of its containers hold waiting cells or seen ones.
STYLES = [(problem, fill, roles) for problem, module in _MODULES.items() for fill, roles in module.STYLES]
