"""From the runs of a wrong fill to what its author is told. A cause is named only if the runs bear it out."""
