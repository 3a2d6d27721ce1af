"""The problems that a fill can solve. Each is a reference solution with the data to check a fill against it.

problem.py        `Problem`, which ties the parts below to a reference solution
reference.py      what a reference solution takes, and the `neighbors` that it is handed
case.py           one test input for a fill, and the directions in which a flood spreads
grids.py          a problem's grids: how they are read, made, and handed to a fill as lists
example_grids.py  the grids of a teacher's problem, made from the values of its example
board.py          the `Board` that a Minesweeper fill gets in place of lists
answers.py        the kinds of answer: revealed cells, a changed grid, or a returned value
shapes.py         the patterns of ground and walls from which test grids are made
catalog.py        the built-in problems by name. Each has a short file, and its fills in algorithms/
"""
