"""What the page works out of a recording, and Python's steps do not tell."""

import pytest
from playwright.sync_api import expect

from minesweeper_widget import FloodFill
from tests.browser.widgets import Stepper
from tests.floodfill.samples.islands import Solution, union_find
from tests.floodfill.samples.minesweeper import heap_of_triples, shuffling
from tests.floodfill.samples.paint import bucket, paints_a_copy


@pytest.fixture
def show(browser):
    page = browser.new_page(offline=True)

    def show_one(fill):
        page.set_content(fill.to_html())
        return Stepper(page)

    yield show_one
    page.close()


@pytest.mark.parametrize(
    ("algorithm", "answers", "reason"),
    [
        ("queue", 1, "(1, 1) had waited longest in todo."),
        ("stack", 1, "(3, 3) was the newest cell in todo."),
        (heap_of_triples, 5, "was the cell that came out of heap."),
        ("recursive", 1, "(1, 1) was the next cell that the call on (2, 2) tried, and a new call runs before"),
    ],
)
def test_predict_says_why_a_cell_was_the_next(show, algorithm, answers, reason):
    stepper = show(FloodFill(algorithm=algorithm))
    stepper.switch("Predict").check()
    for col in range(answers):
        stepper.cell(7, col).press("Enter")
    expect(stepper.root).to_contain_text(reason)


def test_a_container_shows_in_its_true_order_whatever_is_done_to_it(show):
    truth = []
    fill = FloodFill(["..."] * 3, (1, 1), shuffling(truth))
    stepper = show(fill)
    for step, order in zip((step for step in fill if "truth" in step.line), truth, strict=True):
        stepper.slider.fill(str(step.number))
        expect(stepper.root.locator("[data-name=todo] .msw-chip")).to_have_text(list(map(str, order)))


@pytest.mark.parametrize(
    ("problem", "algorithm"), [("paint", bucket), ("islands", Solution), ("minesweeper", "scanline")]
)
def test_the_page_works_out_the_steps_that_python_does(show, problem, algorithm):
    fill = FloodFill(algorithm=algorithm, problem=problem)
    stepper = show(fill)
    for step in list(fill)[1::61]:
        stepper.slider.fill(str(step.number))
        expect(stepper.sentence).to_have_text(step.sentence)
        variables = stepper.root.locator("[data-variable]").all_text_contents()
        assert set(variables) <= {f"{name} = {value}" for name, value in step.variables.items()}
        expect(stepper.root.locator(".msw-counts")).to_contain_text(f"Cells looked at {step.looked_at}")


@pytest.mark.parametrize(
    ("problem", "algorithm", "figures"),
    [
        ("islands", Solution, ["Islands", "Land found", "Cells looked at", "Peak depth"]),
        ("islands", union_find, ["Cells looked at", "Peak depth"]),
        ("paint", paints_a_copy, ["Cells painted", "Peak frontier"]),
    ],
)
def test_a_figure_that_cannot_be_known_is_left_out(show, problem, algorithm, figures):
    counts = show(FloodFill(algorithm=algorithm, problem=problem)).root.locator(".msw-counts > span")
    expect(counts).to_have_text([f"{name} 0" for name in figures])


def test_code_is_listed_in_the_order_of_its_file(show):
    source = "def helper(grid):\n    return 0\n\n\ndef count(grid):\n    return helper(grid)"
    lines = show(FloodFill(algorithm=source, problem="islands", entry="count")).root.locator(".msw-line")
    assert lines.evaluate_all("lines => lines.map(line => line.dataset.number)") == ["1", "2", "", "5", "6"]


def test_side_by_side_both_panes_light_the_line_that_takes_a_cell(show):
    fill = FloodFill(algorithm=["queue", "stack"])
    stepper = show(fill)
    for step in [step for step in fill if "popleft" in step.line][::9]:
        stepper.slider.fill(str(step.number))
        expect(stepper.root.locator("[aria-current=step]").last).to_contain_text("todo.pop()")
