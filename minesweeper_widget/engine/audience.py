"""The views that show a game. Its clock stops when the last of them goes, and starts when one comes back."""

from .clock import Clock, Moment, Timebase, now

SILENCE_SECONDS = 3  # A view repeats every second that it shows the game. After so long without, it is gone.


class Audience:
    """Knows each view by its timebase, with the moment at which it was last heard.

    A game that no view reports on, as in a script or a terminal, is left alone. A move by code starts the clock as
    always, so a bot never waits for a view.
    """

    def __init__(self) -> None:
        self.views: dict[Timebase | None, Moment] = {}
        self._last_seen: Moment | None = None

    def hear(self, clock: Clock, at: Moment, is_shown: bool) -> Clock:
        """The clock, after a view has said whether it shows the game."""
        heard = self.views.pop(at.timebase, None)
        if heard and at.since(heard) <= SILENCE_SECONDS:
            shown_since = heard  # Even if it seemed to be gone, since its words were only held up.
        else:
            clock = self.checked(clock, at)
            if not is_shown:
                return clock
            shown_since = at
        if at.timebase and not clock.running:  # Its computer may have slept, which stops some monotonic clocks.
            at.timebase.calibrate(at.reading)
        if clock.unattended:
            clock = clock.started(shown_since)
        self._last_seen = at
        if is_shown:
            self.views[at.timebase] = at
        return self.checked(clock, at)

    def checked(self, clock: Clock, at: Moment) -> Clock:
        """The clock, stopped as of when the game was last seen or changed, if no view shows it at this moment."""
        if not clock.running or any(at.since(heard) <= SILENCE_SECONDS for heard in self.views.values()):
            return clock
        return clock.stopped(self._last_seen or clock.changed or at)._replace(unattended=True)

    def without_the_silent(self, clock: Clock) -> Clock:
        """The clock as it stands if the views that have fallen silent are gone, as a page that has crashed is."""
        return self.checked(clock, now()) if self.views else clock
