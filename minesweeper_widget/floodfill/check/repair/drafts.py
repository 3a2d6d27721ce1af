"""A draft: a program that fails, with what its runs show and the edits to try on it."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...problems.case import SMALL, Case
from ..trials import Trial
from .edits import changed_lines
from .errors import read_error
from .findings import Finding, findings_in
from .gaps import missing_guards, missing_steps, moved_lines, moved_to_the_caller, overwritten
from .mutations import Edit, Mutation, repeated
from .outline import Outline
from .profile import Profile

ROUNDS_AFTER_A_FINDING = 3  # While a plain fault is there, an edit elsewhere seldom helps, so it waits this long.


class Candidate(NamedTuple):
    """An edit, with the finding that suggests it and the round in which to try it."""

    edit: Edit
    finding: Finding | None
    round_number: int


class Draft:
    """The student's program, or that with some edits. `failure` is the trial to explain, and `others` more cases."""

    def __init__(self, failure: Trial, others: Sequence[Case]) -> None:
        self.failure, self.profile = failure, Profile(failure.program)
        for case in dict.fromkeys([failure.case, *others]):
            self.profile.watch(failure.problem, case, line_limit(case) // (1 if case == failure.case else 4))
        self.outline = Outline(failure.program, self.profile.kinds, self.profile.constants)
        self.of_the_error, self._edits_for_the_error = read_error(self.outline, failure)
        findings = filter(None, [self.of_the_error, *findings_in(self.outline, self.profile, failure)])
        # A helper that returned None is the cause of an error further on, so it comes first.
        self.findings = sorted(findings, key=lambda each: Mutation.MISSING_JUMP not in each.kinds)

    def candidates(self) -> list[Candidate]:
        """The edits of the code that ran in the failure, sorted by round, and then with the rare kinds first."""
        ran = self.outline.statements_in(self.profile.lines[0])
        edits = [*self._edits()]
        edits = [each for each in (*edits, *repeated(edits, self.outline.parents)) if self._touches(each, ran)]
        delay = ROUNDS_AFTER_A_FINDING * any(each.is_plain for each in self.findings)
        candidates = []
        for edit in [*self._edits_for_the_error, *edits]:
            finding = next((each for each in self.findings if each.suggests(edit)), None)
            if finding and (finding.is_plain or finding.sentence):
                candidates.append(Candidate(edit, finding, -1))
            else:  # A bad index has many causes, so the edits for one only move up.
                round_number = min(edit.round_number, 1 + edit.round_number // 3) if finding else edit.round_number
                candidates.append(Candidate(edit, finding, round_number + delay))
        counts = Counter(each.kind for each in edits)
        return sorted(candidates, key=lambda each: (each.round_number, each.edit.round_number, counts[each.edit.kind]))

    def _edits(self) -> Iterator[Edit]:
        is_off_the_grid = isinstance(self.failure.outcome.error, IndexError)
        for scope in self.outline.scopes:
            yield from changed_lines(scope, self.outline.parents)
            yield from moved_lines(scope)
            yield from moved_to_the_caller(scope)
            yield from overwritten(scope)
            yield from missing_guards(scope, is_off_the_grid)
            yield from () if is_off_the_grid else missing_steps(scope, self.outline.helpers)

    def _touches(self, edit: Edit, statements: set[ast.AST]) -> bool:
        return any(self.outline.statement_of(node) in statements for node in edit.changes)


def line_limit(case: Case) -> int:
    """The lines that an edited fill may run. It is far below the usual budget, since many edits never end."""
    return 300 + 250 * case.size + 20 * min(case.size, SMALL) ** 2
