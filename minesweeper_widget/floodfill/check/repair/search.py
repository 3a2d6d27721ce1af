"""The repair search: it tries edits, likeliest first, until one makes the fill pass."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from queue import Empty
from typing import NamedTuple

from ....errors import describe
from ...problems.case import SMALL, Case
from ...program.program import Program
from ...program.text import Place
from ..suite import Suite
from ..trials import Runs, SearchBudget, Trial
from .edits import Edit, Mutation, changed_lines
from .evidence import Finding, Profile, findings_in, never_called, used_results
from .gaps import missing_definitions, missing_guards, missing_steps, moved_lines
from .parts import Outline, Part
from .scopes import is_target

LINES = 900_000
LINES_AN_EDIT = 450  # Compiling an edit takes about as long as this many lines.
MOST_BYTES = 10_000_000  # An edit such as `todo += todo` fills the memory long before its lines run out.
CONNECTIVES = ast.UnaryOp | ast.BoolOp


class Fault(NamedTuple):
    """What is known of where a fill goes wrong. `repaired` is its program with one edit that makes it pass."""

    place: Place | None
    sentences: list[str]
    repaired: Program | None = None
    has_a_search: bool = False
    cause: str = ""  # A finding, as a phrase by which a class can be grouped.
    slip: str = ""  # The kind of the edit, such as "missing step".


class Candidate(NamedTuple):
    """An edit of one part of the program, with the finding that suggests it."""

    part: Part
    edit: Edit
    finding: Finding | None

    @property
    def round_number(self) -> int:
        return -1 if self.finding else self.edit.kind.round_number

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(map(self.part.place, self.edit.lines))


class Cost(NamedTuple):
    """A sort key for repairs. The lowest is the simplest, and so the likeliest to undo the student's slip."""

    round_number: int
    is_clumsy: bool  # It moves a whole block, or leaves a name unused.
    growth: int  # Of the code, for an edit within a line.
    assigns_to_another_name: bool  # For an edit within a line.
    lines_run: int  # For an edit between lines.


class Repair(NamedTuple):
    """A candidate that works, with the program that it makes."""

    candidate: Candidate
    program: Program
    cost: Cost

    @property
    def round_number(self) -> int:
        """The last round in which to look for a likelier one."""
        return self.candidate.round_number if self.candidate.finding else self.cost.round_number


def locate(suite: Suite, runs: Runs, failure: Trial) -> Fault:
    """The line at fault, if the evidence picks one, and what to say of it."""
    fault = _investigate(suite, runs, failure)
    stopped_at = _where_it_stopped(failure)
    place = fault.place or (stopped_at if not fault.repaired and _is_at_fault(runs, failure) else None)
    sentences = [_swallowed_error(runs, failure)]
    if stopped_at and stopped_at != place:
        sentences.append(f"It stopped in `{stopped_at.text}`.")
    sentences += [*fault.sentences, place.quoted if place else ""]
    return fault._replace(place=place, sentences=list(filter(None, sentences)))


