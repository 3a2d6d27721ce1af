"""The stepper on the page that `to_html()` writes, which needs no notebook."""

import re
from itertools import groupby, pairwise

import pytest
from playwright.sync_api import expect

from minesweeper_widget import FloodFill, Problem, check_fill
from minesweeper_widget.floodfill.problems import islands
from minesweeper_widget.render import style, svg
from tests.browser.widgets import Stepper, Widget
from tests.floodfill.samples import mazes
from tests.floodfill.samples.own_problems import interview_problem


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


def test_side_by_side_each_board_has_its_line_and_its_queue_or_stack(exported):
    stepper = exported(FloodFill(["...."], (0, 0), ["queue", "recursive"]))
    for _ in range(3):
        stepper.button("Next opened cell").click()
    expect(stepper.root.locator(".msw-current-line")).to_have_text(["board.reveal(cell)", "board.reveal(start)"])
    queue, calls = stepper.root.locator(".msw-queue").all()
    expect(calls.locator(".msw-chip")).to_have_text(["(0, 0)", "(0, 1)", "(0, 2)"])
    stepper.slider.fill(str(int(stepper.slider.input_value()) - 2))
    expect(queue).to_have_text("todo(0, 2)")
    expect(stepper.root.locator(".msw-code")).to_be_hidden()


def test_the_keyboard_chooses_whose_code_shows_and_its_lines_can_be_run_to(exported):
    stepper = exported(FloodFill(algorithm=["queue", "stack"]))
    listings = stepper.root.get_by_role("group", name="Code of")
    for name in "queue", "stack":
        stepper.switch(f"Show the code of {name}").press("Space")
        expect(listings).to_have_accessible_name(f"Code of {name}")
    expect(stepper.switch("Show the code of queue")).not_to_be_checked()
    line_with(stepper, "seen.add(neighbor)").click()
    expect(stepper.line).to_have_text("seen.add(neighbor)")
    expect(stepper.root.locator(".msw-current-line").last).to_have_text("seen.add(neighbor)")
    assert stepper.accessibility_faults() == []
    stepper.switch("Show the code of stack").press("Space")
    expect(listings).to_have_count(0)


def test_a_long_listing_is_never_cut_through_a_line_and_says_where_there_is_more(exported):
    stepper = exported(FloodFill(algorithm="scanline"), viewport={"width": 770, "height": 580})
    above, below = stepper.root.locator(".msw-listing .msw-more").all()
    expect(above).to_be_hidden()
    expect(below).to_be_visible()
    for step in range(10, 300, 17):
        stepper.slider.fill(str(step))
        expect(stepper.line).to_be_in_viewport(ratio=1)
        assert stepper.cut_lines() == []
    line_with(stepper, "in_run = empty").dispatch_event("click")
    expect(above).to_be_visible()
    expect(below).to_be_hidden()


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
        in_picture = [color for color, path in drawn if color in style.ORDER for _ in range(path.count("M"))]
        on_page = fills_of(stepper.root.locator("[role=gridcell]:not([data-state=covered])"))
        assert sorted(on_page) == sorted(in_picture)
    for algorithm, pane in zip(algorithms, stepper.root.locator(".msw-pane").all(), strict=True):
        *_, end = FloodFill(algorithm=algorithm)
        pane.get_by_role("switch").check()
        expect(stepper.sentence).to_have_text(end.sentence)
        expect(pane.locator(".msw-counts")).to_contain_text(f"Cells looked at {end.looked_at:,}")


def test_paint_shows_each_colour_with_its_digit(exported):
    stepper = exported(FloodFill(["0123456789"], problem="paint", color=5))
    cells = stepper.grid.get_by_role("gridcell")
    expect(cells).to_have_text(list("0123456789"))
    assert fills_of(cells) == list(style.PAINTS)
    stepper.to_the_end()
    expect(stepper.cell(0, 0)).to_have_accessible_name(re.compile("painted colour 5, the start"))
    assert stepper.accessibility_faults() == []


