"""Finding the line at fault: the runs suggest edits, and an edit that makes the fill pass shows where the slip is.

evidence.py   what the runs show of the code        parts.py     the student's functions and tables
scopes.py     the names from which edits are made   edits.py and gaps.py   the edits of a line, and between lines
"""

from .search import Fault, locate

__all__ = ["Fault", "locate"]
