"""Judging a fill. checker.py reads as the whole path: the trials, the mistake, a smallest case, and the line."""
