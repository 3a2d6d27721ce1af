import pytest
from playwright.sync_api import expect

from tests.browser.widgets import Board


def test_a_win(lab, board):
    board.cell(2, 1).click()
    board.cell(1, 3).click(button="right")
    expect(board.counter).to_have_text("1")
    for col in 0, 2, 3:
        board.cell(0, col).click()
    board.expect_face("won")
    assert board.view() == ["1*21", "112+", "..11", "...."]
    assert lab.value("board.status, board.mines_left, board.game.status") == ("won", 1, "won")
    expect(board.root).to_contain_text("3BV 4")
    expect(board.root).to_contain_text("5 clicks")
    assert not lab.page.locator(".lm-Menu").count()


def test_a_control_shows_only_while_it_can_be_used(board):
    always = {"Level", "Change the size", "Menu", "New game"}
    aids = {"Hint", "Odds", "Flag mode"}
    assert set(board.controls()) == always | aids
    board.cell(2, 1).click()
    board.expect_cell(2, 1, "0")
    assert set(board.controls()) == always | aids | {"Pause", "Undo"}
    board.cell(0, 1).click()
    board.expect_face("lost")
    assert set(board.controls()) == always | {"Undo", "Review"}


def test_the_mines_of_a_win_look_unlike_those_of_a_loss(lab, board):
    def look():
        return board.cell(1, 3).evaluate("cell => getComputedStyle(cell).background")

    lab.python("board.game.reveal(0, 1)")
    board.expect_face("lost")
    lost = look()
    lab.python("board.game.restart(); [board.game.reveal(*at) for at in [(2, 1), (0, 0), (0, 2), (0, 3)]]")
    board.expect_face("won")
    board.expect_cell(1, 3, "mine")
    assert look() != lost


def test_a_click_that_closes_the_menu_opens_no_cell(lab):
    board = Board(lab.run("board = Minesweeper('advanced'); board"))
    board.open_menu()
    board.cell(15, 29).click(force=True)
    expect(board.button("Help")).to_be_hidden()
    assert lab.value("board.game.clicks") == 0


def test_a_double_click_in_the_menu_does_not_press_what_lay_under_it(lab):
    board = Board(lab.run("board = Minesweeper(seed=1, start=(4, 4)); board"))
    face = board.face.bounding_box()
    board.open_menu()
    restart = board.button("Restart").bounding_box()
    x, y = face["x"] + face["width"] / 2, restart["y"] + restart["height"] - 2
    assert face["y"] < y
    board.double_click(x, y, "mouse", between=lambda: board.expect_view(["#" * 9] * 9))
    assert lab.value("board.game.seed") == 1


def test_resume_names_its_game_quietly_and_a_double_click_asks_once(lab, board):
    board.cell(2, 1).click()
    board.face.click()
    resume = board.button("Resume last game")
    expect(resume).to_contain_text("4x4 with 2 mines")
    expect(resume).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    lab.python("heard = []; board.on_msg(lambda _, message, __: heard.append(message['type']))")
    resume.evaluate("button => { button.click(); button.click() }")
    board.expect_cell(2, 1, "0")
    assert lab.value("heard.count('reopen')") == 1


def test_odds_have_figures_at_the_edge_and_one_chance_for_the_rest(lab):
    board = Board(lab.run("Minesweeper(Game.from_map(['.*.......*', '..........']))"))
    board.cell(0, 0).click()
    board.switch("Odds").check()
    expect(board.root.locator("[data-odds]")).to_have_text(["33"] * 3)
    expect(board.root).to_contain_text("Chance of a mine where no figure shows: 6%.")


def test_a_loss_then_undo_redo_and_restart(board):
    board.cell(2, 1).click()
    for cell in (1, 3), (0, 3), (0, 0):
        board.cell(*cell).click(button="right")
    board.cell(0, 1).click()
    board.expect_face("lost")
    assert board.view() == ["x!#x", "112+", "..11", "...."]
    expect(board.counter).to_have_text("-1")
    expect(board.root).to_contain_text("There was a safe move")
    expect(board.root.locator("[data-marks~=hint]")).to_have_attribute("data-tone", "safe")
    board.button("Undo").click()
    board.expect_face("idle")
    board.button("Redo").click()
    board.expect_face("lost")
    board.choose("Restart")
    board.expect_view(["####"] * 4)


