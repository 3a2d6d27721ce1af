"""The libraries that students' code may import: Python's own, installed packages and this one.

`sys.path` may hold the teacher's folders too, and those count for nothing here but the packages installed in them.
"""

import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.machinery import ModuleSpec, PathFinder
from importlib.metadata import Distribution
from pathlib import Path

THIS_PACKAGE = Path(__file__).resolve().parents[2]
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
STANDARD_FOLDERS = "lib-dynload", "DLLs", "python3*.zip"
SITE_FOLDERS = "site-packages", "dist-packages"


@dataclass(frozen=True)
class Libraries:
    """Where the libraries are."""

    folders: list[Path]  # Those on `sys.path` that hold only libraries.
    packages: list[Path]  # Those that lie among other files, as after `pip install --target` or `--editable`.
    search_path: list[Path]  # The folders of both, with the standard library first so that no file can hide it.

    @classmethod
    def of_this_process(cls) -> "Libraries":
        entries = sorted((Path(entry).resolve() for entry in sys.path), key=lambda entry: not _is_standard(entry))
        folders = [entry for entry in entries if _is_standard(entry) or entry.name in SITE_FOLDERS]
        packages = [package for entry in entries if entry not in folders for package in _installed_in(entry)]
        packages.append(THIS_PACKAGE)
        homes = {*folders, *(package.parent for package in packages)}
        return cls(folders, packages, [entry for entry in (*entries, THIS_PACKAGE.parent) if entry in homes])

    def __contains__(self, file: str) -> bool:
        places = Path(file), Path(file).resolve()  # Either the file or its folder may be a link.
        return not {*self.folders, *self.packages}.isdisjoint(
            each for place in places for each in (place, place.parent.resolve(), *place.parents)
        )

    def paths(self) -> list[Path]:
        """Their files and folders. Nix, Spack and uv may fill a folder with links to where each package really is."""
        links = (file for folder in self.folders for file in folder.glob("*.dist-info/METADATA") if file.is_symlink())
        return [*self.folders, *self.packages, *(link.resolve().parents[1] for link in links)]

    def import_no_others(self) -> None:
        """Have this process import nothing else from now on."""
        sys.meta_path.append(_PackageFinder(self.packages))
        sys.path[:] = map(str, self.folders)
        sys.path_importer_cache.clear()


class _PackageFinder:
    """Finds some packages, and none of the modules that lie beside them."""

    def __init__(self, packages: list[Path]) -> None:
        folders = {package.name.partition(".")[0]: str(package.parent) for package in packages}
        self._specs = {name: PathFinder.find_spec(name, [folder]) for name, folder in folders.items()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self._specs.get(name)


def _is_standard(entry: Path) -> bool:
    return entry == STANDARD_LIBRARY or any(map(entry.match, STANDARD_FOLDERS))


def _installed_in(folder: Path) -> Iterator[Path]:
    """The files and folders that an installer has put into this one."""
    with suppress(OSError):
        for record in folder.glob("*.dist-info/RECORD"):
            names = {file.parts[0] for file in Distribution.at(record.parent).files or () if not file.is_absolute()}
            yield from (folder / name for name in names - {"..", "__pycache__"})
