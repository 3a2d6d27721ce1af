"""The part of the build that runs in Pyodide, since only the same Python can compile for it.

It packs the standard library and /build/packages for the worker. Play gets only the modules that it imports, and
Check my code gets them all. What a page imports goes in compiled, so that no visitor waits for the compiler.
It also writes what the pages show before Python has started.
"""

import json
import py_compile
import sys
import tarfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD = Path("/build")
PACKAGES = BUILD / "packages"
STDLIB = next(Path("/lib").glob("python*.zip"))
NO_DOCSTRINGS = 2  # The level of `python -OO`. It is not for NumPy, whose `ma` reads docstrings as it is imported.

Entries = Iterator[tuple[str, bytes]]  # The names and contents of files for an archive.


def try_play() -> object:
    """Gives the state of a new game."""
    import_module("compression.zstd")  # The worker unpacks with it, and with tarfile.
    game = import_module("play").state()
    import_module("rehearsal").rehearse()
    return game


def try_check() -> object:
    """Gives the pictures of each problem's example."""
    from minesweeper_widget.floodfill.export import to_svg
    from minesweeper_widget.floodfill.lesson import Lesson
    from minesweeper_widget.floodfill.problems.catalog import PROBLEMS

    check, examples = import_module("check"), {}
    check.check("def islands(grid):\n    return 0", "islands")
    check.record(None)
    for name in PROBLEMS:
        lesson = Lesson.of(None, None, "recursive", name)
        examples[name] = [to_svg(lesson, step, order=False) for step in (0, lesson.recordings[0].steps)]
    return examples


def imported_files() -> set[str]:
    return {getattr(module, "__file__", "") for module in list(sys.modules.values())}


def compiled(source: bytes, path: str, optimize: int = 0) -> bytes:
    """A .pyc that holds whatever the date of its source is, since unpacking changes that."""
    scratch, unchecked = Path("/tmp/source.py"), py_compile.PycInvalidationMode.UNCHECKED_HASH
    scratch.write_bytes(source)
    py_compile.compile(str(scratch), f"{scratch}c", path, doraise=True, optimize=optimize, invalidation_mode=unchecked)
    return Path(f"{scratch}c").read_bytes()


def stdlib_entries(imported: set[str], with_the_rest: bool) -> Entries:
    """The modules that are compiled go without their source, which would double the download."""
    with ZipFile(STDLIB) as stdlib:
        for name in stdlib.namelist():
            if (path := f"{STDLIB}/{name}") in imported:
                yield f"{name}c", compiled(stdlib.read(name), path, 0 if with_the_rest else NO_DOCSTRINGS)
            elif with_the_rest:
                yield name, stdlib.read(name)


def package_entries(files: Iterable[Path], imported: set[str]) -> Entries:
    """Of the modules that are compiled, only our own keep their source, which the stepper shows."""
    for file in sorted(files):
        name, content = str(file.relative_to(PACKAGES)), file.read_bytes()
        if file.suffix == ".so" or str(file) not in imported:
            yield name, content
        elif name.startswith("minesweeper_widget/"):
            yield name, content
            yield cache_from_source(name), compiled(content, f"/packages/{name}")
        else:
            yield f"{name}c", compiled(content, f"/packages/{name}")


def write_zip(path: str, entries: Entries) -> None:
    """The entries have no dates, so the same files make the same archive, which browsers need not download again."""
    with ZipFile(BUILD / path, "w") as archive:
        for name, content in entries:
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=9)


def write_tar(path: str, entries: Entries) -> None:
    """It is a quarter smaller than a zip, whose files are compressed one by one. Python cannot start from it."""
    with tarfile.open(BUILD / path, "w:zst", level=19) as archive:  # type: ignore[call-overload]  # It is new in 3.14.
        for name, content in entries:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, BytesIO(content))


sys.path += [str(PACKAGES), str(BUILD)]
game, by_play = try_play(), imported_files()
examples, by_both = try_check(), imported_files()
(BUILD / "shown.json").write_text(json.dumps({"game": game, "examples": examples}))

# Tests, type stubs and C headers are left out.
modules = {file for file in PACKAGES.rglob("*") if file.suffix in (".py", ".so") and "tests" not in file.parts}
of_play = {file for file in modules if str(file) in by_play}
for page in "play", "check":
    (BUILD / page).mkdir()
write_zip("play/stdlib.zip", stdlib_entries(by_play, with_the_rest=False))
write_tar("play/packages.tar.zst", package_entries(of_play, by_play))
write_zip("check/stdlib.zip", stdlib_entries(by_both, with_the_rest=True))
write_tar("check/packages.tar.zst", package_entries(modules - of_play, by_both))
