"""Refusals that only a service makes. The engine's two are `Impossible` and `NotNow`."""

from engine.refusals import Refusal


class NotFound(Refusal):
    """There is no such thing, or it belongs to another organization."""


class NotSignedIn(Refusal):
    """Nobody is known to be asking."""


class NotAllowed(Refusal):
    """This is not the asker's job."""


class TooOften(Refusal):
    """The asker must wait before trying again."""


class Unavailable(Refusal):
    """The database, the disk or a worker failed. The same request may succeed later."""
