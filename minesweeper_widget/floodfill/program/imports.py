"""A program's import of a module that is not the student's own, and has no stand-in."""

import sys
from collections.abc import Sequence
from types import ModuleType

from .syntax import package_of


class TeachersModule(ModuleType):
    """A copy of a teacher's module, in a process that marks. It is there for the teacher's functions alone."""


def import_library(name: str, fromlist: Sequence[str], is_from_a_file: bool) -> ModuleType:
    """Import a module as Python does. A student's file never gets a teacher's module in place of a missing one."""
    package = package_of(name)
    if is_from_a_file and isinstance(sys.modules.get(package), TeachersModule):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return __import__(name, fromlist=fromlist)
