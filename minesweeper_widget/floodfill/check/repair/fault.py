"""The line to name for a failure, and what to say of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from queue import Empty
from typing import NamedTuple

from ....errors import describe
from ...program.program import Program
from ...program.script import usual_imports
from ...program.text import Place
from ..suite import Suite
from ..trials import Runs, Trial
from .drafts import Draft
from .mutations import Edit
from .search import RepairSearch, Result

USES_A_GRID = re.compile(r"\]\[|\[0\]\)|\.(reveal|count|rows|neighbou?rs\()|\bboard\b|\bgrid\b")


class Fault(NamedTuple):
    """What is known of where a fill goes wrong."""

    place: Place | None
    sentences: list[str]
    edits: int = 0  # How many make it right, or 0 if no way was found.
    further: Program | None = None  # Its program with the first edit.
    has_a_search: bool = False
    cause: str = ""  # A finding, as a phrase by which a class can be grouped.
    slip: str = ""  # The same for the kind of the edit, which says less.


def locate(suite: Suite, runs: Runs, failure: Trial) -> Fault:
    """The line to mend first, if the evidence picks one, and what to say of it."""
    search = RepairSearch(suite, runs, failure)
    outline = search.root.outline
    if not outline.scopes and (lacking := _lacking_import(suite, failure)):
        return Fault(None, [f"Add `{lacking}` at the top."], edits=1, cause="lacks an import")
    if not (outline.has_a_search or USES_A_GRID.search(outline.text) or isinstance(failure.outcome.error, NameError)):
        return Fault(None, [])  # It was written for something else, so no one line of it is at fault.
    fault = _explained(search.root, search.run())
    stopped_at = _where_it_stopped(failure)
    place = fault.place or stopped_at
    sentences = [_swallowed_error(runs, failure), *fault.sentences]
    if stopped_at and stopped_at != place:
        sentences.insert(0, f"It stopped at line {stopped_at.number}, `{stopped_at.text}`.")
    return fault._replace(place=place, sentences=list(filter(None, sentences)), has_a_search=outline.has_a_search)


def _lacking_import(suite: Suite, failure: Trial) -> str:
    """The import that makes a fill right. No edit can find it if the fill has no source."""
    error, program = failure.outcome.error, failure.program
    if not (isinstance(error, NameError) and (usual := usual_imports().get(str(error.name)))):
        return ""
    mended = replace(program, given={str(error.name): usual.value, **program.given})
    return "" if any(trial.failed for trial in suite.small_trials(mended)) else usual.line


def _explained(draft: Draft, result: Result) -> Fault:
    """The fault that the first edit undoes. If the edits do not lead to a right program, a plain finding is surer."""
    plain = [each for each in draft.findings if each.is_plain]
    edits = [each.candidate.edit for each in result.first]
    finding = result.first[0].candidate.finding if result.first else None
    if not result.edits and plain and finding is not plain[0]:
        finding, edits = plain[0], []
    if finding and finding.is_plain and finding.sentence and finding.line:
        line: int | None = finding.line
    elif edits:
        line = _beside_the_gaps(edits, draft) if edits[0].kind.adds_a_line else _changed_line(edits, draft)
    else:
        line = finding.line if finding else None
    advice = next((each.advice(draft.outline.parents) for each in reversed(edits) if line in each.lines), "")
    return Fault(
        draft.failure.program.text.place(line) if line else None,
        [(finding and finding.sentence) or advice],
        result.edits,
        result.first[0].program if edits else None,
        cause=finding.cause if finding else "",
        slip=edits[0].kind.cause if edits else "",
    )


def _beside_the_gaps(edits: Sequence[Edit], draft: Draft) -> int | None:
    """The line to name for a missing statement: one between two gaps in which it works, or else beside the first gap.

    A tie goes to the first line that shares the most names with the statement, or to the last if none shares any.
    """
    gaps = Counter(line for each in edits for line in each.lines)
    names, text = set(re.findall(r"\w+", edits[0].new_text)), draft.failure.program.text
    lines = [line for line in gaps if gaps[line] > 1] or edits[0].lines
    shared = {line: len(names.intersection(re.findall(r"\w+", text.place(line).text))) for line in lines}
    return max(lines if any(shared.values()) else reversed(lines), key=shared.__getitem__, default=None)


def _changed_line(edits: Sequence[Edit], draft: Draft) -> int | None:
    """The line to name. If several are equally likely, they must have the same text, or one must have raised."""
    if not all(each.lines for each in edits):
        return None
    places = [draft.failure.program.text.place(each.lines[0]) for each in edits]
    if len({place.text for place in places}) == 1:  # Of a line that was typed twice, take the second.
        return places[-1].position
    return next((place.position for place in places if place == _where_it_stopped(draft.failure)), None)


def _where_it_stopped(trial: Trial) -> Place | None:
    place = trial.outcome.place
    return place if place and place.text and not trial.ran_out else None


def _swallowed_error(runs: Runs, trial: Trial) -> str:
    """A sentence on an error that the fill caught. `except IndexError` is fine, unless it fails only at the edge."""
    for error, place in trial.outcome.swallowed:
        at_the_edge = isinstance(error, IndexError) and trial.finished
        if not isinstance(error, LookupError | Empty) or (at_the_edge and runs.passes_inland):
            where = f"`{place.text}`" if place.text else f"line {place.number}"
            return f"In {where} its own `except` hid an error: {describe(error).rstrip('.')}."
    return ""
