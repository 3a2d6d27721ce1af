import re

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Stepper
from tests.floodfill.samples import own_problems, text

STUDENT = """
def mine(board, start):
    jobs = [start]
    while jobs:
        cell = jobs.pop()
        board.reveal(cell)
"""
ONE_SLIP = """
def slip(board, cell):
    board.reveal(cell)
    if board.count(cell) != 0:
        for near in board.neighbors(cell):
            if not board.is_revealed(near):
                slip(board, near)
"""


def test_the_page_shows_what_python_does_at_each_step(lab):
    stepper = Stepper(lab.run("fill = FloodFill(); steps = list(fill); fill"))
    for step in 0, 5, 16, 700, lab.value("fill.steps"):
        lab.python(f"fill.step = {step}; step = steps[{step}]")
        expect(stepper.slider).to_have_value(str(step))
        expect(stepper.sentence).to_have_text(lab.value("step.sentence"))
        assert stepper.view() == lab.value("fill.view()")
        peak = lab.value(f"max(each.frontier for each in steps[:{step + 1}])")
        counts = "Cells opened {}Cells looked at {}Peak frontier {}".format(
            *lab.value("step.opened, step.looked_at"), peak
        )
        expect(stepper.root.locator(".msw-counts")).to_have_text(counts)


def test_buttons_and_arrow_keys_step(lab):
    stepper = Stepper(lab.run("fill = FloodFill(); fill"))
    stepper.button("Next opened cell").click()
    expect(stepper.line).to_have_text("board.reveal(cell)")
    stepper.button("Next line").click()
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        lab.page.keyboard.press(key)
    expect(stepper.slider).to_have_value("7")
    expect(
        lab.run("echo = ipywidgets.Label(); ipywidgets.dlink((fill, 'step'), (echo, 'value'), str); echo").locator(
            ".widget-label"
        )
    ).to_have_text("7")
    stepper.button("Previous opened cell").click()
    expect(stepper.slider).to_have_value("5")


def test_it_plays_while_the_kernel_is_busy(lab):
    stepper = Stepper(lab.run("fill = FloodFill(); fill"))
    last = lab.value("fill.steps")
    lab.start("time.sleep(60)")
    stepper.root.get_by_label("Speed").select_option("5000")
    stepper.button("Play").click()
    expect(stepper.slider).to_have_value(str(last))
    expect(stepper.button("Play")).to_be_visible()
    lab.command("notebook:interrupt-kernel")
    lab.wait_for_cell()


def test_a_click_moves_the_start_and_an_edit_begins_the_run_again(lab):
    stepper = Stepper(lab.run("fill = FloodFill(step=200); fill"))
    stepper.cell(4, 2).click()
    expect(stepper.cell(4, 2)).to_have_accessible_name("Row 4, column 2: covered, the start, the current cell")
    expect(stepper.slider).to_have_value("0")
    stepper.slider.fill("200")
    stepper.cell(3, 5).click()
    expect(stepper.error).to_contain_text("safe cell")
    stepper.switch("Edit mines").check()
    stepper.cell(0, 0).click()
    expect(stepper.cell(0, 0)).to_have_attribute("data-marks", "mine")
    expect(stepper.slider).to_have_value("0")
    assert stepper.view() == lab.value("fill.view()")


def test_side_by_side_each_has_as_many_cells_open(lab):
    stepper = Stepper(lab.run("FloodFill(algorithm=['queue', 'stack', 'scanline'], step=400)"))
    opened = [
        grid.locator("[data-state]:not([data-state=covered])").count()
        for grid in stepper.root.get_by_role("grid").all()
    ]
    assert opened == [opened[0]] * 3
    assert opened[0] > 10


def test_a_report_opens_the_students_own_run(lab):
    cell = lab.run(STUDENT + "check_fill(mine)")
    expect(cell.locator(".jp-RenderedHTML img")).to_have_count(2)
    stepper = Stepper(cell)
    stepper.slider.fill("1")
    expect(stepper.line).to_have_text("jobs = [start]")
    expect(stepper.root.locator("[data-name=jobs] .msw-chip")).to_have_text("(0, 0)")


def test_a_report_marks_the_line_that_it_points_at(lab):
    stepper = Stepper(lab.run(ONE_SLIP + "check_fill(slip)"))
    expect(stepper.root.locator(".msw-line[data-suspect]")).to_have_text("if board.count(cell) != 0:")
    expect(stepper.root.locator(".msw-legend")).to_contain_text("suspect line")


def test_the_last_flood_of_a_game_replays(lab, board):
    board.open_menu()
    expect(board.button("Replay flood")).to_be_hidden()
    board.cell(0, 0).click()
    board.cell(2, 1).click()
    board.choose("Replay flood")
    replay = Stepper(lab.page)
    replay.to_the_end()
    replay.expect_view(["1###", "112#", "..11", "...."])
    assert not replay.switch("Edit mines").count()
    assert not replay.grid.locator("[data-marks~=mine]").count()
    replay.button("Close replay").click()
    expect(replay.root).to_be_hidden()


def test_edit_mode_paints_cells_and_turns_land(lab):
    stepper = Stepper(lab.run("FloodFill(['00', '00'], problem='paint')"))
    stepper.switch("Edit picture").check()
    stepper.root.get_by_label("Brush").select_option("5")
    stepper.cell(1, 1).click()
    expect(stepper.cell(1, 1)).to_have_text("5")

    stepper = Stepper(lab.run("FloodFill(['101'], problem='islands')"))
    stepper.switch("Edit land").check()
    stepper.cell(0, 1).click()
    stepper.expect_cell(0, 1, "land")
    stepper.to_the_end()
    expect(stepper.root.locator(".msw-counts")).to_contain_text("Islands 1")


