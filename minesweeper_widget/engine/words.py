"""Pieces of sentences."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """For example "1 cell" or "1,200 cells"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {plural or noun + 's'}"
