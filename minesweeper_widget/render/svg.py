"""A view as a still picture, for wherever no widget runs."""

from collections.abc import Collection, Sequence
from html import escape

from ..engine.cells import Cell
from ..engine.labels import COUNTS, DETONATED, EMPTY, FLAG, FLAGGED_MINE, MINE, QUESTION, WRONG_FLAG

SIDE = 24  # Pixels. The drawings below are made for a cell of this size.
MAX_SHOWN = 60  # Rows and columns. A picture of a million cells would bloat the notebook.
LETTER_WIDTH, LINE_HEIGHT = 7, 18  # The room that a caption gets.
INK, RED = "#1d2433", "#c81e1e"
COUNT_COLORS = ("#1554d1", "#14702e", "#bf1b1b", "#5b2bb5", "#8a4200", "#066a75", INK, "#596174")

CAPTION_STYLE = 'text-anchor="start" font-size="12" font-weight="normal" fill="#767676"'  # Legible on dark pages too.
_TILE = '<rect x="1" y="1" width="22" height="22" rx="3" fill="#a9bbd8"/>'
_SPIKES = "M12 4v16M4 12h16M6.5 6.5l11 11M17.5 6.5l-11 11"
_CROSS = f'<path d="M4 4l16 16M20 4L4 20" stroke="{RED}" stroke-width="2.5" stroke-linecap="round"/>'
_FLAG = f'<path d="M9 4l10 4.5L9 13z" fill="{RED}"/><path d="M9 4v15M6 19h8" stroke="{INK}" stroke-width="2"/>'
_MARK = f'<rect x="1.5" y="1.5" width="21" height="21" rx="3" fill="none" stroke="{RED}" stroke-width="3"/>'


def mine_shape(color: str) -> str:
    return f'<circle cx="12" cy="12" r="5.5" fill="{color}"/><path d="{_SPIKES}" stroke="{color}" stroke-width="2"/>'


def _character(character: str, color: str) -> str:
    return f'<text x="12" y="17.5" fill="{color}">{character}</text>'


_OPEN = '<rect x=".5" y=".5" width="23" height="23" fill="#f6f8fb"/>'
_DRAWINGS = {
    FLAG: _FLAG,
    QUESTION: _character(QUESTION, INK),
    EMPTY: _OPEN,
    MINE: _OPEN + mine_shape(INK),
    FLAGGED_MINE: mine_shape(INK) + f'<path d="M15 1l8 3.5L15 8z" fill="{RED}"/>',
    DETONATED: f'<rect width="24" height="24" fill="{RED}"/>' + mine_shape("#fff"),
    WRONG_FLAG: _OPEN + mine_shape(INK) + _CROSS,
} | {count: _OPEN + _character(count, color) for count, color in zip(COUNTS[1:], COUNT_COLORS, strict=True)}


def picture(view: Sequence[str], marked: Collection[Cell] = (), caption: Sequence[str] = ()) -> str:
    """The view as SVG. A very large board is cut to its top left.

    Each `marked` cell gets a frame, and the lines of `caption` stand below the board.
    """
    shown = [line[:MAX_SHOWN] for line in view[:MAX_SHOWN]]
    width, height = len(shown[0]) * SIDE, len(shown) * SIDE
    title = f"A Minesweeper board of {len(view)} rows and {len(view[0])} columns"
    # Shapes are named after what they hold, so pictures that share a page can share them too.
    shapes = {label: f"ms-label-{ord(label)}" for label in sorted(set("".join(shown)) & _DRAWINGS.keys())}
    parts = [
        f'<defs><pattern id="ms-tiles" width="{SIDE}" height="{SIDE}" patternUnits="userSpaceOnUse">{_TILE}</pattern>',
        *(f'<g id="{name}">{_DRAWINGS[label]}</g>' for label, name in shapes.items()),
        f'</defs><rect width="{width}" height="{height}" fill="#dbe2ee"/>',
        f'<rect width="{width}" height="{height}" fill="url(#ms-tiles)"/>',
    ]
    for row, line in enumerate(shown):
        for col, label in enumerate(line):
            if label in shapes:
                parts.append(f'<use href="#{shapes[label]}" x="{col * SIDE}" y="{row * SIDE}"/>')
    parts += [f'<g transform="translate({col * SIDE} {row * SIDE})">{_MARK}</g>' for row, col in sorted(marked)]
    if max(len(view), len(view[0])) > MAX_SHOWN:
        caption = [f"The top left of {len(view)}x{len(view[0])}", *caption]
    return document(title, parts, width, height, caption)


def document(title: str, parts: Sequence[str], width: int, height: int, caption: Sequence[str] = ()) -> str:
    """A whole SVG of these parts, with room made below them for the lines of `caption`."""
    lines = []
    for line in caption:
        width, height = max(width, len(line) * LETTER_WIDTH), height + LINE_HEIGHT
        lines.append(f'<text y="{height - 4}" {CAPTION_STYLE}>{as_xml(line)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="15" font-weight="bold" '
        f'text-anchor="middle"><title>{as_xml(title)}</title>{"".join([*parts, *lines])}</svg>'
    )


def as_xml(text: str) -> str:
    """Plain ASCII, which survives any encoding, and with no control character, which XML forbids."""
    printable = "".join(character if character.isprintable() else " " for character in text)
    return escape(printable).encode("ascii", "xmlcharrefreplace").decode("ascii")
