"""The bounded field types that requests are made of, and the shape of a list."""

from typing import Annotated, Generic, Self, TypeVar

from litestar.params import QueryParameter
from msgspec import UNSET, Meta, Struct, structs

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

ONE_LINE = r"^[^\x00-\x1f\x7f]*$"
SOME_TEXT = r"^(?=.*\S)[^\x00-\x1f\x7f]*$"
LINES = r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$"

Id = Annotated[str, Meta(min_length=1, max_length=64, pattern=ONE_LINE)]
Name = Annotated[str, Meta(min_length=1, max_length=120, pattern=SOME_TEXT)]
Line = Annotated[str, Meta(max_length=200, pattern=ONE_LINE)]
Reason = Annotated[str, Meta(min_length=1, max_length=500, pattern=SOME_TEXT)]
Paragraph = Annotated[str, Meta(max_length=2000, pattern=LINES)]
Money = Annotated[int, Meta(ge=0, le=10**12, description="In minor units, such as paise")]
# Query parameters. Litestar ignores `Meta` inside a union, so the bounds go on the parameter itself.
Limit = Annotated[int | None, QueryParameter(ge=0, le=10**9)]
Ordinal = Annotated[int | None, QueryParameter(ge=1, le=10**6)]


class Input(Struct, forbid_unknown_fields=True):
    """A request's body. A misspelt field is refused rather than ignored."""

    def given(self) -> dict[str, object]:
        """The fields of a partial update that were sent."""
        return {name: value for name, value in structs.asdict(self).items() if value is not UNSET}


def view_from(shape: type[S], source: object, /, **others: object) -> S:
    """Every field but these `others` is the attribute of `source` that has its name."""
    same = {name: getattr(source, name) for name in shape.__struct_fields__ if name not in others}
    return shape(**same, **others)


class Items(Struct, Generic[T]):
    items: list[T]

    @classmethod
    def of(cls, items: list[T], limit: int | None = None) -> Self:
        return cls(items[:limit])