def test_islands_show_as_they_are_found(exported):
    stepper = exported(FloodFill(["10" * 7], problem="islands"))
    cells, counts = stepper.grid.get_by_role("gridcell"), stepper.root.locator(".msw-counts")
    assert fills_of(cells)[:2] == [islands.STYLE.face(value).fill for value in "10"]
    for number in range(1, 8):
        stepper.button("Next opened cell").click()
        expect(counts).to_contain_text(f"Islands {number}")
        expect(stepper.cell(0, 2 * number - 2)).to_have_text("ABCDEFG"[number - 1])
    assert fills_of(cells)[::2] == [face.fill for face in islands.STYLE.others]


@pytest.mark.parametrize(
    ("problem", "algorithm"),
    [("minesweeper", name) for name in ("queue", "stack", "recursive", "scanline")]
    + [(problem, name) for problem in ("paint", "islands") for name in ("queue", "stack", "recursive")],
)
def test_predict_asks_for_each_cell_without_showing_it(exported, problem, algorithm):
    fill = FloodFill(algorithm=algorithm, problem=problem)
    cells = [after.cell for before, after in pairwise(fill) if after.opened > before.opened][:8]
    cells = [cell for cell in cells if cell != next(iter(fill)).cell]  # The start is known.
    stepper = exported(fill)
    stepper.switch("Predict").check()
    for score, cell in enumerate(cells, 1):
        assert "current" not in (stepper.cell(*cell).get_attribute("data-marks") or "")
        assert str(cell) not in stepper.sentence.text_content()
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
    for key in "ArrowDown", "ArrowRight", "Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Enter":
        stepper.page.keyboard.press(key)
    quiz = stepper.root.locator(".msw-quiz")
    expect(quiz).to_contain_text("Wrong. It was (1, 2) and not (2, 3), which had to wait")
    expect(quiz).to_contain_text("Score: 1 of 2")
    expect(stepper.cell(1, 2)).to_have_accessible_name(re.compile("the last answer"))
    assert stepper.accessibility_faults() == []

    stepper.switch("Predict").uncheck()
    stepper.to_the_end()
    expect(stepper.slider).to_have_value(stepper.slider.get_attribute("max"))


def test_in_forced_colours_the_current_line_and_the_legend_can_be_told_apart(exported):
    stepper = exported(FloodFill(step=452), forced_colors="active")
    looks = """nodes => nodes.map(getComputedStyle).map(style =>
        [style.backgroundColor, style.backgroundImage, style.borderLeftColor, style.outlineStyle].join())"""
    (current,) = stepper.line.evaluate_all(looks)
    assert current not in stepper.root.locator(".msw-line:not([aria-current])").evaluate_all(looks)
    samples = stepper.root.locator(".msw-legend .msw-cell").evaluate_all(looks)
    assert len({*samples, *stepper.cell(7, 11).evaluate_all(looks)}) == len(samples) + 1 == 5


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
    expect(stepper.root.locator(".msw-pane").first).to_contain_text("ValueError: <img src=x onerror=alert(1)>")
    stepper.switch("Show the code").first.check()
    expect(stepper.sentence).to_contain_text("ValueError: <img src=x onerror=alert(1)>")
    expect(stepper.root).to_contain_text("# </script><!-- <script> é")
    expect(page).to_have_title("Flood fill: </title><b>é, queue")
    expect(stepper.root).to_have_css("color-scheme", "dark")
    assert len(requests) == 1
    assert stepper.accessibility_faults() == []
    page.close()


RECURSIVE_PAINT = """
def paint(grid, r, c, color, old=0):
    if r < 0 or r >= len(grid) or c >= len(grid[0]) or grid[r][c] != old:
        return
    grid[r][c] = color
    paint(grid, r - 1, c, color)
    paint(grid, r, c + 1, color)
"""


def deepest(fill):
    """The widget at the first step with the most calls under way, and that step."""
    step = max(fill, key=lambda step: len(step.calls))
    fill.step = step.number
    return fill, step


