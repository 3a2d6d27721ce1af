"""Judging a fill: trying it on many cases, and naming what is wrong."""
