"""The problems that a fill can solve. The guard, the tracer and the checker know each only as a `Problem`.

problem.py is that seam, and catalog.py lists the problems: minesweeper.py (with board.py), paint.py and islands.py
(with grids.py). They make their cases from shapes.py, and advice/ says what the runs of trials.py show.
"""
