"""The ways a request is turned down. The message is a sentence for the person who asked."""

__all__ = ["Impossible", "NotNow", "Refusal"]


class Refusal(Exception):
    """Nothing was changed. `field` names the input at fault, and `details` is data for a program."""

    def __init__(self, message: str, field: str | None = None, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = details


class Impossible(Refusal):
    """The request is malformed, or describes something that cannot happen."""


class NotNow(Refusal):
    """The request makes sense, but the present state forbids it."""
