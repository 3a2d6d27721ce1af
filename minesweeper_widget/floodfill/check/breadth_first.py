"""Whether a fill is breadth-first: it reaches no cell before one that is nearer to where its search began."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from ...engine.grid import Cell
from ..problems.case import SMALL, Case
from ..problems.problem import BuiltInProblem, Problem
from ..problems.shapes import SEED
from ..trace import record
from ..trace.recording import Recording
from .trials import Trial
from .waves import fault_in_waves

FLOODS = 6  # How many floods are measured.
FEWEST_CELLS = 6  # In a shorter search, any order may look breadth-first.
FEWEST_SQUARES = 4  # Of 2x2 cells, in an area. Along a corridor, every search is breadth-first.
UNSEEN = "Its run does not show that it takes the nearest cells first."


class MeasuredFlood(NamedTuple):
    """A case, and the areas in it through which a search moves freely from each cell to its neighbours."""

    case: Case
    areas: list[set[Cell]]


@lru_cache(maxsize=32)
def floods_of(problem: Problem) -> list[MeasuredFlood]:
    """The floods on which an order can be measured, smallest first. A teacher's problem may have none."""
    cases = [case for case in problem.cases(SEED)[0] if case.size <= SMALL and min(case.rows, case.cols) > 3]
    if isinstance(problem, BuiltInProblem):
        floods = _largest_first(MeasuredFlood(case, problem.regions(case)) for case in cases)
    else:
        floods = _floods_of_the_reference(problem, cases)
    return sorted(floods[:FLOODS], key=lambda flood: flood.case.size)


def _largest_first(floods: Iterable[MeasuredFlood]) -> list[MeasuredFlood]:
    return sorted(floods, key=lambda flood: -len(flood.areas[0]))


def _floods_of_the_reference(problem: Problem, cases: Sequence[Case]) -> list[MeasuredFlood]:
    """Those that the reference solution searches breadth-first. If it never does, those that it spreads over at all."""
    reference = problem.reference.as_submission()
    reached = {case: _cells_reached(problem, case) for case in cases}
    floods = _largest_first(
        MeasuredFlood(case, [area]) for case in cases if (area := _area_of(problem, case, reached[case]))
    )
    in_order = (each for each in floods if fault_in_order(Trial(problem, reference, each.case), each.areas) == "")
    spread_over = (each for each in floods if _spreads(problem, each.case, reached[each.case]))
    return list(islice(in_order, FLOODS)) or list(spread_over)


def _cells_reached(problem: Problem, case: Case) -> list[Cell]:
    """The cells that the reference solution goes to. Its calls of `neighbors` leave out any walls that it marks."""
    reference = problem.reference
    if reference.has_neighbors:
        return list(dict.fromkeys(reference.expanded(case)))
    return list(dict.fromkeys(record(problem, reference.as_submission(), case).opened))


def _area_of(problem: Problem, case: Case, cells: list[Cell]) -> set[Cell]:
    """The ground that a search of these cells lies in, or nothing if it is not plain enough to measure.

    The ground must have one value, but for single cells such as the "S" of a maze. Then no rule about two values, such
    as a limit on a climb, can put a neighbour more than one step away.
    """
    is_plain = len({case.at(cell) for cell in set(cells) - _single_cells(case)}) == 1
    is_a_scan = cells == sorted(cells)
    if not is_plain or is_a_scan or len(cells) < 2 * FEWEST_CELLS:
        return set()
    area = case.spread(cells[0], problem.directions, "".join(map(case.at, cells)))
    squares = sum(area >= {(row + 1, col), (row, col + 1), (row + 1, col + 1)} for row, col in area)
    return area if squares >= FEWEST_SQUARES else set()


def _spreads(problem: Problem, case: Case, cells: Sequence[Cell]) -> bool:
    """Whether each cell is a neighbour of an earlier one, as it is not with several sources or a knight's moves."""
    neighbors = (case.neighbors(cell, problem.directions) for cell in cells[1:])
    return all(not set(cells[:index]).isdisjoint(near) for index, near in enumerate(neighbors, 1))


