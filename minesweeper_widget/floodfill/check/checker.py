"""The verdict on a fill."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...errors import integer
from ..entries import other_problem
from ..problems.catalog import problem_for
from ..problems.problem import Problem
from ..problems.shapes import SEED
from ..program.entry import Fill
from ..program.guard import prepared
from ..program.outcome import SubmissionError
from ..program.program import Program
from ..submission import Submission, load
from .advice import diagnose
from .repair import locate
from .report import Report, Verdict
from .score import Band, band_of
from .shrinking import smallest
from .state import in_one_namespace, kept_state
from .suite import Suite, read_boards
from .technique import depth_trials, first_violation, overflows_early, read_techniques, remark_on_depth, remark_on_waste
from .trials import Runs, Trial


def check_fill(
    fill: Submission,
    problem: Problem | str = "minesweeper",
    *,
    entry: str | None = None,
    call: Fill | None = None,
    boards: Iterable[Any] | None = None,
    seed: int | None = None,
    require: str | Iterable[str] | None = None,
) -> Report:
    """Try a student's function on many boards, and say what is wrong with it, if anything.

    Args:
        fill: A function, a class, an object, source text, or the `Path` of a .py or .ipynb file.
        problem: Your own `Problem`, or "minesweeper" for fill(board, start) or fill(board, row, col),
            "minesweeper-grid" for update(board, click), "paint" for paint(grid, row, col, color), or "islands" for
            islands(grid).
        entry: The name of the function to call, where several fit.
        call: Your own `call(fill, *arguments)`, for an exercise with another signature. It gets the student's function
            or class and the problem's arguments, and gives the answer as a fill would. Text and files need `entry`.
        boards: Your own (map or grid, start) pairs, which the fill must finish as well.
        seed: Adds other random boards.
        require: One technique or a list of them: "recursive", "iterative", "breadth-first" or "efficient".

    >>> report = check_fill(lambda board, start: board.reveal(start))
    >>> report.passed, report.kind, report.map, report.start
    (False, 'misses-cells', '..', (0, 0))
    """
    chosen = problem_for(problem)
    techniques = read_techniques(require, chosen)
    seed = SEED if seed is None else integer("seed", seed)
    own_cases = read_boards(chosen, boards)
    with prepared():
        try:
            program = load(fill, chosen, entry, call)
        except SubmissionError as error:
            return Report(None, Verdict(error.reason, Band.NOT_RUN, error.kind, suspect=error.place, cause=error.cause))
        suite, silent = Suite(chosen.as_taken_by(program), own_cases, seed), program.without_output
        # A fill is not charged for its output, so that is stripped, unless it matters, as a `print` that raises does.
        is_the_same = silent is program or _behave_alike(suite, program, silent)
        return Report(program, _verdict(suite, silent if is_the_same else program, techniques))


def _behave_alike(suite: Suite, program: Program, other: Program) -> bool:
    """Whether two programs end alike on each small case on which the first does not run out of lines."""
    for trial in suite.small_trials(program):
        twin = Trial(suite.problem, other, trial.case)
        if not trial.ran_out and (twin.outcome.cause, repr(twin.actual)) != (trial.outcome.cause, repr(trial.actual)):
            return False
    return True


def _verdict(suite: Suite, program: Program, require: Sequence[str]) -> Verdict:
    problem = suite.problem
    trials = in_one_namespace(suite, program)
    if (last := trials[-1]).failed:
        trials = list(suite.small_trials(program))
        if not any(trial.failed for trial in trials):
            return kept_state(program, last)
    else:
        trials += suite.large_trials(program)
    if not any(trial.failed for trial in trials):
        trials += depth_trials(problem, program, trials)
    runs = Runs(problem, program, trials)
    if runs.failed:
        return _wrong_problem(runs) or _failure(suite, runs)
    if violation := first_violation(require, runs, trials):
        return Verdict(violation.message, Band.WRONG_TECHNIQUE, "wrong-technique", violation.trial)
    remarks = list(filter(None, [problem.remark, remark_on_waste(trials)]))
    depth = [] if "recursive" in require else list(filter(None, [remark_on_depth(trials)]))
    told = [*remarks, *depth] if overflows_early(trials) else remarks
    tried = f"{'all ' if len(runs.trials) == len(trials) else ''}{len(runs.trials)} {runs.words.noun}s"
    message = " ".join([f"Your fill is correct: it was right on {tried}.", *told])
    return Verdict(message, Band.RIGHT, remarks=[*remarks, *depth], solved=problem)


def _wrong_problem(runs: Runs) -> Verdict | None:
    """The verdict on a fill that raises in every trial, because it was written for another problem."""
    always_raises = all(trial.outcome.error for trial in runs.trials)
    if not always_raises or not (other := other_problem(runs.program, runs.problem)):
        return None
    message = f"Your function is {runs.program.entry}, but it is called as {runs.problem.signature}. {other}"
    return Verdict(message, Band.NO_SEARCH, "raises", runs.failed[0], cause="solves another problem")


def _failure(suite: Suite, runs: Runs) -> Verdict:
    mistake = diagnose(runs)
    trial = smallest(runs, mistake)
    fault = locate(suite, runs, trial)
    band = band_of(runs, fault)
    more = ["Once that is mended, there is more to find."] if fault.further and band is not Band.ONE_SLIP else []
    message = " ".join([mistake.message(runs, trial).strip(), *fault.sentences, *more])
    is_vague = mistake.kind in ("miscounts", "wrong-answer") and mistake.cause == mistake.summary
    cause = fault.cause or (is_vague and fault.slip) or mistake.cause
    return Verdict(message, band, mistake.kind, trial, fault.place, fault.further, cause=cause)
