"""A lesson as one HTML page that needs no kernel and no network."""

import json
from html import escape

from ..floodfill.lesson import Lesson
from .base import STATIC


def page(lesson: Lesson, step: int, cell_size: int, fit: bool) -> str:
    """With `fit`, the cells shrink from `cell_size` until the board fits."""
    title = escape(f"Flood fill: {lesson.title}")
    data = lesson.to_json().replace("<", "\\u003c")  # So that no text in it can end the script element.
    style, script = ((STATIC / name).read_text(encoding="utf-8") for name in ("widget.css", "widget.js"))
    page = f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>
{style}
</style>
</head>
<body>
<main>
<h1 style="font: 600 1.3rem system-ui, sans-serif">{title}</h1>
<noscript>This page needs JavaScript.</noscript>
</main>
<script type="module">
{script}
showPage(document.querySelector("main"), {data}, {step}, {cell_size}, {json.dumps(fit)});
</script>
</body>
</html>
"""
    # Plain ASCII survives whatever encoding the page is saved in. Only the title can hold anything else.
    return page.encode("ascii", "xmlcharrefreplace").decode("ascii")