def _single_cells(case: Case) -> set[Cell]:
    """The cells whose value no other cell has."""
    counts = Counter("".join(case.grid))
    return {cell for cell in case.cells() if counts[case.at(cell)] == 1}


def fault_in_order(trial: Trial, areas: Sequence[set[Cell]]) -> str | None:
    """A sentence on why a run is not breadth-first, or "" if it is. None if its search is too short to tell.

    A fill may find its cells first and open them later, so it is enough that it opens, counts or marks them in order.
    """
    if (fault := fault_in_waves(trial)) is not None:
        return fault
    recording = record(trial.problem, trial.program, trial.case)
    counted = [cell for verb, cell, _ in trial.inputs.log if verb == "count"]
    first_wave = () if trial.outcome.recursed else _first_wave(recording)  # A path of calls waits too.
    faults = []
    for order in recording.opened, counted, *recording.marked():
        in_each_area = (_fault_in(area, trial, order, first_wave) for area in areas if len(area) > 1)
        faults.append(next((fault for fault in in_each_area if fault != ""), ""))
    return "" if "" in faults else next(filter(None, faults), None)


def _first_wave(recording: Recording) -> Collection[Cell]:
    """The cells that wait before the first is taken out: the start, or each source of a search that has several."""
    waiting: Collection[Cell] = ()
    for step in recording.play():
        if not step.waiting.issuperset(waiting):
            return waiting
        waiting = step.waiting
    return ()


def _fault_in(area: set[Cell], trial: Trial, order: Sequence[Cell], first_wave: Collection[Cell]) -> str | None:
    """The fault of one order in one area, if it is out of order from each place at which the search may have begun."""
    case, directions = trial.case, trial.problem.directions
    cells = [cell for cell in dict.fromkeys(order) if cell in area]
    if isinstance(trial.problem, BuiltInProblem):  # Its floods fill their areas, from the start if there is one.
        first = case.start or (cells[0] if cells else min(area))
        return UNSEEN if area - {first, *cells} else _out_of_order(cells, _distances(case, [first], area, directions))
    if len(cells) < FEWEST_CELLS:
        return None
    singles = _single_cells(case)
    ends = [cell for cell in (case.start, case.goal, *sorted(singles)) if cell]
    origins = [sorted(first_wave)] if len(first_wave) <= len(area) // 2 else []
    origins += ([cell] for cell in (cells[0], *ends))
    origins.append([cell for cell in ends if cell in order])  # A bidirectional search begins at both ends.
    origins = [each for each in origins if any(area.intersection(case.neighbors(cell, directions)) for cell in each)]
    # The reference solution may have stopped at a goal such as "E", through which another search goes on.
    grounds = area, area | singles.intersection(order)
    faults = [
        _out_of_order(order, _distances(case, each, ground, directions)) for each in origins for ground in grounds
    ]
    return "" if "" in faults else faults[0]


def _out_of_order(order: Sequence[Cell], distance: dict[Cell, int]) -> str:
    """A sentence on the first cell that comes before a nearer one. Those that it never reached come last."""
    cells = [cell for cell in dict.fromkeys([*order, *distance]) if distance.get(cell)]
    first = next(iter(distance))
    for far, near in pairwise(cells):
        if distance[far] > distance[near]:
            return f"It reaches {far}, {distance[far]} steps from {first}, before {near}, which is nearer."
    return ""


def _distances(case: Case, sources: Sequence[Cell], ground: set[Cell], directions: Sequence[Cell]) -> dict[Cell, int]:
    """The steps from the nearest source to each cell of the ground, nearest first."""
    distance, todo = dict.fromkeys(sources, 0), list(sources)
    for cell in todo:
        for near in case.neighbors(cell, directions):
            if near in ground and near not in distance:
                distance[near] = distance[cell] + 1
                todo.append(near)
    return distance
