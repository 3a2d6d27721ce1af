"""Recording a run of any fill.

tracer.py      notes plain events while the code runs     with statements.py, listing.py, snapshots.py and watches.py
analysis.py    works out what they mean                   with decoders.py, containers.py and expressions.py
updates.py     says what the board shows                  with distances.py and routes.py
narration.py   says it in words
encoder.py     packs it all into a `Recording`            with memo.py
recording.py   works out a step from that
"""

from .record import record

__all__ = ["record"]
