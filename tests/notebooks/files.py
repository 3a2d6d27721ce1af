"""The project's notebooks, and the code in their prose."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in ROOT.glob("notebooks/*.ipynb")}


def blocks(markdown, language):
    return re.findall(f"```{language}\n(.*?)```", markdown, re.DOTALL)