def test_two_views_follow_each_other_and_python(lab):
    one, other = Stepper(lab.run("fill = FloodFill(); fill")), Stepper(lab.run("fill"))
    one.slider.fill("40")
    expect(other.slider).to_have_value("40")
    other.button("Previous line").click()
    expect(one.slider).to_have_value("39")


@pytest.fixture
def laptop(lab):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    yield lab
    lab.page.set_viewport_size(size)


@pytest.mark.parametrize(
    "arguments",
    [
        "algorithm='scanline'",
        "algorithm=['queue', 'stack', 'scanline']",
        "['.' * 36] * 36, algorithm='recursive'",
        "['.' * 36] * 36, algorithm=['queue', 'stack', 'recursive']",
        "problem='islands'",
    ],
)
def test_it_fits_a_laptop_whole_with_the_controls_in_one_row(laptop, arguments):
    stepper = Stepper(laptop.run(f"FloodFill({arguments}, step=300)"))
    expect(laptop.page.locator("#filebrowser")).to_be_visible()
    for predict in False, True:
        stepper.switch("Predict").set_checked(predict)
        stepper.root.evaluate("root => root.scrollIntoView()")
        for part in stepper.root, *stepper.root.get_by_role("grid").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert stepper.root.locator(".msw-playback").bounding_box()["height"] < 40


@pytest.mark.parametrize(("count", "code"), [(2, False), (2, True), (3, True), (4, False), (4, True), (6, False)])
def test_side_by_side_it_fits_a_laptop_whole(laptop, count, code):
    stepper = Stepper(laptop.run(f"FloodFill(algorithm=(['queue', 'stack', 'recursive'] * 2)[:{count}], step=300)"))
    stepper.switch("Show the code").last.set_checked(code)
    stepper.root.evaluate("root => root.scrollIntoView()")
    expect(stepper.root).to_be_in_viewport(ratio=0.99)
    assert stepper.cell(0, 0).bounding_box()["width"] >= 18


# Its mistake is at the top, far above the line at which the run goes wrong.
LONG = """
def in_range(board, row, col):
    return 0 <= row <= board.rows and 0 <= col < board.cols

def long(board, row, col):
%s
    if in_range(board, row, col) and not board.is_revealed(row, col):
        board.reveal(row, col)
        if board.count(row, col) == 0:
            for down, right in (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1):
                long(board, row + down, col + right)
""" % ("    # A comment.\n" * 40)


@pytest.mark.repair_search
@pytest.mark.parametrize(("source", "marked"), [(ONE_SLIP, 1), (LONG, 1), (ONE_SLIP.replace("!=", "=="), 0)])
def test_a_report_and_its_stepper_fit_a_laptop_with_the_marked_line_in_sight(laptop, source, marked):
    cell = laptop.run(f"check_fill({source!r})")
    stepper, card = Stepper(cell), cell.locator(".report-card")
    suspect = stepper.root.locator(".msw-line[data-suspect]")
    expect(suspect).to_have_count(marked)
    card.evaluate("card => card.scrollIntoView()")
    for part in card, stepper.root, *suspect.all(), *stepper.root.locator("[aria-current]").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert stepper.cut_lines() == []


def test_a_click_that_the_problem_refuses_is_answered_in_one_line(laptop):
    where = "lambda grid, start, goal: grid[start[0]][start[1]] == '.'"
    problem = f"Problem(shortest, ['..#.....'] + ['........'] * 7, where={where})"
    stepper = Stepper(laptop.run(f"{text(own_problems.shortest)}FloodFill(problem={problem})"))
    stepper.cell(0, 2).click()
    expect(stepper.error).to_have_text("This problem does not allow a start at (0, 2).")
    assert stepper.error.bounding_box()["height"] < 40


def test_a_chosen_cell_size_is_kept(lab):
    stepper = Stepper(lab.run("fill = FloodFill(['.' * 20] * 20); fill"))
    expect(stepper.cell(0, 0)).to_have_css("width", "20px")
    lab.python("fill.cell_size = 28")
    expect(stepper.cell(0, 0)).to_have_css("width", "28px")


MAZE = text(own_problems.shortest) + 'FloodFill(problem=Problem(shortest, ["..#.", ".#..", "...."]))'


def test_a_teachers_problem_shows_its_distances_and_its_grid_and_goal_can_be_edited(lab):
    stepper = Stepper(lab.run(MAZE))
    stepper.switch("Edit grid").check()
    brush = stepper.root.get_by_label("Brush")
    brush.select_option(label="#")
    stepper.cell(1, 0).click()
    expect(stepper.cell(1, 0)).to_have_text("#")
    brush.select_option(label="The goal")
    stepper.cell(0, 1).click()
    expect(stepper.cell(0, 1)).to_have_accessible_name("Row 0, column 1: ., the goal")
    stepper.to_the_end()
    expect(stepper.sentence).to_contain_text("Returns 1")
    expect(stepper.grid.get_by_role("gridcell").filter(has_text=re.compile(r"\d"))).to_have_text(["0", "1"])
    expect(stepper.grid.locator("[data-marks~=route]")).to_have_count(2)
    assert stepper.accessibility_faults() == []


def test_minesweeper_on_lists_is_drawn_and_edited_as_a_board(lab):
    stepper = Stepper(lab.run("FloodFill(['EEE', 'EEE'], (0, 0), problem='minesweeper-grid')"))
    stepper.switch("Edit mines").check()
    stepper.cell(0, 2).click()
    expect(stepper.cell(0, 2)).to_have_attribute("data-marks", "mine")
    stepper.to_the_end()
    stepper.expect_view([".1#", ".1#"])