def arrow_count(stepper, kind):
    return stepper.root.locator(f"path[data-arrows={kind}]").first.get_attribute("d").count("M") // 2


def test_picking_a_call_shows_its_variables_and_the_line_at_which_it_waits(exported):
    fill, step = deepest(FloodFill(["000"], (0, 0), RECURSIVE_PAINT, "paint"))
    stepper = exported(fill)
    expect(stepper.calls).to_have_count(len(step.calls))
    expect(stepper.calls.nth(1)).to_contain_text("paint(r=0, c=1")
    stepper.calls.nth(1).click()
    expect(stepper.line).to_have_text("paint(grid, r, c + 1, color)")
    waiting = re.compile(r"paint\(r=0, c=1.* is waiting at line 7 for .paint\(r=0, c=2.* to return")
    expect(stepper.sentence).to_have_text(waiting)
    expect(stepper.root.locator("[aria-live]")).to_have_text(waiting)
    expect(stepper.root.locator("[data-variable=c]")).to_have_text("c = 1")
    expect(stepper.cell(0, 1)).to_have_accessible_name(re.compile("the picked call"))
    assert stepper.accessibility_faults() == []

    stepper.page.keyboard.press("ArrowLeft")
    stepper.page.keyboard.press("ArrowRight")
    expect(stepper.slider).to_have_value(str(step.number))
    expect(stepper.line).to_have_text(step.line.strip())
    expect(stepper.sentence).to_have_text(step.sentence)


def test_a_deep_stack_folds_in_the_middle_and_opens(exported):
    fill, step = deepest(FloodFill(["." * 40], (0, 0), "recursive"))
    stepper = exported(fill)
    assert stepper.calls.count() < 10
    expect(stepper.calls.first).to_contain_text("(0, 0)")
    expect(stepper.calls.last).to_contain_text("(0, 39)")
    stepper.root.get_by_role("button", name="more calls").click()
    expect(stepper.calls).to_have_count(len(step.calls))


def test_the_path_of_calls_grows_and_draws_back(exported):
    fill = FloodFill(["." * 4], (0, 0), "recursive")
    stepper, lengths = exported(fill), []
    for step in fill:
        stepper.slider.fill(str(step.number))
        lengths.append(arrow_count(stepper, "path"))
    assert [length for length, _ in groupby(lengths)] == [0, 1, 2, 3, 2, 1, 0]


def test_arrows_lead_to_the_cells_that_wait_and_to_the_one_in_turn_but_not_under_order_colours(exported):
    fill = FloodFill(step=452)
    stepper, step = exported(fill), list(fill)[452]
    assert (arrow_count(stepper, "live"), arrow_count(stepper, "path")) == (len(step.waiting), 2)
    stepper.switch("Order colours").check()
    assert arrow_count(stepper, "live") == arrow_count(stepper, "path") == 0


def test_a_maze_shows_its_distances_and_then_its_path(exported):
    fill = FloodFill(mazes.MAZE, (0, 0), mazes.with_a_dict, interview_problem("maze"), goal=(0, 7))
    stepper = exported(fill)
    for step in list(fill)[::-60][::-1]:
        stepper.slider.fill(str(step.number))
        cells = ((r, c, value) for r, line in enumerate(mazes.MAZE) for c, value in enumerate(line))
        texts = [step.numbers.get((row, col), value.strip(".")) for row, col, value in cells]
        expect(stepper.grid.get_by_role("gridcell")).to_have_text(texts)
        expect(stepper.grid.locator("[data-marks~=route]")).to_have_count(len(step.route))
    expect(stepper.cell(0, 7)).to_have_accessible_name(re.compile("11 in dist.*on the path to the goal"))
    expect(stepper.root.locator("[data-name=dist] .msw-chip").first).to_have_text("(0, 0): 0")
    assert (arrow_count(stepper, "route"), stepper.accessibility_faults()) == (11, [])


