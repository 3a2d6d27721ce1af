"""The stepper on the page that `to_html()` writes, which needs no notebook."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from minesweeper_widget import FloodFill
from minesweeper_widget.render import colors
from tests.browser.widgets import Stepper


@pytest.fixture
def exported(browser):
    pages = []

    def open_one(fill, **options):
        pages.append(browser.new_page(offline=True, **options))
        pages[-1].set_content(fill.to_html())
        return Stepper(pages[-1])

    yield open_one
    for page in pages:
        page.close()


def chatty(board, start):
    opened = 0
    for cell in board.neighbors(start):
        print("at", cell)
        opened += 1
    if opened > 8:
        print("never")


def only_the_start(board, start):
    board.reveal(start)


def line_with(stepper, text):
    return stepper.root.get_by_role("button", name=text)


def fills_of(locator):
    """The colours of these cells, as the pictures write them."""
    styles = locator.evaluate_all("cells => cells.map(cell => cell.style.backgroundColor)")
    return ["#" + bytes(map(int, re.findall(r"\d+", style))).hex() for style in styles]


def test_the_variables_are_pythons_and_the_changed_one_is_marked(exported):
    fill = FloodFill(algorithm="recursive")
    stepper, steps = exported(fill), list(fill)
    variables = stepper.root.get_by_role("group", name="Variables")
    for step in steps[:12] + steps[100::97]:
        stepper.slider.fill(str(step.number))
        shown = variables.locator("[data-variable]").all_text_contents()
        assert dict(text.split(" = ", 1) for text in shown) == dict(step.variables)

    stepper = exported(FloodFill(algorithm=chatty))
    line_with(stepper, "opened += 1").click()
    line_with(stepper, "opened += 1").click()
    expect(stepper.root.locator("[data-changed]")).to_have_text(["opened = 2"])
    assert stepper.root.get_by_role("group", name="Printed").text_content() == "at (1, 1)\nat (1, 2)\n"


def test_the_keyboard_runs_to_a_line_and_a_line_that_never_runs_says_so(exported):
    stepper = exported(FloodFill(algorithm=chatty))
    stepper.root.locator('.msw-code [tabindex="0"]').focus()
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "Enter":
        stepper.page.keyboard.press(key)
    expect(stepper.line).to_have_text('print("at", cell)')
    for key in "End", "Enter":
        stepper.page.keyboard.press(key)
    expect(stepper.root).to_contain_text("never stops at that line")
    expect(stepper.line).to_have_text('print("at", cell)')


def test_a_line_of_the_second_pane_can_be_run_to(exported):
    second = exported(FloodFill(algorithm=["queue", "stack"])).root.locator(".msw-pane").nth(1)
    second.get_by_role("button", name="seen.add(neighbor)").click()
    expect(second.locator("[aria-current]")).to_have_text("seen.add(neighbor)")


@pytest.mark.parametrize("algorithms", [["queue", "stack"], [only_the_start, "queue"], ["stack", only_the_start]])
def test_side_by_side_the_page_matches_the_picture_and_each_pane_ends_at_its_own_end(exported, algorithms):
    fill = FloodFill(algorithm=algorithms)
    stepper = exported(fill)
    stepper.switch("Order colours").check()
    expect(stepper.slider).to_have_attribute("max", str(fill.steps))
    for step in 0, 1, 30, fill.steps // 2, fill.steps:
        fill.step = step
        stepper.slider.fill(str(step))
        assert stepper.view() == fill.view()
        drawn = re.findall(r'<path fill="(#\w+)" stroke="#dbe2ee" d="([^"]+)"', fill.to_svg())
        in_picture = [color for color, path in drawn if color in colors.ORDER for _ in range(path.count("M"))]
        on_page = fills_of(stepper.root.locator("[role=gridcell]:not([data-state=covered])"))
        assert sorted(on_page) == sorted(in_picture)
    for algorithm, pane in zip(algorithms, stepper.root.locator(".msw-pane").all(), strict=True):
        *_, end = FloodFill(algorithm=algorithm)
        expect(pane.locator(".msw-sentence")).to_have_text(end.sentence)
        expect(pane.locator(".msw-counts")).to_contain_text(f"Cells looked at {end.looked_at:,}")


def test_paint_shows_each_colour_with_its_digit(exported):
    stepper = exported(FloodFill(["0123456789"], problem="paint", color=5))
    cells = stepper.grid.get_by_role("gridcell")
    expect(cells).to_have_text(list("0123456789"))
    assert fills_of(cells) == list(colors.PAINTS)
    stepper.to_the_end()
    expect(stepper.cell(0, 0)).to_have_accessible_name(re.compile("painted colour 5, the start"))
    assert stepper.accessibility_faults() == []


def test_islands_show_as_they_are_found(exported):
    stepper = exported(FloodFill(["10" * 7], problem="islands"))
    cells, counts = stepper.grid.get_by_role("gridcell"), stepper.root.locator(".msw-counts")
    assert fills_of(cells)[:2] == [colors.LAND, colors.WATER]
    for number in range(1, 8):
        stepper.button("Next opened cell").click()
        expect(counts).to_contain_text(f"Islands {number}")
        expect(stepper.cell(0, 2 * number - 2)).to_have_text(str(number))
    assert fills_of(cells)[::2] == list(colors.ISLANDS)


@pytest.mark.parametrize(
    ("problem", "algorithm"),
    [("minesweeper", name) for name in ("queue", "stack", "recursive", "scanline")]
    + [(problem, name) for problem in ("paint", "islands") for name in ("queue", "recursive")],
)
def test_predict_asks_for_each_cell_without_showing_it(exported, problem, algorithm):
    fill = FloodFill(algorithm=algorithm, problem=problem)
    cells = [after.cell for before, after in pairwise(fill) if after.opened > before.opened][:8]
    stepper = exported(fill)
    stepper.switch("Predict").check()
    for score, cell in enumerate(cells, 1):
        assert "current" not in (stepper.cell(*cell).get_attribute("data-marks") or "")
        assert score == 1 or str(cell) not in stepper.sentence.text_content()
        stepper.cell(*cell).click()
        expect(stepper.root.locator(".msw-quiz")).to_have_text(re.compile(rf"^Right\. \S.*Score: {score} of {score}$"))


def test_predict_holds_the_stepper_back_and_works_by_keyboard(exported):
    stepper = exported(FloodFill())
    stepper.switch("Predict").press("Space")
    asked_at = stepper.slider.input_value()
    stepper.to_the_end()
    stepper.button("Next opened cell").click()
    expect(stepper.slider).to_have_value(asked_at)

    stepper.cell(0, 0).focus()
    for key in "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter":
        stepper.page.keyboard.press(key)
    quiz = stepper.root.locator(".msw-quiz")
    expect(quiz).to_contain_text("Wrong. It was (1, 1) and not (2, 3), which had to wait")
    expect(quiz).to_contain_text("Score: 1 of 2")
    expect(stepper.cell(1, 1)).to_have_accessible_name(re.compile("the last answer"))
    assert stepper.accessibility_faults() == []

    stepper.switch("Predict").uncheck()
    stepper.to_the_end()
    expect(stepper.slider).to_have_value(stepper.slider.get_attribute("max"))


def test_in_forced_colours_the_current_line_and_the_legend_can_be_told_apart(exported):
    stepper = exported(FloodFill(step=5), forced_colors="active")
    looks = """nodes => nodes.map(getComputedStyle).map(style =>
        [style.backgroundColor, style.backgroundImage, style.borderLeftColor, style.outlineStyle].join())"""
    (current,) = stepper.line.evaluate_all(looks)
    assert current not in stepper.root.locator(".msw-line:not([aria-current])").evaluate_all(looks)
    assert len(set(stepper.root.locator(".msw-legend .msw-cell").evaluate_all(looks))) == 5


def test_the_exported_page_plays_by_itself_and_text_stays_text(browser, tmp_path):
    def fill(board, start):
        board.reveal(start)  # </script><!-- <script> é
        raise ValueError("<img src=x onerror=alert(1)>")

    fill.__name__ = "</title><b>é"
    (tmp_path / "fill.html").write_text(FloodFill(algorithm=[fill, "queue"]).to_html(), encoding="ascii")
    page, requests = browser.new_page(offline=True, color_scheme="dark"), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "fill.html").as_uri())
    stepper = Stepper(page)
    stepper.button("Play").click()
    expect(stepper.sentence).to_contain_text("ValueError: <img src=x onerror=alert(1)>")
    expect(stepper.root).to_contain_text("# </script><!-- <script> é")
    expect(page).to_have_title("Flood fill: </title><b>é, queue")
    expect(stepper.root).to_have_css("color-scheme", "dark")
    assert len(requests) == 1
    assert stepper.accessibility_faults() == []
    page.close()
