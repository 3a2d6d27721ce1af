"""From plain facts to what they mean: which containers hold cells, what a line is about, and which cells opened."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from types import CodeType
from typing import Any

from ...engine.cells import Cell
from ..problems.problem import Case, Deed, Opening, Problem
from ..running.outcome import Outcome
from .grid_watch import GridWatch
from .readings import Evidence
from .roles import Placed, place
from .subjects import Subjects, read_in_grid
from .tracer import Call, Fact
from .values import frozen, text_of
from .watches import Change


class Story:
    """Steps count from 1: step 0 is the picture before the first fact."""

    def __init__(self, problem: Problem, case: Case, facts: Sequence[Fact], outcome: Outcome, answer: object) -> None:
        self.problem, self.case, self.facts, self.outcome = problem, case, facts, outcome
        calls = [fact.detail for fact in facts if fact.event == "call"]
        self.helpers = {call.code.co_name for call in calls}
        self.recursive = _recursive(calls) if outcome.recursed else set()
        self.read = {
            step: cells for step, fact in enumerate(facts, 1) if fact.call.grids and (cells := self._read(fact))
        }
        writes = self._writes(answer)
        evidence = self._evidence(writes)
        self.containers = place(facts, evidence)
        self.subjects = Subjects(facts, evidence)
        self.moves: dict[int, list[tuple[Placed, Change]]] = defaultdict(list)
        for container in self.containers:
            for step, change in container.history:
                self.moves[step].append((container, change))
        deeds = sorted([*self._reveals(), *writes, *self._marks(), *self._counts()], key=lambda deed: deed.step)
        self.openings: dict[int, list[Opening]] = defaultdict(list)
        for opening in problem.openings(case, deeds):
            self.openings[opening.step].append(opening)

    def looks(self, step: int) -> int:
        """Each question about a cell counts, each cell that `neighbors` lists, and each that a line names in a grid."""
        looks = len(self.read.get(step, ()))
        for verb, _, answer in self.facts[step - 1].touches:
            if verb != "reveal":
                looks += answer if verb == "neighbors" else 1
        return looks

    def name_of(self, call: Call) -> str:
        cell = self.subjects.of_call(call)
        return f"{call.code.co_name} {cell}" if cell else call.code.co_name

    def _on_board(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.case.rows and 0 <= cell[1] < self.case.cols

    def _read(self, fact: Fact) -> list[Cell]:
        return [] if fact.event == "call" else list(filter(self._on_board, read_in_grid(fact)))

    def _evidence(self, writes: Sequence[Deed]) -> Evidence:
        written = defaultdict(list)
        for deed in writes:
            written[deed.step].append(deed.cell)
        touched: list[tuple[int, Cell]] = []
        anchors: list[Cell | None] = [None]
        last: dict[Call | None, Cell | None] = {}  # The last cell that each call, or a helper of it, has touched.
        for step, fact in enumerate(self.facts, 1):
            if fact.touches or step in self.read or step in written:
                cells = [*(touch.cell for touch in fact.touches), *self.read.get(step, ()), *written.get(step, ())]
                touched += [(step, cell) for cell in cells]
                last[fact.call] = cells[-1]
            anchors.append(anchor := last.get(fact.call))
            if fact.event == "call":
                last[fact.detail] = anchor
            elif fact.event == "return" and fact.call.code not in self.recursive:
                last[fact.call.caller] = anchor
        return Evidence(self.case, touched, anchors)

    def _reveals(self) -> Iterator[Deed]:
        for step, fact in enumerate(self.facts, 1):
            for verb, cell, was_covered in fact.touches:
                if verb == "reveal" and was_covered:
                    yield Deed(step, "reveal", cell)

    def _writes(self, answer: Any) -> list[Deed]:
        """To the fill's own grid, or to the copy that it returns. What it builds only at the end is written then."""
        writes = [
            Deed(step, "write", (index[0], index[1]), text_of(value))
            for step, fact in enumerate(self.facts, 1)
            for change in fact.changes
            if isinstance(change.watch, GridWatch) and change.watch.shows_picture
            for index, value in change.written
            if len(index) == 2
        ]
        if self.outcome.ending != "finished" or not isinstance(answer, list):
            return writes
        shown = {deed.cell: deed.value for deed in writes}
        if [len(row) if isinstance(row, list) else 0 for row in answer] == [self.case.cols] * self.case.rows:
            for cell in product(range(self.case.rows), range(self.case.cols)):
                if (value := text_of(frozen(answer[cell[0]][cell[1]]))) != shown.get(cell, self.case.at(cell)):
                    writes.append(Deed(len(self.facts), "write", cell, value))
        return writes

    def _marks(self) -> Iterator[Deed]:
        for container in self.containers:
            for step, change in container.history:
                marked = {"seen": change.put, "unseen": change.taken, "waiting": ()}[container.role]
                cells = filter(None, map(container.cell_of, marked if change.cause != "left" else ()))
                yield from (Deed(step, "mark", cell) for cell in cells if self._on_board(cell))

    def _counts(self) -> Iterator[Deed]:
        """The steps at which the number that the fill returns went up by one, if it keeps that in a variable."""
        last = self.facts[-1]
        match last.statement.node:
            case ast.Return(value=ast.Name(id=name)) if type(last.detail) is int:
                count = 0
                for step, fact in enumerate(self.facts, 1):
                    if fact.call is last.call and name in fact.changed and fact.variables.get(name) == count + 1:
                        count += 1
                        yield Deed(step, "count", (0, 0))


def _recursive(calls: Sequence[Call]) -> set[CodeType]:
    """The functions that call themselves, at once or through a few others."""
    found = set()
    for call in calls:
        caller, nearest = call.caller, call.depth - 4
        while caller and caller.depth >= nearest and call.code not in found:
            if caller.code is call.code:
                found.add(call.code)
            caller = caller.caller
    return found
