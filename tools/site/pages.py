"""The site's own pages: Play, Check my code, the list of lessons, and the licences."""

import json
import shutil
from html import escape
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .. import colab
from .commands import HERE, ROOT, run
from .exercises import EXERCISES
from .files import filled, publish, sizes, write_page
from .jupyterlite import notebooks
from .licences import Notice
from .runtime import Runtime, publish_pyodide

NAVIGATION = {"": "Play", "check/": "Check my code", "lessons/": "Lessons"}  # By folder.
TITLES = NAVIGATION | {"licences/": "Licences"}
# Each page's archives, which pack.py makes.
ARCHIVES = {
    "play": ["play/stdlib.zip", "play/packages.tar.zst"],
    "check": ["check/stdlib.zip", "play/packages.tar.zst", "check/packages.tar.zst"],
}
LESSONS = {
    "flood_fill.ipynb": "See how one click opens half a board, and then write the flood yourself.",
    "paint_and_islands.ipynb": "The same flood fills a shape in a picture, and counts the islands on a map.",
    "solver.ipynb": "Follow a proof that a cell is safe, and work out the odds where there is none.",
    "bots.ipynb": "Write a program that plays, and find out how often it wins.",
    "own_problem.ipynb": "For teachers: solve a grid problem once, and get a checker and a stepper for it.",
}


class Pages:
    """Adds the pages to JupyterLite's folder, `site`. `scripts` is the folder that esbuild has written."""

    def __init__(self, site: Path, scripts: Path) -> None:
        self._site, self._scripts = site, scripts

    def add_play_and_check(self, work: Path, runtime: Runtime) -> None:
        """Play takes the place of JupyterLite's front page."""
        shown = _pack_python(work, runtime)
        shared = [*publish_pyodide(self._site, runtime, []), self._publish(self._scripts / "worker.js")]

        def scripts(page: str, root: str) -> str:
            downloads = shared + [self._publish(work / archive) for archive in ARCHIVES[page]]
            facts = json.dumps({"downloads": sizes(self._site, downloads, root), "game": shown["game"]})
            path = root + self._publish(self._scripts / f"{page}.js")
            return filled("scripts", loading=filled("loading", state="loading"), facts=facts, path=path)

        options = "".join(f'<option value="{name}">{each.title}</option>' for name, each in EXERCISES.items())
        tasks = "".join(map(_task, EXERCISES))
        examples = "".join(self._example(work, name, *shown["examples"][name]) for name in EXERCISES)
        check = filled("check", options=options, tasks=tasks, examples=examples, scripts=scripts("check", "../"))
        self._write("", filled("play", scripts=scripts("play", "./")))
        self._write("check/", check)

    def add_lessons(self, runtime: Runtime) -> None:
        (wheel,) = runtime.wheels_of("minesweeper_widget")
        for name in *LESSONS, "colab_demo.ipynb":
            colab.pack(ROOT / "notebooks" / name, wheel, self._site / "colab")
        self._write("lessons/", filled("lessons", lessons="".join(map(_lesson, LESSONS))))

    def add_licences(self, notices: dict[str, list[Notice]]) -> None:
        sections = [f"<h2>{heading}</h2>\n{''.join(map(_notice, under))}" for heading, under in notices.items()]
        self._write("licences/", filled("licences", sections="".join(sections)))

    def _example(self, work: Path, problem: str, before: str, after: str) -> str:
        figures = []
        for caption, picture in ("Before", before), ("After", after):
            file = work / f"{problem}-{caption.lower()}.svg"
            file.write_text(picture, encoding="utf-8")
            image = f'<img src="../{self._publish(file)}" alt="The grid {caption.lower()} a right solution has run">'
            figures.append(f"<figure>{image}<figcaption>{caption}</figcaption></figure>")
        return f'<div class="example" data-problem="{problem}" hidden>{"".join(figures)}</div>'

    def _write(self, folder: str, body: str) -> None:
        root = "../" if folder else "./"
        links = "".join(
            f'<a href="{root}{other}" aria-current="{"page" if other == folder else "false"}">{title}</a>'
            for other, title in NAVIGATION.items()
        )
        title = f"{TITLES[folder]} · Minesweeper" if folder else "Minesweeper"
        icon, style = self._publish(ROOT / "js/src/icons/face-won.svg"), self._publish(self._scripts / "site.css")
        page = filled("layout", root=root, title=title, icon=icon, style=style, links=links, body=body)
        write_page(self._site / folder / "index.html", page)

    def _publish(self, file: Path) -> str:
        return publish(self._site, file)


def _pack_python(work: Path, runtime: Runtime) -> Any:
    """Have pack.py make the worker's archives in `work`. Gives what it has drawn for the pages."""
    packages = shutil.copytree(HERE / "worker", work / "packages")
    for wheel in runtime.wheels_of("minesweeper_widget", "numpy", "platformdirs"):
        with ZipFile(wheel) as archive:
            archive.extractall(packages)
    shutil.copy(HERE / "rehearsal.py", work)
    run("node", ROOT / "js/site/pyodide.mjs", runtime.pyodide, work, HERE / "pack.py")
    return json.loads((work / "shown.json").read_text(encoding="utf-8"))


def _task(problem: str) -> str:
    exercise = EXERCISES[problem]
    return f'<p data-problem="{problem}" data-starter="{escape(exercise.starter)}" hidden>{exercise.task}</p>'


def _lesson(name: str) -> str:
    heading = "".join(notebooks()[name]["cells"][0]["source"]).splitlines()[0]
    link = f'<a href="../notebooks/index.html?path={name}">{escape(heading.lstrip("# "))}</a>'
    download = f'<a class="download" href="../colab/{name}" download>Download for Colab</a>'
    return f"<li><h2>{link}</h2><p>{LESSONS[name]}</p>{download}</li>"


def _notice(notice: Notice) -> str:
    return f"<details><summary>{escape(notice.name)}</summary><pre>{escape(notice.text)}</pre></details>\n"
