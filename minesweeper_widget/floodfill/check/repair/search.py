"""The repair search: it tries edits, likeliest first, until one makes the fill pass, or up to three in a row do."""

import ast
import heapq
import re
from collections.abc import Iterable, Sequence
from itertools import count, groupby, islice
from typing import NamedTuple

from ...problems.case import Case
from ...program.program import Program
from ..suite import Suite
from ..trials import Runs, SearchBudget, Trial
from .drafts import Candidate, Draft, line_limit
from .mutations import Edit, Mutation
from .outline import Outline
from .profile import LineLog
from .progress import AFTER_BETTER_ANSWERS, Progress
from .scopes import is_target

LINES = 1_100_000
LINES_AN_EDIT, LINES_A_DRAFT = 450, 50_000  # To compile an edit, or to list a draft's, takes as long as so many lines.
MOST_BYTES = 10_000_000  # An edit such as `todo += todo` fills the memory long before its lines run out.
MOST_EDITS = 3
STEPS_LOOKED_AT, STEPS_FOLLOWED = 8, 2  # Of each round.
SECOND_CHOICE = 3  # The rounds that a step waits because another was likelier.
CONNECTIVES = ast.UnaryOp | ast.BoolOp


class Cost(NamedTuple):
    """A sort key for repairs. The lowest is the simplest, and so the likeliest to undo the student's slip."""

    round_number: int
    is_clumsy: bool  # It moves a whole block, or leaves a name unused.
    growth: int  # Of the code, for an edit within a line.
    assigns_to_another_name: bool  # For an edit within a line.
    lines_run: int  # For an edit between lines.


class Repair(NamedTuple):
    """A candidate that helps, with the program that it makes. If that still fails, it is a step, with a `doubt`."""

    candidate: Candidate
    program: Program
    cost: Cost
    doubt: float = 0


class Result(NamedTuple):
    """The equally likely `first` repairs on the way to a right program, and how many `edits` that way has.

    If no way was found, `edits` is 0, and `first` may hold a step that gets past an error.
    """

    first: list[Repair]
    edits: int


