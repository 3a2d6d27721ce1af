"""What every host must manage."""

from playwright.sync_api import expect

from tests.browser.widgets import SMALL, Board, Stepper

SHOW_BOTH = [
    "from minesweeper_widget import FloodFill, Game, Minesweeper",
    f"board = Minesweeper({SMALL})\nboard",
    f"fill = FloodFill({SMALL}, start=(2, 1))\nfill",
    "burst = Minesweeper('intermediate')\nburst",
    "for _n in range(5000):\n    burst.game.flag(0, _n % 3)",
]


def play_and_step(page):
    Board(page, 1).expect_view(["FF" + "#" * 14] + ["#" * 16] * 15)
    board = Board(page)
    board.cell(2, 1).click()
    board.cell(0, 1).click(button="right")
    board.expect_view(["#F##", "112#", "..11", "...."])
    for key in "d", "d", "ArrowDown", "Enter":  # "d d" deletes a cell, if the notebook hears it.
        page.keyboard.press(key)
    board.cell(0, 3).click()
    board.expect_face("won")
    board.choose("Export")
    expect(board.root.get_by_label("Saved game")).not_to_have_value("")

    stepper = Stepper(page)
    stepper.button("Next opened cell").click()
    stepper.expect_view(["####", "####", "#.##", "####"])
    expect(stepper.line).to_have_text("board.reveal(cell)")
    stepper.cell(0, 0).click()
    expect(stepper.cell(0, 0)).to_have_attribute("data-marks", "start current")
    stepper.to_the_end()
    stepper.expect_view(["1###", "####", "####", "####"])
