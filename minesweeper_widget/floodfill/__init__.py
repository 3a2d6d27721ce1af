"""The flood-fill lesson: the algorithms, a tracer that records any fill, and a checker that says what is wrong."""
