"""The site's Check my code page."""

import re

import pytest
from playwright.sync_api import expect

from minesweeper_widget.floodfill.problems.catalog import PROBLEMS
from tests.browser.widgets import Stepper, Widget
from tests.hosts.site import PATIENCE, wait_for_python
from tools.site.exercises import EXERCISES

RIGHT = """\
class Solution:
    def numIslands(self, grid: List[List[str]]) -> int:
        def sink(r, c):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == "1":
                grid[r][c] = "0"
                for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
                    sink(r + down, c + right)
                return 1
            return 0

        return sum(sink(r, c) for r in range(len(grid)) for c in range(len(grid[0])))
"""
LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 664}
# It loops inside one call of C, where the checker's own guard cannot stop it.
UNSTOPPABLE = "def islands(grid):\n    return min(iter(int, 1))"


class CheckPage:
    def __init__(self, page, address):
        page.goto(address)
        self.page, self.code, self.report = page, page.get_by_role("textbox", name="Your code"), page.locator("#report")
        self.problem, self.stop = page.get_by_label("Problem"), page.get_by_role("button", name="Stop")
        self.start_over, self.undo = page.get_by_role("button", name="Start over"), page.locator("#undo")

    def paste(self, source):
        self.code.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def check(self, source=None):
        if source:
            self.paste(source)
        self.code.press("Control+Enter")
        expect(self.report).not_to_be_empty(timeout=PATIENCE)
        return self.report


@pytest.fixture(scope="module")
def visit(browser, served_site):
    served_site.broken = ""
    with browser.new_context(viewport=LAPTOP) as context:
        yield CheckPage(context.new_page(), f"{served_site.address}check/")


@pytest.fixture
def islands(visit):
    visit.problem.select_option("islands")
    return visit


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_starter_runs_and_is_not_yet_right(problem, visit):
    visit.problem.select_option(problem)
    visit.start_over.click()
    expect(visit.page).to_have_url(re.compile(rf"/check/\?problem={problem}$"))
    expect(visit.check()).to_contain_text("Not yet")
    expect(Stepper(visit.page).root).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_example_gives_the_right_answer(name):
    problem, exercise = PROBLEMS[name], EXERCISES[name]
    grid, *others = exercise.arguments.values()
    case = problem.case(grid, others[:2], others[2]) if name == "paint" else problem.case(grid, *others)
    expected = problem.expected(case)
    assert exercise.answer == (sorted(expected) if problem.answer.uses_a_board else expected)


def test_the_suspect_line_is_marked_and_nothing_is_sent(islands, host):
    wait_for_python(islands.page)
    host.requested.clear()
    expect(islands.check(RIGHT.replace("0 <= r <", "0 < r <"))).to_contain_text("Not yet")
    expect(islands.code.locator(".suspect")).to_contain_text("if 0 < r <")
    assert host.requested == []
    assert Widget(islands.page.locator("body")).accessibility_faults() == []


def test_a_failure_is_in_sight_with_the_editor_as_the_steppers_listing(islands):
    islands.check(RIGHT.replace("r < len", "r <= len"))
    stepper, line = Stepper(islands.page), islands.code.locator("[aria-current=step]")
    for part in islands.report, line, stepper.grid, stepper.calls.last:
        expect(part).to_be_in_viewport(ratio=1)
    expect(line).to_contain_text("r <= len")
    expect(stepper.root).not_to_contain_text("def sink")
    assert islands.code.evaluate("code => code.parentNode.scrollWidth === code.parentNode.clientWidth")

    islands.code.press("ControlOrMeta+Home")
    islands.code.press("Enter")  # Line 5 of the text that was checked is now line 6.
    islands.page.locator(".cm-lineNumbers").get_by_text("6", exact=True).click()
    expect(line).to_have_text('grid[r][c] = "0"')

    islands.page.set_viewport_size(PHONE)
    expect(stepper.line).to_have_text('grid[r][c] = "0"')
    expect(line).to_have_count(0)
    islands.page.set_viewport_size(LAPTOP)


def test_a_report_and_its_stepper_go_with_the_code_that_they_are_about(islands):
    islands.check(RIGHT)
    stepper = Stepper(islands.page)
    islands.start_over.click()
    expect(islands.report).to_be_empty()
    expect(stepper.root).to_have_count(0)


