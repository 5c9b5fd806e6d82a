"""Time played, as data. The engine never looks at a real clock."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace


class Clock(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """It shows `elapsed`, plus the time since `since` while it runs. All amounts are in seconds."""

    limit: float | None = None
    elapsed: float = 0.0
    running: bool = False
    since: datetime | None = None
    started: datetime | None = None
    """When it first ran."""
    adjusted: float = 0.0
    """How much of `elapsed` the umpire set by hand."""

    def read(self, at: datetime | None) -> float:
        """Seconds played by `at`. A time from before it last started adds nothing."""
        if self.since is None or at is None:
            return self.elapsed
        return self.elapsed + max(0.0, (at - self.since).total_seconds())

    def run_out(self, at: datetime | None) -> bool:
        return self.limit is not None and self.read(at) >= self.limit

    def run(self, at: datetime | None) -> "Clock":
        return self if self.running else replace(self, running=True, since=at, started=self.started or at)

    def stop(self, at: datetime | None) -> "Clock":
        return replace(self, elapsed=self.read(at), running=False, since=None) if self.running else self

    def set_to(self, seconds: float, at: datetime | None) -> "Clock":
        adjusted = self.adjusted + seconds - self.read(at)
        return replace(self, elapsed=seconds, since=at if self.running else None, adjusted=adjusted)

    def restored(self, present: "Clock", undone_at: datetime | None, at: datetime | None) -> "Clock":
        """This earlier clock, brought back at `at` by undoing an entry made at `undone_at`.

        Undo neither gives back time that was played nor counts time for which play stood still.
        """
        if not self.running or self == present:
            return self
        if present.started == self.started:
            elapsed = max(0.0, present.read(at) - present.adjusted + self.adjusted)
        else:
            elapsed = self.read(undone_at)
        return replace(self, elapsed=elapsed, since=at)