class RepairSearch:
    """A best-first search within a budget. Its queue holds the student's program, and each that a step has led to."""

    def __init__(self, suite: Suite, runs: Runs, failure: Trial) -> None:
        self.suite, self.runs, self.budget = suite, runs, SearchBudget(LINES)
        by_size = sorted(suite.small, key=lambda case: case.size)
        self._sample = list(dict.fromkeys([failure.case, *by_size[: len(by_size) * 2 // 3 : 4]]))
        # These are large enough for most lines to run, and for a row not to look like a (row, col) pair.
        self._mid_sized = [case for case in suite.small if case.rows > 2 and case.cols > 2 and case.size > 12][:3]
        self.root = Draft(failure, [*(trial.case for trial in runs.failed[:3]), *self._mid_sized])

    def run(self) -> Result:
        order, first_steps = count(), list[Repair]()  # The count breaks ties, so that no branches are compared.
        queue = [(0.0, next(order), _Branch(self, ()))]
        while queue and not self.budget.is_spent:
            *_, branch = heapq.heappop(queue)
            if branch.is_settled:
                return branch.result
            steps = branch.try_next_round()
            first_steps += () if branch.path else steps
            for each in [branch, *(_Branch(self, (*branch.path, step)) for step in steps)]:
                if not each.is_exhausted:
                    heapq.heappush(queue, (each.priority, next(order), each))
        if solved := [branch for *_, branch in sorted(queue) if branch.best]:
            return solved[0].result
        likely = (step for step in first_steps if step.doubt < AFTER_BETTER_ANSWERS)
        return Result(sorted(likely, key=lambda step: step.doubt)[:1], 0)

    def trial(self, program: Program, case: Case, log: LineLog | None = None, lines: int = 0) -> Trial:
        limit = lines or line_limit(case)
        return self.budget.pay_for(Trial(self.suite.problem, program, case, limit, log, memory=MOST_BYTES))

    def sampled(self, program: Program) -> list[Trial]:
        """A program's trials on some of the smallest cases. Those that run out are slow, so two are enough."""
        trials: list[Trial] = []
        for case in self._sample:
            if sum(each.ran_out for each in trials) < 2:
                trials.append(self.trial(program, case))
        return trials

    def draft_of(self, program: Program, trials: Sequence[Trial]) -> Draft | None:
        """The draft of an edited program, for its smallest error or else its smallest failure, if it has one."""
        self.budget.spend(LINES_A_DRAFT)
        others = (self.trial(program, case) for case in [*self.suite.small, *self.suite.own])
        failed = [each for each in trials if not each.passed] or [*islice((t for t in others if not t.passed), 1)]
        failure = min(failed, key=lambda trial: (trial.finished, trial.ran_out, trial.case.size), default=None)
        return Draft(failure, self._mid_sized[:2]) if failure else None


class _Branch:
    """The search through the edits of one program, to which the steps of a `path` have led."""

    def __init__(self, search: RepairSearch, path: tuple[Repair, ...]) -> None:
        self._search, self.path = search, path
        self._rounds: list[list[Candidate]] | None = None  # They are listed only when its turn comes.
        self.best: list[Repair] = []  # The cheapest repairs that pass, one for each place.

    @property
    def priority(self) -> float:
        next_round = self._last_round if self.is_settled else self._rounds[0][0].round_number if self._rounds else -1
        return sum(step.doubt for step in self.path) + next_round

    @property
    def is_exhausted(self) -> bool:
        return self._rounds == [] and not self.best

    @property
    def is_settled(self) -> bool:
        """Whether a repair has passed, and no round is left that could hold a likelier one."""
        return bool(self.best) and not (self._rounds and self._rounds[0][0].round_number <= self._last_round)

    @property
    def _last_round(self) -> int:
        candidate, _, cost, _ = self.best[0]
        is_doubtful = not self.path and cost.round_number > candidate.edit.round_number
        return max(cost.round_number, candidate.round_number) if is_doubtful else candidate.round_number

    @property
    def result(self) -> Result:
        if not self.path:
            return Result(self.best, 1)
        first, second, *_ = (each.candidate for each in (*self.path, self.best[0]))
        # To add a line and change one beside it may only make up for one slip there, so the gap is not blamed.
        is_beside = any(abs(one - other) <= 3 for one in first.edit.lines for other in second.edit.lines)
        is_doubtful = first.edit.kind.adds_a_line and is_beside and not first.finding
        return Result([] if is_doubtful else [self.path[0]], len(self.path) + 1)

    def try_next_round(self) -> list[Repair]:
        """Keep the repairs that pass. If there is none, give the likeliest steps."""
        if self._rounds is None:
            self._start()
        steps: list[Repair] = []
        for candidate in self._rounds.pop(0) if self._rounds else ():
            if self._search.budget.is_spent or (self.best and self.path):
                break
            if not (self.best and _is_another_step(candidate.edit, self.best[0].candidate.edit)):
                steps += filter(None, [self._try(candidate)])
        likeliest = [] if self.best else sorted(steps, key=lambda step: (step.doubt, step.cost))[:STEPS_LOOKED_AT]
        followed = islice((step for step in likeliest if self._progress.keeps_its_work(step.program)), STEPS_FOLLOWED)
        return [step._replace(doubt=step.doubt + SECOND_CHOICE * rank) for rank, step in enumerate(followed)]

    def _start(self) -> None:
        search = self._search
        program = self.path[-1].program if self.path else search.root.failure.program
        trials, self._rounds = search.sampled(program), []
        if draft := search.draft_of(program, trials) if self.path else search.root:
            self._draft, self._progress = draft, Progress(draft, trials, search.trial)
            self._hard_cases = [trial.case for trial in trials if not trial.passed][1:2]
            self._rounds = [list(group) for _, group in groupby(draft.candidates(), lambda each: each.round_number)]

    def _try(self, candidate: Candidate) -> Repair | None:
        """Keep the candidate if it passes and is among the cheapest. Give it as a step if it only gets further."""
        search, outline, case = self._search, self._draft.outline, self._draft.failure.case
        search.budget.spend(LINES_AN_EDIT)
        if not (program := outline.program_with(candidate.edit)):
            return None
        # Most edits end here, and many of them only when their lines run out, so they get few.
        trial = search.trial(program, case, lines=line_limit(case) * len(search.suite.problem.directions) // 10)
        lines = self._lines_run(program, [*self._hard_cases, *search.suite.small[::8]]) if trial.passed else None
        if lines is not None:
            self._keep_if_cheapest(Repair(candidate, program, _cost(outline, candidate, program, lines)))
        if self.best or len(self.path) + 1 == MOST_EDITS or (doubt := self._progress.doubt(candidate, trial)) is None:
            return None
        cost = _cost(outline, candidate, program, 0)
        return Repair(candidate, program, cost, doubt + 2 * cost.is_clumsy)

    def _keep_if_cheapest(self, repair: Repair) -> None:
        edit, rivals = repair.candidate.edit, [each for each in self.best if each.cost == repair.cost]
        is_new = all(each.candidate.edit.lines != edit.lines for each in rivals)
        is_twin = rivals and edit.kind.is_between_lines  # Its cost is that of a rival which passed.
        if is_new and not (self.best and repair.cost > self.best[0].cost) and (is_twin or self._passes(repair.program)):
            self.best = [*rivals, repair]

    def _passes(self, program: Program) -> bool:
        search, suite = self._search, self._search.suite
        if self._lines_run(program, [*suite.small, *suite.own]) is None:
            return False
        large = () if search.runs.fails_small else suite.large_trials(program)
        return not any(search.budget.pay_for(trial).failed for trial in large)

    def _lines_run(self, program: Program, cases: Iterable[Case]) -> int | None:
        """The lines that a fill runs on these cases, or None if it fails one."""
        lines = 0
        for case in cases:
            if not (trial := self._search.trial(program, case)).passed:
                self._hard_cases = list(dict.fromkeys([case, *self._hard_cases]))  # It may rule out the next edits too.
                return None
            lines += trial.outcome.lines
        return lines


def _is_another_step(edit: Edit, found: Edit) -> bool:
    """Whether two edits add different statements. Once one works, only its place and its cell are left to find."""
    one, other = (re.sub(r"[\[(].*[\])]", "", each.new_text) for each in (edit, found))
    return edit.kind is found.kind is Mutation.MISSING_STEP and one != other


def _cost(outline: Outline, candidate: Candidate, program: Program, lines_run: int) -> Cost:
    edit = candidate.edit
    if edit.kind.is_between_lines:
        moves_a_block = any(hasattr(node, "body") and not new for node, new in edit.changes.items())
        return Cost(edit.round_number, moves_a_block, 0, False, lines_run)
    old, new = outline.program.statements, program.statements
    names, size = _names_and_size([each for each in old if each not in new])
    names_left, new_size = _names_and_size([each for each in new if each not in old])
    unused = (names - names_left) & outline.scopes[0].kinds.keys()
    drops_a_variable = any(name in scope.assigned for name in unused for scope in outline.scopes)
    is_needless = drops_a_variable and candidate.round_number >= 0
    round_number = Mutation.NEEDLESS.round_number if is_needless else edit.round_number
    return Cost(round_number, bool(unused), new_size - size, any(map(is_target, edit.changes)), 0)


def _names_and_size(statements: Sequence[ast.stmt]) -> tuple[set[str], int]:
    """The names that some code reads, and its size. A minus sign, `not`, `and` and `or` do not add to the size."""
    nodes = (node for each in statements for node in ast.walk(each))
    parts = [node for node in nodes if isinstance(node, ast.expr) and not isinstance(node, CONNECTIVES)]
    return {node.id for node in parts if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}, len(parts)
