from minesweeper_widget import Minesweeper


def test_the_switch_stays_on_for_the_next_game(open_page):
    page = open_page(Minesweeper(devel=True))
    page.gesture("mines", on=True)
    page.gesture("new")
    assert "*" in "".join(page.gesture("reveal", cell=[4, 4])["mine_map"])