@pytest.mark.parametrize(
    "presses", ["+left -left", "+middle -middle", "+left +right -left -right", "+right +left -right -left"]
)
def test_each_way_to_chord(lab, board, presses):
    lab.python("board.game.reveal(2, 1); board.game.flag(0, 1)")
    board.expect_cell(0, 1, "flag")
    board.cell(1, 1).hover()
    for press in presses.split():
        (lab.page.mouse.down if press[0] == "+" else lab.page.mouse.up)(button=press[1:])
    board.expect_view(["1F2#", "112#", "..11", "...."])
    assert lab.value("board.game.clicks") == 3


def test_a_held_cell_looks_pressed_makes_the_face_gasp_and_letting_go_outside_cancels(lab, board):
    def background():
        return board.cell(0, 0).evaluate("cell => getComputedStyle(cell).backgroundColor")

    def face():
        return board.face.evaluate("face => getComputedStyle(face).backgroundImage")

    board.cell(0, 0).hover()
    raised, smile = background(), face()
    lab.page.mouse.down()
    assert background() != raised
    assert face() != smile
    board.counter.hover()
    lab.page.mouse.up()
    assert face() == smile
    assert not board.root.locator("[data-pressed]").count()
    assert lab.value("board.game.clicks") == 0


def test_the_face_is_pressed_while_held_and_starts_the_next_game(lab):
    board = Board(lab.run("board = Minesweeper(seed=1, start=(4, 4)); board"))
    board.face.hover()
    lab.page.mouse.down()
    board.expect_face("pressed")
    lab.page.mouse.up()
    board.expect_view(["#" * 9] * 9)
    board.expect_face("idle")
    assert lab.value("board.game.seed == Game(seed=1).new_game().seed")


def test_levels_and_a_custom_size(lab, board):
    board.level.select_option("Advanced")
    board.expect_view(["#" * 30] * 16)
    board.level.select_option("Custom")
    for name, value in ("Rows", "2"), ("Columns", "3"), ("Mines", "6"):
        board.root.get_by_label(name, exact=True).fill(value)
    board.button("Start").click()
    expect(board.error).to_have_text("Mines on a 2x3 board must be from 0 to 5, not 6.")
    assert len(board.view()) == 16
    board.root.get_by_label("Mines", exact=True).fill("1")
    board.root.get_by_label("Mines", exact=True).press("Enter")
    board.expect_view(["###"] * 2)
    expect(board.error).to_be_empty()


def test_one_button_pointers_can_flag(board):
    board.cell(0, 0).click(modifiers=["Control"])
    board.switch("Flag mode").check()
    board.cell(0, 1).click()
    board.expect_view(["FF##"] + ["####"] * 3)


def test_each_count_has_its_own_colour(lab):
    blocks = ["*" * n + "." * (8 - n) for n in range(1, 9)]
    rows = [".".join(parts) for parts in zip(*((b[:3], f"{b[3]}.{b[4]}", b[5:]) for b in blocks), strict=True)]
    code = f"board = Minesweeper(Game.from_map({rows})); [board.game.reveal(1, 4 * n + 1) for n in range(8)]; board"
    board = Board(lab.run(code))
    board.expect_cell(1, 29, "8")
    assert len({board.cell(1, 4 * n + 1).evaluate("cell => getComputedStyle(cell).color") for n in range(8)}) == 8


def test_hint_odds_and_no_guessing(lab, board):
    board.cell(2, 1).click()
    board.button("Hint").click()
    expect(board.root).to_contain_text("(0, 2) is safe")
    expect(board.cell(0, 2)).to_have_attribute("data-marks", "hint")
    assert board.root.locator("[data-marks=reason]").count()
    board.switch("Odds").check()
    expect(board.cell(1, 3)).to_have_accessible_name("Row 1, column 3: covered, 100% chance of a mine")
    board.switch_on("No guessing")
    expect(board.root).to_contain_text("from the next board")
    assert lab.value("board.game.assisted")
    board.face.click()
    expect(board.switch("Odds")).not_to_be_checked()
    assert lab.value("board.game.rules.no_guess, board.game.assisted") == (True, False)


def test_show_mines_is_only_for_developers(lab, board):
    board.open_menu()
    assert not board.switch("Show mines").count()
    board = Board(lab.run("Minesweeper(board.game, devel=True)"))
    board.switch_on("Show mines")
    expect(board.root.locator("[data-marks=mine]")).to_have_count(2)
