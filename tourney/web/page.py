"""A page before it is rendered: its template, its frame and what it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from tourney.web.forms import Form
from tourney.web.templates import environment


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
    home: str = "/"
    tabs: Sequence[Link] = ()
    switch: Sequence[Link] = ()
    links: Sequence[Link] = ()
    wide: bool = False
    account: str | None = None
    notices: Sequence[str] = ()
    live: str | None = None
    csrf: str = ""


class Page:
    def __init__(self, template: str, frame: Frame, /, follows: Sequence[str] = (), **shown: object) -> None:
        """The page updates by itself when one of the topics it `follows` changes."""
        self.template = template
        self.frame = frame
        self.follows = follows
        self.shown = shown

    def render(
        self, versions: Mapping[str, int], form: Form, account: str | None = None, notices: Sequence[str] = ()
    ) -> bytes:
        seen = ",".join(f"{topic}@{number}" for topic, number in versions.items())
        live = "/live?" + urlencode({"on": seen}, safe=":@,") if seen else None
        if form.refused:
            live = None  # The browser's address is now the form's action, which cannot be fetched again.
        frame = replace(self.frame, account=account, notices=notices, live=live, csrf=form.csrf)
        return environment().get_template(self.template).render(self.shown, frame=frame, form=form).encode()
