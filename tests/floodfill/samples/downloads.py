"""Folders and zips, as a class hands them in."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

from tests.floodfill.samples.islands import TALLY

RIGHT = TALLY.replace("tally", "islands")
NEVER_UP = RIGHT.replace(", (-1, 0)]", "]")
PDF = b"%PDF-1.7\n\xe2\xe3"


def write(folder, files):
    """The folder, with these files. A name that ends with a slash is that of an empty folder."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, method=ZIP_DEFLATED):
    data = io.BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_zip(folder, files):
    return write(folder, {"download.zip": zipped(files)}) / "download.zip"


def notebook_text(*cells, **fields):
    """A notebook of these (type, source) pairs, each with these further `fields`."""
    return json.dumps({"cells": [{"cell_type": kind, "source": source, **fields} for kind, source in cells]})