def test_the_grid_that_the_student_edits_outlasts_a_check_and_a_reload(page, host):
    visit = CheckPage(page, f"{host.address}check/?problem=islands")
    expect(visit.check(RIGHT)).to_contain_text("Passed")
    expect(visit.code.locator(".suspect")).to_have_count(0)
    stepper = Stepper(page)
    stepper.root.get_by_label(re.compile("^Edit")).click()
    stepper.cell(0, 0).click()
    stepper.expect_cell(0, 0, "water")
    edited = stepper.view()

    page.reload()
    expect(visit.check(RIGHT.replace(", (0, -1)", ""))).to_contain_text("Not yet")
    Stepper(page).expect_view(edited)
    page.get_by_role("button", name="Show the report's grid").click()
    expect(stepper.grid.get_by_role("gridcell")).to_have_count(4)
    page.get_by_role("button", name="Show your grid").click()
    Stepper(page).expect_view(edited)


def test_a_syntax_error_is_marked_and_the_students_text_stays_text(islands):
    report = islands.check("def islands(grid):\n    return <img src=x onerror=alert(1)>")
    expect(report).to_contain_text("<img src=x")
    expect(report.locator("img[src=x]")).to_have_count(0)
    expect(islands.code.locator(".suspect")).to_contain_text("return <img")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("frames = []\n    while True: frames.append(bytearray(10**6))", "had grown past 100 MB"),
        ("return len(list(count()))", "still running after"),
    ],
)
def test_a_runaway_is_stopped_before_it_fills_the_browsers_memory(islands, body, said):
    expect(islands.check(f"def islands(grid):\n    {body}")).to_contain_text(said, timeout=PATIENCE)


def test_stop_and_the_limit_on_time_end_any_code(page, host):
    page.clock.install()
    visit = CheckPage(page, f"{host.address}check/?problem=islands")
    visit.paste(UNSTOPPABLE)
    for end, said in (visit.stop.click, "Stopped."), (lambda: page.clock.fast_forward("01:00"), "after 60 seconds"):
        wait_for_python(page)
        visit.code.press("Control+Enter")
        expect(visit.stop).to_be_enabled()
        page.clock.fast_forward("00:05")
        expect(page.get_by_text(re.compile(r"Still working: \d+ s"))).to_be_visible()
        end()
        expect(page.locator("#progress")).to_contain_text(said)
    expect(visit.check("def islands(grid):\n    return 1")).to_contain_text("Not yet")


def test_each_draft_outlasts_a_reload_and_no_code_comes_from_the_address(page, host):
    host.broken = "worker.js"  # None of this needs Python.
    visit = CheckPage(page, f"{host.address}check/?problem=paint&code=planted&source=planted#planted")
    expect(visit.problem).to_have_value("paint")
    expect(visit.code).to_contain_text("def paint(")
    expect(visit.code).not_to_contain_text("planted")
    visit.paste("# first")
    visit.problem.select_option("islands")
    visit.paste("# second")
    page.reload()
    expect(visit.code).to_have_text("# second")
    visit.problem.select_option("paint")
    expect(visit.code).to_have_text("# first")
    page.goto(f"{host.address}check/")
    expect(visit.problem).to_have_value("paint")


def test_start_over_loses_no_draft(page, host):
    host.broken = "worker"
    page.add_init_script("localStorage['minesweeper-widget draft islands'] ??= '# kept by the first release'")
    visit = CheckPage(page, f"{host.address}check/")
    expect(visit.undo).to_be_hidden()
    visit.start_over.dblclick()
    page.reload()
    expect(visit.code).to_contain_text("def count_islands(")
    page.get_by_role("button", name="Undo").click()
    expect(visit.code).to_have_text("# kept by the first release")
    expect(visit.undo).to_be_hidden()

    for draft in "# second", "# third":
        visit.start_over.click()
        visit.paste(draft)
    for draft in "# second", "# kept by the first release", "# third":
        page.get_by_role("button", name="Other draft").click()
        expect(visit.code).to_have_text(draft)


def test_a_second_tab_does_not_put_an_old_draft_back(page, host):
    host.broken = "worker.js"
    first, second = (CheckPage(tab, f"{host.address}check/") for tab in (page, page.context.new_page()))
    first.paste("# an hour of work")
    expect(second.code).to_have_text("# an hour of work")
    second.code.press("End")
    second.code.press("!")
    expect(first.code).to_have_text("# an hour of work!")


def test_an_unknown_problem_and_a_browser_that_keeps_nothing_are_owned_up_to(page, host):
    host.broken = "worker.js"
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new DOMException() } })")
    visit = CheckPage(page, f"{host.address}check/?problem=<b>mazes")
    expect(page.get_by_text("a problem that this site does not have")).to_be_visible()
    expect(page.get_by_text("This browser keeps nothing")).to_be_visible()
    expect(visit.code).to_contain_text("def count_islands(")
    visit.paste("# for as long as the page lasts")
    visit.start_over.click()
    visit.undo.click()
    expect(visit.code).to_have_text("# for as long as the page lasts")
