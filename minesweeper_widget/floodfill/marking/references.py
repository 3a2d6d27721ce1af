"""Which other files a student's code refers to. That is read from its text, even if the text has a syntax error."""

import re
from pathlib import Path, PurePosixPath

from ..program.cells import read_file
from ..program.outcome import SubmissionError
from ..program.script import MAX_CHARACTERS

IMPORT = re.compile(r"(?:^|;)[ \t]*(?:from +([\w.]+) +import|import|%run)\b *(\([^()]*|[^\n;#]*)", re.MULTILINE)
QUOTED_PATH = re.compile(r"""["'](?:\./)?([\w /-]+\.\w+)["']""")


def references_in(file: Path) -> set[str]:
    """The modules and the files that it names. `from a.b import c` names a, a.b and a.b.c."""
    try:
        text = "\n".join(cell.text for cell in read_file(file))[:MAX_CHARACTERS]
    except (OSError, SubmissionError):
        return set()
    found = set(QUOTED_PATH.findall(text))
    for base, names in IMPORT.findall(text):
        for name in re.findall(r"(?:^\(?|,)\s*([\w.*]+)", names):
            parts = f"{base}.{name}".strip(".").split(".")
            found |= {".".join(parts[:length]) for length in range(1, len(parts) + 1)}
    return found


def module_name(path: PurePosixPath) -> str:
    """The name by which a file at this relative path is imported, such as lab.search. Only a .py file has one."""
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__") if path.suffix == ".py" else ""
