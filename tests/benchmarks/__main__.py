"""`make bench`. To run only some parts: python -m tests.benchmarks engine solver"""

import sys

from tests.benchmarks import browser, checker, engine, lesson, marking, site, solver
from tests.benchmarks.measuring import HEADING

PARTS = {
    "engine": engine,
    "lesson": lesson,
    "checker": checker,
    "marking": marking,
    "solver": solver,
    "browser": browser,
    "site": site,
}

print(HEADING)
for name in sys.argv[1:] or PARTS:
    PARTS[name].run()
