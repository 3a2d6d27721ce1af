"""Python and the page each declare the protocol. These tests fail when the two differ."""

import re
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from minesweeper_widget import Minesweeper
from minesweeper_widget.engine.grid import Cell
from minesweeper_widget.session import protocol

SOURCE = (Path(__file__).parents[2] / "js/src/protocol.ts").read_text(encoding="utf-8")
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", Cell: "Cell"}
DECLARED = {name: kind for name, kind in vars(protocol).items() if is_dataclass(kind) or is_typeddict(kind)}


def in_typescript(annotation):
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin in (Union, UnionType):
        return " | ".join(in_typescript(part) for part in parts if part is not NoneType)
    if origin is list:
        return f"{in_typescript(parts[0])}[]"
    if origin is dict:
        return f"Record<string, {in_typescript(parts[1])}>"
    return PLAIN.get(annotation) or annotation.__name__


def fields_in_typescript(kind):
    """What may be None in Python is optional on the page, since JupyterLite turns None into undefined."""
    return {
        name + ("?" if NoneType in get_args(annotation) else ""): in_typescript(annotation)
        for name, annotation in get_type_hints(kind).items()
    }


def fields_on_the_page(body):
    fields = re.findall(r"(\w+\??):(.*?);", body, re.DOTALL)
    return {name: " ".join(text.split()).removeprefix("| ").removesuffix(" | null") for name, text in fields}


def test_both_sides_declare_the_same_messages():
    on_the_page = re.findall(r"export interface (\w+) \{(.*?)\n\}", SOURCE, re.DOTALL)
    assert {name: fields_on_the_page(body) for name, body in on_the_page} == {
        name: fields_in_typescript(kind) for name, kind in DECLARED.items()
    }


def test_both_sides_list_the_same_gestures():
    on_the_page = re.search(r"export type GameGesture =(.*?);", SOURCE, re.DOTALL)[1]
    assert re.findall(r"\w+", on_the_page) == [kind.__name__ for kind in get_args(protocol.GameGesture)]


def test_a_snapshot_holds_what_is_declared(open_page):
    declared = get_type_hints(protocol.Acknowledgement) | get_type_hints(protocol.GameSnapshot)
    assert open_page(Minesweeper()).snapshot.keys() == declared.keys()
