"""The recipe in docs/teaching.md, marked by real nbgrader."""

import csv
import json
import os
import re
import shutil

import nbformat

from tests.hosts.environments import ROOT, create, run

RIGHT = """
def my_fill(board, start):
    board.reveal(start)
    if board.count(start) == 0:
        for cell in board.neighbors(start):
            if not board.is_revealed(cell):
                my_fill(board, cell)
"""
WRONG = RIGHT.replace("not board", "(cell[0] == start[0] or cell[1] == start[1]) and not board")
ENDLESS = """
def my_fill(board, start):
    while True:
        try:
            board.reveal(start)
        except:
            pass
"""
ISLANDS = "from minesweeper_widget.floodfill.problems.algorithms.islands import queue as my_islands"


def cell(name, source, points=None):
    marks = {"grade": True, "points": points} if points else {"grade": False}
    nbgrader = {"grade_id": name, "solution": not points, "locked": bool(points), "schema_version": 3, **marks}
    return nbformat.v4.new_code_cell(source, metadata={"nbgrader": nbgrader})


def test_an_endless_fill_costs_only_its_own_question(wheel, tmp_path):
    recipe = (ROOT / "docs/teaching.md").read_text().partition("## nbgrader")[2]
    all_or_nothing, partial_credit = re.findall(r"```python\n(.*?)```", recipe, re.DOTALL)
    cells = [
        cell("fill", f"### BEGIN SOLUTION{RIGHT}### END SOLUTION"),
        cell("fill-passes", all_or_nothing, points=10),
        cell("fill-credit", partial_credit, points=4),
        cell("islands", f"### BEGIN SOLUTION\n{ISLANDS}\n### END SOLUTION"),
        cell("islands-passes", all_or_nothing.replace("(my_fill", '(my_islands, "islands"'), points=100),
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    course = tmp_path / "course"
    (course / "source/flood").mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), course / "source/flood/task.ipynb")
    programs = create(tmp_path / "venv", wheel, "nbgrader") / "bin"

    def nbgrader(*arguments):
        path = f"{programs}{os.pathsep}{os.environ['PATH']}"
        run(
            programs / "nbgrader",
            *arguments,
            "--CourseDirectory.course_id=c",
            cwd=course,
            env=os.environ | {"PATH": path},
        )

    nbgrader("generate_assignment", "flood")
    for student, answer in {"right": RIGHT, "wrong": WRONG, "endless": ENDLESS}.items():
        handed_in = shutil.copytree(course / "release/flood", course / f"submitted/{student}/flood") / "task.ipynb"
        notebook = nbformat.read(handed_in, 4)
        notebook.cells[0].source, notebook.cells[3].source = answer, ISLANDS
        nbformat.write(notebook, handed_in)
    nbgrader("autograde", "flood")
    nbgrader("export")

    rows = csv.DictReader((course / "grades.csv").read_text().splitlines())
    marks = {row["student_id"]: float(row["score"]) for row in rows}
    assert (marks["right"], marks["endless"]) == (114, 100)
    assert 102 < marks["wrong"] < 104
    for student, advice in ("wrong", "misses the diagonals"), ("endless", "never finishes"):
        marked = json.loads((course / f"autograded/{student}/flood/task.ipynb").read_text())
        (error,) = marked["cells"][1]["outputs"]
        assert (error["ename"], advice in error["evalue"]) == ("AssertionError", True)
