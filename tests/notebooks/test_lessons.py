"""The lessons, as a student meets them: every task fails as it is given, and passes with its solution."""

import json
from copy import deepcopy
from itertools import pairwise

import pytest

from minesweeper_widget import FloodFill, check_fill
from tests.notebooks.files import NOTEBOOKS, blocks

TASKS = {
    "flood_fill": dict.fromkeys(["my_fill", "fill_a", "fill_b", "fill_c", "depth_first"], "minesweeper"),
    "paint_and_islands": {"my_paint": "paint", "bucket": "paint", "my_islands": "islands", "Solution": "islands"},
}


def sources(lesson, kind):
    return ["".join(cell["source"]) for cell in NOTEBOOKS[lesson]["cells"] if cell["cell_type"] == kind]


def run(code, names):
    """Define what a cell defines. Under the magic, it may use `List`."""
    if code.startswith("%%check_fill"):
        code = "from typing import List\n" + code.partition("\n")[2]
    exec(code, names)


def given(lesson):
    """The functions of the lesson's code cells, before the student has touched them."""
    names = {"FloodFill": FloodFill, "check_fill": lambda *_, **__: None, "game": None}
    for code in sources(lesson, "code"):
        if code.startswith(("def ", "%%check_fill")):
            run(code, names)
    return names


def solved(lesson):
    names = given(lesson)
    for code in blocks("\n".join(sources(lesson, "markdown")), "python"):
        run(code, names)
    return names


@pytest.mark.parametrize("lesson", TASKS)
def test_each_task_fails_as_given_and_passes_with_its_solution(lesson):
    before, after = given(lesson), solved(lesson)
    for name, problem in TASKS[lesson].items():
        assert not check_fill(before[name], problem).passed, name
        assert check_fill(after[name], problem).passed, name


def handed_in(folder, lesson, solves, change=("", "")):
    """The lesson as a file, in which the solutions that `solves` picks stand in place of their tasks."""
    notebook = deepcopy(NOTEBOOKS[lesson])
    for task, below in pairwise(notebook["cells"]):
        for solution in filter(solves, blocks("".join(below["source"]), "python")):
            task["source"] = solution
        task["source"] = "".join(task["source"]).replace(*change)
    (folder / "lesson.ipynb").write_text(json.dumps(notebook))
    return folder / "lesson.ipynb"


@pytest.mark.parametrize(
    ("lesson", "task"),
    [("flood_fill", "my_fill"), ("paint_and_islands", "my_paint"), ("paint_and_islands", "my_islands")],
)
def test_a_lesson_that_is_handed_in_is_marked_on_the_students_own_function_alone(tmp_path, lesson, task):
    def report(*arguments):
        return check_fill(handed_in(tmp_path, lesson, *arguments), TASKS[lesson][task])

    assert report(lambda code: True).score == 1
    assert report(lambda code: code.startswith(f"def {task}")).score == 1
    assert report(lambda code: not code.startswith(f"def {task}")).score == 0
    assert report(lambda code: False).score == 0
    assert report(lambda code: True, (f"def {task}(", f"def {task}((")).kind == "syntax-error"


def test_a_worked_example_is_checked_only_if_it_is_named(tmp_path):
    file = handed_in(tmp_path, "flood_fill", lambda code: False)
    assert check_fill(file, "minesweeper-grid").kind == "several-entries"
    assert check_fill(file, "minesweeper-grid", entry="updateBoard").passed


def test_the_pasted_answer_to_the_interview_question_is_right():
    assert check_fill(given("flood_fill")["Solution"], "minesweeper-grid").passed


def test_the_students_in_the_teachers_notebook_fail_as_it_says():
    names = {}
    for code in sources("own_problem", "code"):
        exec(code, names)
    assert check_fill(names["Solution"], names["largest"]).cause == "never goes left"
    report = check_fill(names["Maze"], names["maze"], call=names["with_a_class"])
    assert (report.kind, "is not as good as" in report.message) == ("wrong-answer", True)


def test_the_stack_is_not_depth_first_but_the_last_solution_is():
    names = solved("flood_fill")
    order = names["order"]
    assert order("stack") != order("recursive") == order(names["depth_first"])
    assert check_fill(names["depth_first"], require="iterative").passed


def test_the_solution_counts_the_lakes(capsys):
    names = solved("paint_and_islands")
    (task,) = (code for code in sources("paint_and_islands", "code") if code.startswith("def lakes"))
    capsys.readouterr()
    exec(task[task.index("for rows") :], names)
    assert capsys.readouterr().out.split() == ["right"] * 5


@pytest.mark.parametrize("lesson", TASKS)
def test_no_exercise_is_saved_with_its_answer(lesson):
    cells = NOTEBOOKS[lesson]["cells"]
    for before, cell in pairwise(cells):
        asks = "Decide, then run" in " ".join("".join(before["source"]).split())
        if cell["cell_type"] == "code" and (asks or "check_fill(" in "".join(cell["source"])):
            assert (cell["metadata"].get("tags"), cell["outputs"]) == (["exercise"], [])
