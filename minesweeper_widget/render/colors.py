"""The colours of a lesson's cells. js/src/lesson/colors.ts has the same ones for the page."""

# They differ in lightness as well as in hue, and each cell shows its digit too.
PAINTS = ("#f7f7f7", "#0b5394", "#e69f00", "#007a5a", "#f5e96b", "#882255", "#88ccee", "#b84a00", "#222222", "#cc79a7")
ISLANDS = ("#e69f00", "#007a5a", "#f5e96b", "#882255", "#0b5394", "#cc79a7", "#b84a00")
# From the first cell that opened to the last. They darken all the way, so they read without colour vision.
ORDER = ("#eaf8d8", "#c2ebb8", "#93dbb0", "#62c6b1", "#3fabb6", "#2374a8", "#3557a0", "#3f3a8c", "#35206b")
WATER, LAND, UNKNOWN = "#d7ecfa", "#6e675c", "#999999"


def ink_on(fill: str) -> str:
    """Whichever ink reads better on this fill."""
    red, green, blue = bytes.fromhex(fill[1:])
    return "#10141c" if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else "#ffffff"


def paint_color(label: str) -> str:
    """A fill may write anything in a cell, and not only a digit."""
    return PAINTS[int(label)] if label in list("0123456789") else UNKNOWN


def island_color(number: int) -> str:
    return ISLANDS[(number - 1) % len(ISLANDS)]


def order_color(before: int, total: int) -> str:
    """For the cell that opened after `before` others, in a run that opens `total`."""
    return ORDER[int(before * (len(ORDER) - 1) / max(total - 1, 1) + 0.5)]
