from minesweeper_widget import check_fill
from tests.notebooks.files import NOTEBOOKS, blocks


def test_the_lessons_solutions_pass():
    prose = "".join("".join(cell["source"]) for cell in NOTEBOOKS["flood_fill"]["cells"])
    solutions = {}
    for code in blocks(prose, "python"):
        exec(code, solutions)
    assert all(check_fill(solutions[name]) for name in ("my_fill", "fill_a", "fill_b", "fill_c"))
