"""Finding the line at fault: the runs suggest edits, and an edit that gets the fill further shows where a slip is.

outline.py, scopes.py      the student's functions, and the names from which edits are made
profile.py                 what the runs show of the code
findings.py, errors.py     the faults that follow from that, and from an error
mutations.py               the kinds of edit: edits.py has those of a line, and gaps.py those between lines
drafts.py, search.py       the edits to try on one program, and the search for up to three in a row
fault.py                   the line to name, and what to say of it
"""

from .fault import Fault, locate

__all__ = ["Fault", "locate"]
