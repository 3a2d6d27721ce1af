"""The problems that a fill can solve. The guard, the tracer and the checker know each only as a `Problem`."""
