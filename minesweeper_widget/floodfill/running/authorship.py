"""Telling the student's code from the libraries that it calls."""

import inspect
import os
import site
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from types import FrameType

Fill = Callable[..., object]

LIBRARIES = (
    "<frozen",
    f"{Path(__file__).parents[2]}{os.sep}",
    sysconfig.get_path("stdlib"),
    *(entry for entry in sys.path if Path(entry).match("python3*.zip")),  # Pyodide's standard library.
    *filter(None, [site.getusersitepackages()]),  # Pyodide has none.
    *site.getsitepackages(),
)


def name_of(fill: Fill) -> str:
    return str(getattr(fill, "__name__", None) or getattr(getattr(fill, "func", type(fill)), "__name__", "fill"))


def file_of(fill: Fill) -> str | None:
    function = inspect.unwrap(getattr(fill, "func", fill))
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code.co_filename if code else None


def is_students(frame: FrameType, home: str | None) -> bool:
    """`home` is the fill's own file, which counts even where it is installed among the libraries, as our fills are."""
    if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):  # Its generated code has no file.
        return False
    file = frame.f_code.co_filename
    return file == home or not file.startswith(LIBRARIES)
