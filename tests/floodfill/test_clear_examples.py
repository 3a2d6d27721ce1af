"""What a student is shown holds no more than it needs, and skips nothing."""

from minesweeper_widget import FloodFill, check_fill


def test_a_failing_map_keeps_no_mine_that_the_mistake_does_not_need():
    def gives_up_on_long_boards(board, start):
        if board.cols < 31 or board.rows != 1:
            right(board, start)

    def right(board, start):
        todo = [start]
        for cell in todo:
            if not board.is_revealed(cell):
                board.reveal(cell)
                todo += board.neighbors(cell) if board.count(cell) == 0 else []

    report = check_fill(gives_up_on_long_boards, boards=[("....*" * 6 + ".", (0, 0))])
    assert report.map == "." * 31


def test_the_slider_goes_on_a_cell_at_a_time_when_the_first_fill_has_ended():
    def only_the_start(board, start):
        for _ in range(100):
            pass
        board.reveal(start)

    fill, pictures = FloodFill(["......"], (0, 0), [only_the_start, "queue"]), []
    for step in range(len(list(fill)), fill.steps + 1):
        fill.step = step
        pictures.append(fill.to_svg())
    assert len(set(pictures)) >= 6


def test_a_flood_of_prints_is_cut_short():
    def chatty(board, start):
        for number in range(500):
            print(f"{number:04}" * 2500)

    assert len(FloodFill(["."], (0, 0), chatty).to_html()) < 1_000_000  # It printed five times that.
