"""The shapes from which every problem makes its cases. A flood runs through "." and stops at "*"."""

import random
from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from ...engine.grid import Cell, distance
from .case import SIDES, SMALL, Case

T = TypeVar("T")
GROUND, WALL = ".", "*"
SEED = 1  # Of the random shapes that are always tried.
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


def chosen_shapes() -> list[Case]:
    return [*map(drawn, CHOSEN)]


def walled_shapes() -> list[Case]:
    """Shapes with a wall all round, and the start inside it. All but the last have just one way out."""
    corridor = "**** ..S* ****"
    spiral = "******* *.....* *.***.* *.*S..* *.***** *.*****"
    room = "******* *S....* *.....* *..*..* *.....* *****.*"
    shut = "******* *S....* *.....* *..*..* *.....* *******"
    return [*drawn(corridor).orientations(), *drawn(spiral).orientations(), drawn(room), drawn(shut)]


def small_shapes(seed: int, walls: tuple[float, float]) -> list[Case]:
    """Chosen and random shapes, smallest first. `walls` is the least and the greatest share of walls.

    Another seed only adds shapes, so that it lets no fill pass which the usual one fails.
    """
    shapes = chosen_shapes()
    for each, count in {seed: 60, SEED: 100}.items():
        draw = random.Random(each)
        for _ in range(count):
            rows, cols = pick(draw, range(1, 8)), pick(draw, range(1, 9))
            share = walls[0] + (walls[1] - walls[0]) * draw.random()
            shapes.append(_scattered(draw, rows, min(cols, SMALL // rows), share))
    return sorted(dict.fromkeys(shapes), key=lambda shape: shape.size)


def large_shapes(seed: int, walls: float) -> list[Case]:
    """Wide, long and winding shapes. They expose a cap such as `range(100)`, and a key such as `f"{r}{c}"`."""
    bends = [GROUND * 22] * 3 + [WALL * 19 + GROUND * 3] + [GROUND * 22] * 3 + [GROUND * 3 + WALL * 19]
    return [
        empty(2, 12),
        empty(12, 2),
        empty(12, 12),
        *(_scattered(random.Random(each), 17, 23, walls, clearing=(8, 11)) for each in dict.fromkeys([SEED, seed])),
        Case(tuple(bends * 3)[:-1], (0, 0)),
        empty(2, 260, (1, 259)),
        empty(260, 2),
        empty(1, 600),
        empty(600, 1, (599, 0)),
        empty(50, 50),
    ]


def speckled_shapes() -> list[Case]:
    """Large shapes with many small regions. A skipped cell changes a count of regions only if it is alone."""
    chequered = Case(tuple((GROUND + WALL) * 7 if row % 2 == 0 else (WALL + GROUND) * 7 for row in range(14)), (0, 0))
    sizes = (24, 24), (3, 140), (140, 3)
    return [chequered, *(_scattered(random.Random(SEED), rows, cols, 0.55) for rows, cols in sizes)]


def corridor_shapes() -> list[Case]:
    """Corridors that run to and fro. A skipped cell changes a path's length only if there is no way round it."""

    def corridor(rows: int, cols: int) -> Case:
        turns = GROUND * cols, WALL * (cols - 1) + GROUND, GROUND * cols, GROUND + WALL * (cols - 1)
        return Case((turns * rows)[:rows], (0, 0))

    return [corridor(25, 25), corridor(5, 140), corridor(5, 140).transposed()]


def maze_shapes(side: int, count: int) -> Iterator[Case]:
    """Square mazes of an odd size, dug by a random depth-first search, whose paths lead in every direction."""
    draw = random.Random(SEED)
    for _ in range(count):
        maze, path = Case((WALL * side,) * side, (0, 0)).with_labels({(0, 0): GROUND}), [(0, 0)]
        while path:
            row, col = path.pop()
            leaps = maze.neighbors((row, col), [(2 * down, 2 * right) for down, right in SIDES])
            if undug := [cell for cell in leaps if maze.at(cell) == WALL]:
                r, c = pick(draw, undug)
                maze = maze.with_labels({((row + r) // 2, (col + c) // 2): GROUND, (r, c): GROUND})
                path += (row, col), (r, c)
        yield maze


def winding_shapes(directions: Sequence[Cell], count: int) -> Iterator[Case]:
    """Shapes with one random path that never touches itself, so that it takes each of its steps to follow it."""
    draw = random.Random(SEED)
    for _ in range(count):
        rock = Case((WALL * pick(draw, range(4, 8)),) * pick(draw, range(4, 7)))
        path = [pick(draw, [(0, 0), (0, rock.cols // 2), pick(draw, rock.cells())])]
        while onward := [
            cell
            for cell in rock.neighbors(path[-1], directions)
            if set(path[:-1]).isdisjoint([cell, *rock.neighbors(cell, directions)])
        ]:
            path.append(pick(draw, onward))
        yield Case(rock.with_labels(dict.fromkeys(path, GROUND)).grid, path[0])


def tiny_shapes() -> Iterator[Case]:
    """Every shape of up to six cells, smallest first."""
    for rows, cols in sorted(product(range(1, 7), repeat=2), key=lambda sides: sides[0] * sides[1]):
        if rows * cols <= 6:
            for labels in sorted(product((GROUND, WALL), repeat=rows * cols), key=lambda each: each.count(WALL)):
                grid = tuple("".join(labels[row * cols :][:cols]) for row in range(rows))
                yield from (Case(grid, divmod(index, cols)) for index, label in enumerate(labels) if label == GROUND)


def empty(rows: int, cols: int, start: Cell = (0, 0)) -> Case:
    return Case((GROUND * cols,) * rows, start)


def drawn(drawing: str) -> Case:
    """The shape of a drawing such as "S. .*", in which spaces part the rows and "S" is the start."""
    rows = drawing.split()
    return Case(tuple(row.replace("S", GROUND) for row in rows), divmod("".join(rows).index("S"), len(rows[0])))


def pick(draw: random.Random, choices: Sequence[T]) -> T:
    """A random choice. It uses `random()`, the one method whose results Python keeps the same between versions."""
    return choices[int(len(choices) * draw.random())]


def _scattered(draw: random.Random, rows: int, cols: int, walls: float, clearing: Cell | None = None) -> Case:
    """A random shape with this share of walls. A `clearing` is a start that has no wall within two cells."""
    top, left = clearing or divmod(pick(draw, range(rows * cols)), cols)
    reach = 2 if clearing else 0

    def label(row: int, col: int) -> str:
        return WALL if draw.random() < walls and distance((row, col), (top, left)) > reach else GROUND

    return Case(tuple("".join(label(row, col) for col in range(cols)) for row in range(rows)), (top, left))
