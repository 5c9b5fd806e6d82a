"""A page before it is rendered: its template, its frame and what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from tourney.web.forms import Form
from tourney.web.templates import environment
from tourney.web.urls import url


@dataclass(frozen=True)
class Link:
    label: str
    href: str
    current: bool = False


@dataclass(frozen=True)
class Frame:
    """What surrounds a page's content. The fields from `account` on are filled in as it is rendered."""

    title: str = "Tourney"
    subtitle: str = ""
    home: str = ""
    """Where the title leads, if not to the front page."""
    tabs: Sequence[Link] = ()
    switch: Sequence[Link] = ()
    links: Sequence[Link] = ()
    wide: bool = False
    embedded: bool = False
    """In another site's frame, so with nothing around its content."""
    alike: str | None = None
    """The address of a page that many share, whose live regions keep this one's current."""
    follows: Sequence[str] = ()
    about: Mapping[str, object] = field(default_factory=dict)
    """What every page in this frame may show, such as its event."""
    account: str | None = None
    notices: Sequence[str] = ()
    live: str | None = None
    csrf: str = ""
    can_play: bool = False
    """Whether this server offers casual play."""


def live_url(versions: Mapping[str, int], page: str | None = None) -> str:
    """The stream that says when any of these topics has a newer version, or the cached `page` does."""
    return url("live_updates", on=as_text(versions), page=page)


def as_text(versions: Mapping[str, int]) -> str:
    return ",".join(f"{topic}@{number}" for topic, number in versions.items())


class Page:
    def __init__(self, template: str, frame: Frame, /, follows: Sequence[str] = (), **shown: object) -> None:
        """The page updates by itself when one of the topics that it or its frame `follows` changes."""
        self.template = template
        self.frame = frame
        self.follows = [*follows, *frame.follows]
        self.shown = {**frame.about, **shown}

    def embedded(self) -> Self:
        self.frame = replace(self.frame, embedded=True)
        return self

    def render(self, versions: Mapping[str, int], form: Form, key: str | None = None, **filled: Any) -> bytes:
        """`filled` are the fields of its frame that only the request knows."""
        # After a refusal the browser's address is the form's action, which cannot be fetched again.
        live = live_url(versions, key) if versions and not form.refused else None
        frame = replace(self.frame, live=live, csrf=form.csrf, **filled)
        return environment().get_template(self.template).render(self.shown, frame=frame, form=form).encode()