def _investigate(suite: Suite, runs: Runs, failure: Trial) -> Fault:
    profile = Profile()
    failing = list(dict.fromkeys([failure.case, *(trial.case for trial in runs.failed[:3])]))
    for case in [*failing, *_mid_sized(suite.small)]:
        profile.watch(suite.problem, runs.program, case, _line_limit(case) // (1 if case in failing else 4))
    outline = Outline(runs.program, profile.kinds, profile.constants)
    findings = list(_findings(outline, failure, profile, runs.program.entry.name))
    candidates = _candidates(outline, findings, failure, profile.lines[0])
    repairs = _RepairSearch(suite, runs, failing).likeliest(candidates)
    if repairs:
        return _explained(repairs, failure)
    plain = [part.place(finding.line) for part, finding in findings if part and finding.line and finding.is_plain]
    sentences = list(dict.fromkeys(finding.sentence for _, finding in findings))
    return Fault(plain[0] if plain else None, sentences[:2], None, outline.has_a_search)


def _mid_sized(cases: Sequence[Case]) -> list[Case]:
    """Three cases that are large enough for most lines to run, and for a row not to look like a (row, col) pair."""
    return [case for case in cases if case.rows > 2 and case.cols > 2 and case.size > 12][:3]


def _findings(outline: Outline, failure: Trial, profile: Profile, entry: str) -> Iterator[tuple[Part | None, Finding]]:
    used = {name for part in outline.parts for name in used_results(part.parents)}
    for part in outline.parts:
        ran = part.statements_in(profile.lines[0])
        for scope in part.scopes:
            yield from ((part, finding) for finding in findings_in(scope, ran, failure, profile, used))
    yield from ((None, never_called(name)) for name in outline.uncalled(entry) if name not in profile.returns_none)


def _candidates(
    outline: Outline, findings: Sequence[tuple[Part | None, Finding]], failure: Trial, lines: set[int]
) -> list[Candidate]:
    """The edits of the code that ran in the failure, sorted by round, then the line that raised, then rare kinds."""
    error, candidates = failure.outcome.error, []
    is_off_the_grid = isinstance(error, IndexError)
    undefined = re.findall(r"'(\w+)'", str(error))[:1] if isinstance(error, NameError) else []
    for part in outline.parts:
        own, ran = [finding for owner, finding in findings if owner in (part, None)], part.statements_in(lines)
        for scope in part.scopes:
            edits = [*changed_lines(scope, part.parents), *moved_lines(scope), *missing_guards(scope, is_off_the_grid)]
            edits += () if is_off_the_grid else missing_steps(scope, outline.helpers)
            edits += [edit for name in undefined for edit in missing_definitions(scope, name)]
            for edit in edits:
                if any(part.statement_of(node) in ran for node in edit.changes):
                    candidates.append(Candidate(part, edit, next((each for each in own if each.suggests(edit)), None)))
    raised_at, counts = _where_it_stopped(failure), Counter(each.edit.kind for each in candidates)
    candidates.sort(key=lambda each: (each.round_number, raised_at not in each.places, counts[each.edit.kind]))
    return candidates


class _RepairSearch:
    """The search through the candidates, within a budget. Each is tried first on the cases that others have failed."""

    def __init__(self, suite: Suite, runs: Runs, failing: list[Case]) -> None:
        self._suite, self._runs, self._failing, self._budget = suite, runs, failing, SearchBudget(LINES)

    def likeliest(self, candidates: Iterable[Candidate]) -> list[Repair]:
        """The cheapest repairs of the first round that has any, one for each place."""
        best: list[Repair] = []
        for candidate in candidates:
            if self._budget.is_spent or (best and candidate.round_number > best[0].round_number):
                break
            if best and _is_another_step(candidate.edit, best[0].candidate.edit):
                continue
            repair = self._tried(candidate)
            if not repair or (best and repair.cost > best[0].cost):
                continue
            rivals = [each for each in best if each.cost == repair.cost]
            is_new = all(each.candidate.places != candidate.places for each in rivals)
            is_twin = rivals and candidate.edit.kind.is_between_lines  # Its cost is that of a rival which passed.
            if is_new and (is_twin or self._passes(repair.program)):
                best = [*rivals, repair]
        return best

    def _tried(self, candidate: Candidate) -> Repair | None:
        """The candidate as a repair, if it passes a sample of the cases."""
        program = candidate.part.program_with(candidate.edit)
        self._budget.spend(LINES_AN_EDIT)
        if not program or self._lines_run(program, self._failing) is None:
            return None
        lines_run = self._lines_run(program, self._suite.small[::8])
        return None if lines_run is None else Repair(candidate, program, _cost(candidate, lines_run))

    def _passes(self, program: Program) -> bool:
        if self._lines_run(program, [*self._suite.small, *self._suite.own]) is None:
            return False
        large = () if self._runs.fails_small else self._suite.large_trials(program)
        return not any(self._budget.pay_for(trial).failed for trial in large)

    def _lines_run(self, program: Program, cases: Sequence[Case]) -> int | None:
        """The lines that a fill runs on these cases, or None if it fails one."""
        lines = 0
        for case in list(cases):
            trial = Trial(self._suite.problem, program, case, _line_limit(case), memory=MOST_BYTES)
            if not self._budget.pay_for(trial).passed:
                if case != self._failing[0]:  # It is likely to rule out the next edits too.
                    self._failing[1:] = dict.fromkeys([case, *self._failing[1:]])
                return None
            lines += trial.outcome.lines
        return lines


def _is_another_step(edit: Edit, found: Edit) -> bool:
    """Whether two edits add different statements. Once one works, only its place and its cell are left to find."""
    one, other = (re.sub(r"[\[(].*[\])]", "", each.new_text) for each in (edit, found))
    return edit.kind is found.kind is Mutation.MISSING_STEP and one != other


def _cost(candidate: Candidate, lines_run: int) -> Cost:
    part, edit, _ = candidate
    if edit.kind.is_between_lines:
        moves_a_block = any(hasattr(node, "body") and not new for node, new in edit.changes.items())
        return Cost(edit.kind.round_number, moves_a_block, 0, False, lines_run)
    names, size = _names_and_size(part.tree)
    names_left, new_size = _names_and_size(edit.applied(part.tree, part.parents))
    renames = any(map(is_target, edit.changes))
    drops_a_variable = any(name in scope.assigned for name in names - names_left for scope in part.scopes)
    kind = Mutation.NEEDLESS if drops_a_variable and not candidate.finding else edit.kind
    return Cost(kind.round_number, bool(names - names_left), new_size - size, renames, 0)


def _names_and_size(tree: ast.AST) -> tuple[set[str], int]:
    """The names that some code reads, and its size. A minus sign, `not`, `and` and `or` do not add to the size."""
    nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr) and not isinstance(node, CONNECTIVES)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}, len(nodes)