def test_a_cell_off_the_board_is_framed_beside_it_and_the_board_stays_put(exported):
    fill = FloodFill(["00"], (0, 0), RECURSIVE_PAINT, "paint")
    stepper, steps = exported(fill), {step.cell: step.number for step in fill}
    stepper.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    board, cell = stepper.grid.bounding_box(), stepper.cell(0, 1).bounding_box()
    stepper.slider.fill(str(steps[-1, 1]))
    frame = stepper.root.locator("path[data-arrows=outside]").bounding_box()
    assert stepper.grid.bounding_box() == board
    assert frame["y"] + frame["height"] / 2 < cell["y"]
    assert frame["x"] + frame["width"] / 2 == pytest.approx(cell["x"] + cell["width"] / 2, abs=1)


def test_an_open_cell_looks_the_same_whichever_algorithm_opened_it(exported):
    looks = set()
    for algorithm in "queue", "recursive", "scanline":
        fill = FloodFill(["." * 6], (0, 0), algorithm)
        fill.step = next(step.number for step in fill if step.opened == 5)
        look = "cell => (({ background, borderColor }) => background + borderColor)(getComputedStyle(cell))"
        looks.add(exported(fill).cell(0, 1).evaluate(look))
    assert len(looks) == 1


@pytest.mark.parametrize("problem", ["minesweeper", "paint"])
def test_a_sample_in_the_legend_never_changes(exported, problem):
    fill = FloodFill(problem=problem)
    stepper, samples = exported(fill), set()
    read = "entries => entries.map(entry => [entry.lastChild.textContent, entry.innerHTML])"
    for step in range(0, fill.steps, fill.steps // 12):
        stepper.slider.fill(str(step))
        samples.update(map(tuple, stepper.root.locator(".msw-legend .msw-entry").evaluate_all(read)))
    assert len(samples) == len(dict(samples)) > 4


def test_the_part_that_decided_a_condition_is_marked_in_the_line(exported):
    fill = FloodFill(["00"], (0, 0), RECURSIVE_PAINT, "paint")
    step = next(step for step in fill if step.variables.get("r") == "-1" and step.line.strip().startswith("if"))
    fill.step = step.number
    stepper = exported(fill)
    expect(stepper.line.locator("[data-decided=true]")).to_have_text("r < 0")
    expect(stepper.line).to_have_attribute("data-number", "3")
    expect(stepper.sentence).to_have_text(step.sentence)


def test_the_legend_lists_only_what_is_on_the_board(exported):
    stepper = exported(FloodFill(["..."], (0, 0)))
    entries = stepper.root.locator(".msw-legend .msw-entry")
    expect(entries.filter(has_text="start")).to_have_count(1)
    expect(entries.filter(has_text=re.compile("mine|waiting|seen"))).to_have_count(0)
    stepper.button("Next line").click()
    expect(entries.filter(has_text="waiting")).to_have_count(1)


def count_up(grid):
    for col in range(len(grid[0])):
        grid[0][col] += 10


def test_each_value_of_a_teachers_problem_has_its_own_colour_and_what_is_written_shows(exported):
    stepper = exported(FloodFill(problem=Problem(count_up, [[-1, 0, 1, 12]])))
    cells = stepper.grid.get_by_role("gridcell")
    expect(cells).to_have_text(["-1", "0", "1", "12"])
    assert len(set(fills_of(cells))) == 4
    stepper.to_the_end()
    expect(cells).to_have_text(["9", "10", "11", "22"])


def weigh(grid):
    for col in range(len(grid[0])):
        grid[0][col] = 7 * 10**col


def test_a_long_number_shows_whole_within_its_cell_on_the_page_and_in_the_picture(exported):
    fill = FloodFill(problem=Problem(weigh, [[0] * 8]))
    fill.step = fill.steps
    stepper, numbers = exported(fill), [str(7 * 10**col) for col in range(8)]
    cells = stepper.grid.get_by_role("gridcell")
    expect(cells).to_have_text(numbers)
    assert cells.evaluate_all("cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)")

    stepper.page.set_content(fill.to_svg())
    texts = stepper.page.locator("text[fill]")
    expect(texts).to_have_text(numbers)
    assert max(texts.evaluate_all("texts => texts.map(text => text.getBBox().width)")) < svg.SIDE


def test_an_arrow_covers_no_digit_of_a_long_distance(exported):
    source = """
def walk(grid, start, goal):
    dist, todo = {start: 1000}, [start]
    while todo:
        row, col = todo.pop()
        if (row, col) == goal:
            return dist[goal]
        dist[row, col + 1] = dist[row, col] + 1000
        todo.append((row, col + 1))
"""
    fill = FloodFill(["..."], (0, 0), source, interview_problem("maze"), goal=(0, 2))
    fill.step = fill.steps
    stepper = exported(fill)
    bottom, box = "node => node.getBoundingClientRect().bottom", stepper.cell(0, 1).bounding_box()
    assert stepper.root.locator("path[data-arrows=route]").evaluate(bottom) < box["y"] + 0.4 * box["height"]

    stepper.page.set_content(fill.to_svg(order=False))
    box = stepper.page.get_by_text("2000").bounding_box()
    assert stepper.page.locator(".arrows").evaluate(bottom) < box["y"] + box["height"] / 2


def test_code_with_no_spaces_wraps_within_the_listing(exported):
    source = f"def fill(board, start):\n    moves=[{'(0,1),' * 30}]\n    {'long' * 30}=board.reveal(start)"
    listing = exported(FloodFill(algorithm=source)).root.locator(".msw-code")
    assert listing.evaluate("code => code.scrollWidth <= code.clientWidth")


def test_an_overflow_is_told_when_it_happens(exported):
    stepper = exported(FloodFill(["." * 36] * 36, algorithm="recursive"))
    expect(stepper.root).not_to_contain_text("RecursionError")
    stepper.to_the_end()
    expect(stepper.sentence).to_contain_text("RecursionError")


def test_a_double_click_in_predict_is_one_answer(exported):
    stepper = exported(FloodFill())
    stepper.switch("Predict").check()
    stepper.cell(1, 1).dblclick()
    expect(stepper.root.locator(".msw-quiz")).to_contain_text("Score: 1 of 1")


def test_playback_keeps_its_rate_when_frames_are_slow(exported):
    stepper = exported(FloodFill())
    clock = stepper.page.clock
    clock.install(time=0)
    clock.pause_at(1000)
    stepper.root.get_by_label("Speed").select_option("250")
    stepper.button("Play").click()
    for _ in range(4):
        clock.fast_forward(500)  # Each timer fires once, and late.
    expect(stepper.slider).to_have_value("500")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_nothing_is_wider_than_the_screen(exported, scheme):
    fill = FloodFill(algorithm=["queue", "recursive"], step=400)
    stepper = exported(fill, viewport={"width": 360, "height": 640}, color_scheme=scheme)
    stepper.switch("Show the code of recursive").check()
    expect(stepper.line).to_be_in_viewport(ratio=1)
    expect(stepper.root).to_have_attribute("data-arrangement", "narrow")
    assert stepper.page.evaluate("document.documentElement.scrollWidth") == 360
    assert stepper.accessibility_faults() == []


def test_a_reports_page_reads_in_order_and_ends_in_the_stepper_at_the_fault(exported):
    source = "def fill(board, start):\n    board.reveal(start)\n    raise ValueError('<b>stuck')"
    stepper = exported(check_fill(source))
    text = stepper.page.locator("main").inner_text()
    places = [text.index(part) for part in ("Not yet.", "<b>stuck", "Line 3", "Expected", "Cells opened")]
    assert places == sorted(places)
    expect(stepper.line).to_have_text("raise ValueError('<b>stuck')")
    assert Widget(stepper.page.locator("main")).accessibility_faults() == []
