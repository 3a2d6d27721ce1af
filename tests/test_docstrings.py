"""Shift+Tab explains every public name and its arguments, and the examples that it shows are true."""

import doctest
import inspect
import pkgutil
import re
from functools import cached_property
from importlib import import_module
from types import FunctionType

import pytest

import minesweeper_widget
from minesweeper_widget import Game, check_fill, solver
from minesweeper_widget.floodfill.problems.algorithms.minesweeper import queue
from minesweeper_widget.records import BestTime

NAME = minesweeper_widget.__name__
MODULES = [module.name for module in pkgutil.walk_packages(minesweeper_widget.__path__, f"{NAME}.")]
MEMBERS = FunctionType, classmethod, staticmethod, property, cached_property


def public_things():
    """The exported classes and functions, the classes of what they return, and the members of those classes."""
    game = Game(seed=1, start=(4, 4))
    exported = [getattr(module, name) for module in (minesweeper_widget, solver) for name in module.__all__]
    results = [game.rules, game.last_flood(), solver.review(game), solver.review(game)[0], check_fill(queue)]
    for thing in [*exported, *map(type, results), BestTime]:
        yield thing.__name__, thing
        bases = getattr(thing, "__mro__", ())
        # A method that overrides a library's is explained there.
        inherited = {name for base in bases if not base.__module__.startswith(NAME) for name in vars(base)}
        for name in set(dir(thing)) - inherited if bases else ():
            if not name.startswith("_") and isinstance(inspect.getattr_static(thing, name), MEMBERS):
                yield f"{thing.__name__}.{name}", getattr(thing, name)


THINGS = dict(public_things())


@pytest.mark.parametrize("name", sorted(THINGS))
def test_a_public_name_has_a_docstring_that_names_its_arguments(name):
    thing = THINGS[name]
    text = (thing.__doc__ if inspect.isclass(thing) else inspect.getdoc(thing)) or ""
    assert text
    assert not text.startswith(f"{name}(")  # That is what a dataclass or a named tuple gets when it has none.
    if inspect.isfunction(thing) or inspect.ismethod(thing) or name in ("Game", "Minesweeper", "FloodFill", "Move"):
        arguments = set(inspect.signature(thing).parameters) - {"self"}
        assert arguments - set(re.findall(r"\w+", text)) == set()


def test_the_examples_in_docstrings_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = [doctest.testmod(import_module(name)) for name in MODULES if not name.endswith("__main__")]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize("name", ["Game", "Minesweeper", "FloodFill", "check_fill", "best_times", "review", "autoplay"])
def test_the_main_names_have_an_example(name):
    assert ">>> " in THINGS[name].__doc__
