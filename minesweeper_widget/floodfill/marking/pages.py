"""A student's page, which has all that is needed to defend the mark or to get it again."""

from collections.abc import Mapping
from html import escape
from importlib.metadata import version
from typing import Any

from ...text import counted, listed
from .. import export
from ..check.technique import read_techniques
from ..problems.catalog import problem_for
from ..problems.shapes import SEED
from .judging import Assessment


def conditions_of(options: Mapping[str, Any]) -> str:
    """A sentence on how a class was marked, given the keywords of `check_fill`."""
    problem = problem_for(options["problem"])
    facts = [f'the problem "{problem.name}"']
    facts += [f'require="{technique}"' for technique in read_techniques(options["require"], problem)]
    if options["boards"]:
        facts.append(f"{counted(len(options['boards']), 'board')} of the teacher's")
    facts.append(f"seed {SEED if options['seed'] is None else options['seed']}")
    return f"Marked by minesweeper-widget {version('minesweeper-widget')}, with {listed(facts)}."


def page_of(name: str, assessment: Assessment, conditions: str) -> str:
    """The score, the function that was marked and the `conditions`, over the report."""
    mark = assessment.mark
    if mark.score is None:
        score, report = "No score.", f"<p>{escape(mark.message)}</p>"
    else:
        score, report = f"Score: {mark.score:g}.", assessment.page_body or mark.summary_html
    function = assessment.function and f"The function that was marked is {assessment.function}."
    facts = f"<p><strong>{score}</strong> {escape(function)} {escape(conditions)}</p>"
    return export.page(name, f"<h1>{escape(name)}</h1>{facts}{report}")
