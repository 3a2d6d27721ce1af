"""The shapes from which every problem makes its cases. A flood runs through "." and stops at "*"."""

import random
from collections.abc import Iterator
from itertools import product

from ...engine.cells import Cell
from .problem import Case

GROUND, WALL = ".", "*"
CHOSEN = [
    "S",
    "S.",
    "S*",
    "S. ..",
    "S* *.",
    "S.. ... ..*",
    "*.. .S. ...",
    "S.* ... *..",  # In Minesweeper, only a diagonal step reaches the middle.
    "*...* ..... ..S.. ..... *...*",
    "S..* .... .... *...",  # Two empty areas that meet at a corner.
    "*..S .... .... ...*",
    "S..*... ...*... ...*...",  # A wall, with an empty area behind it.
    "...*..S ...*... ...*...",
    "S..*...*.. ...*...*..",  # The area in the middle cannot be reached round the edge either.
    "... ... *** ... .S.",
    "..... ..... ..*.. ..... ..S..",  # An island.
    "S..*... ...*... ....... .......",  # The way leads down, along and up again.
    "....... ....... ...*... ...*..S",
    "..... ..S.. ..... .....",
    "S" + "." * 39,
    ". " * 39 + "S",
]


def small_shapes(seed: int, walls: tuple[float, float]) -> list[Case]:
    """Chosen and random shapes, smallest first. `walls` is the least and the greatest share of walls."""
    draw = random.Random(seed)
    shapes = [*map(_drawn, CHOSEN)]
    for _ in range(100):
        rows, cols = 1 + int(7 * draw.random()), 1 + int(8 * draw.random())
        shapes.append(_scattered(draw, rows, min(cols, 42 // rows), walls[0] + (walls[1] - walls[0]) * draw.random()))
    return sorted(dict.fromkeys(shapes), key=lambda shape: shape.size)


def large_shapes(seed: int, walls: float) -> list[Case]:
    """Wide, long and winding shapes. They show a cap on turns or depth, and keys that two cells share."""
    bends = [GROUND * 22] * 3 + [WALL * 19 + GROUND * 3] + [GROUND * 22] * 3 + [GROUND * 3 + WALL * 19]
    return [
        empty(2, 12),
        empty(12, 2),
        empty(12, 12),
        _scattered(random.Random(seed), 17, 23, walls, clearing=(8, 11)),
        Case(tuple(bends * 3)[:-1], (0, 0)),
        empty(2, 260, (1, 259)),
        empty(260, 2),
        empty(1, 600),
        empty(600, 1, (599, 0)),
        empty(50, 50),
    ]


def tiny_shapes() -> Iterator[Case]:
    """Every shape of up to six cells, smallest first."""
    for rows, cols in sorted(product(range(1, 7), repeat=2), key=lambda sides: sides[0] * sides[1]):
        if rows * cols <= 6:
            for labels in sorted(product((GROUND, WALL), repeat=rows * cols), key=lambda each: each.count(WALL)):
                grid = tuple("".join(labels[row * cols :][:cols]) for row in range(rows))
                yield from (Case(grid, divmod(index, cols)) for index, label in enumerate(labels) if label == GROUND)


def empty(rows: int, cols: int, start: Cell = (0, 0)) -> Case:
    return Case((GROUND * cols,) * rows, start)


def _drawn(drawing: str) -> Case:
    """From rows with an "S" for the start."""
    rows = drawing.split()
    return Case(tuple(row.replace("S", GROUND) for row in rows), divmod("".join(rows).index("S"), len(rows[0])))


def _scattered(draw: random.Random, rows: int, cols: int, walls: float, clearing: Cell | None = None) -> Case:
    """Only `random()` is used: it is the one method whose results Python keeps the same between versions."""
    top, left = clearing or divmod(int(rows * cols * draw.random()), cols)
    reach = 2 if clearing else 0

    def label(row: int, col: int) -> str:
        return WALL if draw.random() < walls and max(abs(row - top), abs(col - left)) > reach else GROUND

    return Case(tuple("".join(label(row, col) for col in range(cols)) for row in range(rows)), (top, left))
