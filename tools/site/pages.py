"""The site's own pages: Play, Check my code, and the list of lessons."""

import json
import shutil
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from zipfile import ZipFile

from .commands import HERE, ROOT, run
from .exercises import EXERCISES
from .jupyterlite import notebooks

TITLES = {"": "Play", "check/": "Check my code", "lessons/": "Lessons"}  # By folder.
WORKER_WHEELS = "minesweeper_widget-", "numpy-", "platformdirs-"
DOWNLOADS = "assets/stdlib.zip", "assets/packages.zip", "static/pyodide/pyodide.asm.wasm"
LESSONS = {
    "flood_fill.ipynb": "See how one click opens half a board, and then write the flood yourself.",
    "paint_and_islands.ipynb": "The same flood fills a shape in a picture, and counts the islands on a map.",
    "solver.ipynb": "Follow a proof that a cell is safe, and work out the odds where there is none.",
    "bots.ipynb": "Write a program that plays, and find out how often it wins.",
    "own_problem.ipynb": "For teachers: solve a grid problem once, and get a checker and a stepper for it.",
}


def add(site: Path, work: Path, wheels: list[Path]) -> None:
    """Add the pages to JupyterLite's folder, whose Pyodide they share. Play takes the place of its front page."""
    shown = _pack_python(site, work, wheels)
    facts = json.dumps({"bytes": sum((site / path).stat().st_size for path in DOWNLOADS), "game": shown["game"]})
    options = "".join(f'<option value="{name}">{each.title}</option>' for name, each in EXERCISES.items())
    tasks = "".join(map(_task, EXERCISES))
    examples = "".join(_example(site, name, *shown["examples"][name]) for name in EXERCISES)
    lessons = "".join(map(_lesson, LESSONS))
    shutil.copy(ROOT / "js/src/icons/face-won.svg", site / "assets/icon.svg")
    play, check = (_filled("scripts", facts=facts, path=path) for path in ("assets/play.js", "../assets/check.js"))
    _write(site, "", _filled("play", scripts=play))
    _write(site, "check/", _filled("check", options=options, tasks=tasks, examples=examples, scripts=check))
    _write(site, "lessons/", _filled("lessons", lessons=lessons))


def _pack_python(site: Path, work: Path, wheels: list[Path]) -> Any:
    """Put the worker's two archives among the assets. Gives what pack.py has drawn for the pages."""
    packages = shutil.copytree(HERE / "worker", work / "packages")
    for wheel in wheels:
        if wheel.name.startswith(WORKER_WHEELS):
            with ZipFile(wheel) as archive:
                archive.extractall(packages)
    run("node", ROOT / "js/site/pyodide.mjs", site / "static/pyodide", work, HERE / "pack.py")
    for name in "stdlib.zip", "packages.zip":
        shutil.copyfile(work / name, site / "assets" / name)
    return json.loads((work / "shown.json").read_text(encoding="utf-8"))


def _task(problem: str) -> str:
    exercise = EXERCISES[problem]
    return f'<p data-problem="{problem}" data-starter="{escape(exercise.starter)}" hidden>{exercise.task}</p>'


def _example(site: Path, problem: str, before: str, after: str) -> str:
    figures = []
    for caption, picture in ("Before", before), ("After", after):
        path = f"assets/{problem}-{caption.lower()}.svg"
        (site / path).write_text(picture, encoding="utf-8")
        image = f'<img src="../{path}" alt="The grid {caption.lower()} a right solution has run">'
        figures.append(f"<figure>{image}<figcaption>{caption}</figcaption></figure>")
    return f'<div class="example" data-problem="{problem}" hidden>{"".join(figures)}</div>'


def _lesson(name: str) -> str:
    heading = "".join(notebooks()[name]["cells"][0]["source"]).splitlines()[0]
    link = f'<a href="../notebooks/index.html?path={name}">{escape(heading.lstrip("# "))}</a>'
    return f"<li><h2>{link}</h2><p>{LESSONS[name]}</p></li>"


def _write(site: Path, folder: str, body: str) -> None:
    root = "../" if folder else "./"
    links = "".join(
        f'<a href="{root}{other}" aria-current="{"page" if other == folder else "false"}">{title}</a>'
        for other, title in TITLES.items()
    )
    title = f"{TITLES[folder]} · Minesweeper" if folder else "Minesweeper"
    (site / folder).mkdir(exist_ok=True)
    page = _filled("layout", root=root, title=title, links=links, body=body)
    (site / folder / "index.html").write_text(page, encoding="utf-8")


def _filled(template: str, **values: str) -> str:
    return Template((HERE / f"templates/{template}.html").read_text(encoding="utf-8")).substitute(values)
