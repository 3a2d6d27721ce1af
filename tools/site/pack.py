"""The part of the build that runs in Pyodide, since only the same Python can compile for it.

It packs the standard library and /build/packages for the worker. The modules that the pages import go in compiled,
so that no visitor waits for the compiler. It also writes what the pages show before Python has started.
"""

import json
import py_compile
import sys
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

BUILD = Path("/build")
PACKAGES = BUILD / "packages"
STDLIB = next(Path("/lib").glob("python*.zip"))


def try_the_pages() -> dict[str, object]:
    """Use both pages once, which imports all that they need. Gives the new game's state and each problem's example."""
    from minesweeper_widget.floodfill.export import to_svg
    from minesweeper_widget.floodfill.lesson import Lesson
    from minesweeper_widget.floodfill.problems.catalog import PROBLEMS

    play, check = import_module("play"), import_module("check")
    game, examples = play.state(), {}
    play.answer({"type": "reveal", "cell": [0, 0], "game": 0})
    for call in check.check, check.record:
        call("def islands(grid):\n    return 0", "islands")
    for name in PROBLEMS:
        lesson = Lesson.of(None, None, "recursive", name)
        examples[name] = [to_svg(lesson, step, order=False) for step in (0, lesson.recordings[0].steps)]
    return {"game": game, "examples": examples}


def compiled(source: bytes, path: str) -> bytes:
    """A .pyc that holds whatever the date of its source is, since unpacking changes that."""
    scratch, unchecked = Path("/tmp/source.py"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    scratch.write_bytes(source)
    py_compile.compile(str(scratch), f"{scratch}c", path, doraise=True, invalidation_mode=unchecked)
    return Path(f"{scratch}c").read_bytes()


def pack_stdlib(imported: set[str]) -> None:
    """The modules that are compiled go without their source, which would double the download."""
    with ZipFile(STDLIB) as plain, ZipFile(BUILD / "stdlib.zip", "w", ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            if (path := f"{STDLIB}/{name}") in imported:
                archive.writestr(f"{name}c", compiled(plain.read(name), path))
            else:
                archive.writestr(name, plain.read(name))


def pack_packages(imported: set[str]) -> None:
    """Here the source stays, for the stepper to show. Tests, type stubs and C headers are left out."""
    with ZipFile(BUILD / "packages.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(PACKAGES.rglob("*")):
            name = file.relative_to(PACKAGES)
            if file.suffix in (".py", ".so") and "tests" not in name.parts:
                archive.write(file, name)
                if str(file) in imported and file.suffix == ".py":
                    archive.writestr(cache_from_source(name), compiled(file.read_bytes(), f"/packages/{name}"))


sys.path.append(str(PACKAGES))
(BUILD / "shown.json").write_text(json.dumps(try_the_pages()))
files = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
pack_stdlib(files)
pack_packages(files)
