"""Predict asks before the code has chosen the cell, in every style of fill."""

from itertools import pairwise

import pytest

from minesweeper_widget import FloodFill
from tests.browser.widgets import Stepper
from tests.floodfill.samples import PROGRAMS, STYLES, islands, letters, mazes, minesweeper, paint
from tests.floodfill.samples.own_problems import interview_problem

CASES = {
    "minesweeper": {"board": ["....", "....", "...*"], "start": (1, 1)},
    "minesweeper-grid": {"board": ["EEEE", "EEEE", "EEEM"], "start": (1, 1)},
    "paint": {"board": ["1110", "1111", "0110"], "start": (1, 1)},
    "islands": {"board": ["1101", "1101", "0011"]},
    "maze": {"board": ["..#.", "....", ".#.."], "start": (0, 0), "goal": (2, 3)},
}
# It opens its cells on the way back, or all on its last line, so there is little or nothing to ask.
UNASKED = [minesweeper.opens_on_the_way_back, paint.builds_the_result_at_the_end]
FILLS = [
    *((problem, name) for problem in list(CASES)[:4] for name in ("queue", "recursive")),
    *(("minesweeper", fill) for fill in ("stack", "scanline", *minesweeper.RIGHT, UNASKED[0])),
    *((problem, fill) for problem, fill, _ in STYLES),
    *(pytest.param(problem, program, id=name) for (problem, name), program in PROGRAMS.items()),
    *(("minesweeper-grid", fill) for fill in letters.FILLS),
    *(("maze", fill) for fill in mazes.TO_A_GOAL),
    ("paint", paint.bucket),
    ("islands", islands.Solution),
]
# Answers each question with a click, and notes what the page showed until then.
PLAY = """root => {
    const texts = (selector) => [...root.querySelectorAll(selector)].map(node => node.textContent);
    const questions = [];
    while (root.querySelector(".msw-prompt").textContent.includes("Click it")) {
        const current = root.querySelector(".msw-board [data-marks~=current]")?.dataset;
        const shown = {
            step: Number(root.querySelector("input[type=range]").value),
            sentence: texts(".msw-sentence")[0],
            variables: Object.fromEntries(texts("[data-variable]").map(text => text.split(" = "))),
            current: current && `(${current.row}, ${current.col})`,
            path: [...root.querySelectorAll(".msw-board [data-marks~=path]")].map(({ dataset }) =>
                `(${dataset.row}, ${dataset.col})`),
        };
        root.querySelector("[role=gridcell]").click();
        questions.push({ ...shown, answer: texts(".msw-verdict")[0].match(/\\(\\d, \\d\\)/)[0] });
        const slider = root.querySelector("input[type=range]");
        slider.value = slider.max;
        slider.dispatchEvent(new Event("input"));
    }
    return questions;
}"""


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page(offline=True) as opened:
        yield opened


@pytest.mark.parametrize(("problem", "algorithm"), FILLS, ids=lambda value: getattr(value, "__name__", None))
def test_nothing_on_the_page_names_the_cell_that_is_asked_for(page, problem, algorithm):
    fill = FloodFill(algorithm=algorithm, problem=interview_problem(problem), **CASES[problem])
    page.set_content(fill.to_html())
    stepper, steps = Stepper(page), list(fill)
    stepper.switch("Predict").check()
    questions = stepper.root.evaluate(PLAY)
    assert len(questions) >= 4 or algorithm in UNASKED
    for question in questions:
        answer, step = question["answer"], steps[question["step"]]
        assert answer not in (question["current"], *question["path"], *(str(call.cell) for call in step.calls))
        assert answer not in question["sentence"]
        assert answer != str(CASES[problem].get("start"))
        assert all(name in question["variables"] for name, value in step.variables.items() if value.isdecimal())
        # The goal is known from the start, and to hide it would tell that its turn has come.
        assert question["variables"].pop("goal", None) != "?"
        values = question["variables"].values()
        assert not any(answer in value.replace("[", "(").replace("]", ")") for value in values)
        assert (answer[1], answer[4]) not in pairwise(value for value in values if value.isdecimal() or value == "?")
        # Only the line that adds it to a container may have been about it. Nothing has taken it out since.
        assert answer != str(step.cell) or step.cell in step.waiting
