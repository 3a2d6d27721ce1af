from playwright.sync_api import expect

from minesweeper_widget import FloodFill
from tests.browser.widgets import Stepper

STUDENT = """
def mine(board, start):
    jobs = [start]
    while jobs:
        cell = jobs.pop()
        board.reveal(cell)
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
    lab.page.wait_for_timeout(300)
    assert lab.value("fill.step") == 7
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


def test_a_click_moves_the_start_and_editing_keeps_the_step(lab):
    stepper = Stepper(lab.run("fill = FloodFill(step=200); fill"))
    stepper.cell(4, 2).click()
    expect(stepper.cell(4, 2)).to_have_accessible_name("Row 4, column 2: empty, the start, seen")
    stepper.cell(3, 5).click()
    expect(stepper.error).to_contain_text("safe cell")
    stepper.switch("Edit mines").check()
    stepper.cell(0, 0).click()
    expect(stepper.cell(0, 0)).to_have_attribute("data-marks", "mine")
    expect(stepper.slider).to_have_value("200")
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
    stepper.button("Next line").click()
    expect(stepper.line).to_have_text("jobs = [start]")
    expect(stepper.root.locator("[data-name=jobs] .msw-chip")).to_have_text("(0, 0)")


def test_the_last_flood_of_a_game_replays(lab, board):
    expect(board.button("Replay flood")).to_be_disabled()
    board.cell(0, 0).click()
    board.cell(2, 1).click()
    board.button("Replay flood").click()
    replay = Stepper(lab.page)
    replay.to_the_end()
    replay.expect_view(["####", "112#", "..11", "...."])
    assert not replay.switch("Edit mines").count()
    assert not replay.grid.locator("[data-marks~=mine]").count()
    replay.button("Close replay").click()
    expect(replay.root).to_be_hidden()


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
