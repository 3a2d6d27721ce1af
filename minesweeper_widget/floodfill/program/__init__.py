"""A student's program: what it is, how it is made from whatever a student has, and how it is run.

program.py      `Program`, and the new namespaces in which it runs      with text.py, entry.py and outcome.py
script.py       a program from source text, a file or a notebook        with cells.py
live.py         a program from a live function, class or object         with sources.py
syntax.py       which names a statement uses and changes
call_graph.py   which functions search, and which statements only print
guard.py        one run, within limits                                  with resources.py and interpreter.py
stand_ins.py    what a program gets in place of waiting and plotting
files.py        the files that a program writes, which are its own
"""
