"""What to tell a student whose fill is wrong: one ordered list of rules, of which the first that applies wins.

A rule looks at all the runs, since on any one case several mistakes look alike, and applies only if some run shows the
mistake that it names. common.py and endless.py have the rules for any problem, and the others those for some kinds of
answer.
"""

from .mistake import Mistake
from .rules import diagnose

__all__ = ["Mistake", "diagnose"]