def _explained(repairs: Sequence[Repair], failure: Trial) -> Fault:
    candidates = [each.candidate for each in repairs]
    _, edit, finding = candidates[0]
    place = _beside_the_gaps(candidates) if edit.kind.adds_a_line else _changed_line(candidates, failure)
    if edit.kind.adds_a_line:
        verdict = "Something is missing beside one line." if place else "One line is missing."
    else:
        verdict = f"A small change to one line puts that right{'' if place else ', but the runs do not show which'}."
    sentences = [finding.sentence if finding else "", verdict, edit.kind.question if place else ""]
    cause, slip = finding.cause if finding else "", edit.kind.name.lower().replace("_", " ")
    return Fault(place, sentences, repairs[0].program, has_a_search=True, cause=cause, slip=slip)


def _beside_the_gaps(candidates: Sequence[Candidate]) -> Place | None:
    """The line to name for a missing statement: one between two gaps in which it works, or else beside the first gap.

    A tie goes to the first line that shares the most names with the statement, or to the last if none shares any.
    """
    gaps = Counter(place for each in candidates for place in each.places)
    names = set(re.findall(r"\w+", candidates[0].edit.new_text))
    places = [place for place in gaps if gaps[place] > 1] or candidates[0].places
    shared = {place: len(names.intersection(re.findall(r"\w+", place.text))) for place in places}
    return max(places if any(shared.values()) else reversed(places), key=shared.__getitem__, default=None)


def _changed_line(candidates: Sequence[Candidate], failure: Trial) -> Place | None:
    """The line to name. If several are equally likely, they must have the same text, or one must have raised."""
    if not all(each.places for each in candidates):
        return None
    places = [each.places[0] for each in candidates]
    if len({place.text for place in places}) == 1:  # Of a line that was typed twice, take the second.
        return places[-1]
    return next((place for place in places if place == _where_it_stopped(failure)), None)


def _line_limit(case: Case) -> int:
    """The lines that an edited fill may run. It is far below the usual budget, since many edits never end."""
    return 300 + 250 * case.size + 20 * min(case.size, SMALL) ** 2


def _where_it_stopped(trial: Trial) -> Place | None:
    place = trial.outcome.place
    return place if place and place.text and not trial.ran_out else None


def _is_at_fault(runs: Runs, failure: Trial) -> bool:
    """Whether to blame the line that raised. A bad index, a None or an unset variable usually comes from another."""
    error, place = failure.outcome.error, failure.outcome.place
    if isinstance(error, NameError) and place:
        return f"{error.name}(" in place.text
    if isinstance(error, LookupError):
        return all(trial.outcome.place == place for trial in runs.trials)
    return "NoneType" not in str(error)


def _swallowed_error(runs: Runs, trial: Trial) -> str:
    """A sentence on an error that the fill caught. `except IndexError` is fine, unless it fails only at the edge."""
    for error, place in trial.outcome.swallowed:
        at_the_edge = isinstance(error, IndexError) and trial.finished
        if not isinstance(error, LookupError | Empty) or (at_the_edge and runs.passes_inland):
            where = f"`{place.text}`" if place.text else f"line {place.number}"
            return f"In {where} its own except hid an error: {describe(error).rstrip('.')}."
    return ""
