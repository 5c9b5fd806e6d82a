"""Asks for the public pages as a stranger would, so that nothing private can be among them."""

import asyncio
import html
import io
import re
import zipfile
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from sqlalchemy import select

from tourney.competition.matches.cards import cards_by_id
from tourney.competition.matches.tables import Match
from tourney.entries.places import is_drawn
from tourney.events.frames import public_frame
from tourney.events.tables import Competition, Event, Stage
from tourney.storage.transaction import Tx
from tourney.web.assets import assets, static
from tourney.web.forms import Form
from tourney.web.page import Page
from tourney.web.urls import url

Fetch = Callable[[str], Awaitable[bytes | None]]
_PAGES = {
    "bracket_page": "draw",
    "standings_page": "standings",
    "teams_page": "entries",
    "rules_in_force_page": "rules",
}
_PDFS = ("bracket.pdf", "standings.pdf")
_VIEWS = ("stage", "round", "part", "page")
_NEEDS_A_SERVER = re.compile(
    r"<script\b.*?</script>|<form\b.*?</form>| data-(live|time|next)=\"[^\"]*\"", re.DOTALL
)
# A user's own quotation marks are escaped, so these are only ever our attributes.
_LINK = re.compile(r' (href|src)="([^"#][^"]*)"')


class ResultsSite:
    def __init__(self, tx: Tx, event_id: str) -> None:
        event = tx.find(Event, event_id)
        self.names = {url("event_page", event.id): "index.html"}
        """The file of each path."""
        self.assets = {static(name): name for name in assets() if name.endswith((".css", ".svg"))}
        self.files: dict[str, bytes] = {}
        self.own_pages: dict[str, Page] = {}
        self.pdfs: dict[str, str] = {}
        self.wanted: dict[str, str] = {}
        for one in event.competitions:
            self.names |= {url(route, one.id): f"{one.number}-{name}.html" for route, name in _PAGES.items()}
            self.pdfs |= {url(name, one.id): f"{one.number}-{name}" for name in _PDFS if is_drawn(one)}
            self.add_matches(tx, one)
        self.own_pages["index.html"] = Page("results_site/index.html", public_frame(event, None))
        self.rendered = {name: page.render({}, Form()) for name, page in self.own_pages.items()}

    def add_matches(self, tx: Tx, competition: Competition) -> None:
        played = (
            select(Match.id)
            .join(Stage)
            .where(Match.competition_id == competition.id, Match.status.not_in(("void", "unneeded")))
        )
        ids = tx.scalars(played.order_by(Stage.number, Match.round, Match.key)).all()
        name = f"{competition.number}-matches.html"
        self.names |= {url(route, id): f"{name}#{id}" for id in ids for route in ("match_page", "tie_page")}
        frame = public_frame(competition.event, competition)
        self.own_pages[name] = Page(
            "results_site/matches.html", frame, cards=cards_by_id(tx, competition.event_id, ids)
        )

    async def zipped(self, fetch: Fetch) -> bytes:
        for path, name in [*self.pdfs.items()]:
            if (body := await fetch(path)) and body.startswith(b"%PDF"):
                self.files[name] = body
                self.names[path] = name
        for name, body in self.rendered.items():
            self.files[name] = self.standing_alone(body, "/")
        while name := next((name for name in self.wanted if name not in self.files), ""):
            self.files[name] = self.standing_alone(await fetch(self.wanted[name]) or b"", self.wanted[name])
        self.files |= {f"static/{name}": assets()[name].body for name in self.assets.values()}
        return await asyncio.to_thread(_zip, self.files)

    def standing_alone(self, body: bytes, path: str) -> bytes:
        """A link to what the site lacks becomes plain text."""

        def relink(link: re.Match[str]) -> str:
            name = self.file_for(urljoin(path, html.unescape(link[2])))
            return f' {link[1]}="{name}"' if name else ""

        sheet = f'<link rel="stylesheet" href="{static("results_site/site.css")}"></head>'
        return _LINK.sub(relink, _NEEDS_A_SERVER.sub("", body.decode()).replace("</head>", sheet)).encode()

    def file_for(self, address: str) -> str | None:
        parts = urlsplit(address)
        if parts.path in self.assets:
            return f"static/{self.assets[parts.path]}"
        if parts.path.lstrip("/") in self.rendered:
            return parts.path.lstrip("/")
        name = self.names.get(parts.path)
        if name is None or not name.endswith(".html") or name in self.rendered:
            return name
        view = sorted(
            (key, value) for key, value in parse_qsl(parts.query) if key in _VIEWS and value.isdecimal()
        )
        name = name.replace(".html", "".join(f"-{key}{value}" for key, value in view) + ".html")
        self.wanted.setdefault(name, f"{parts.path}?{urlencode(view)}".rstrip("?"))
        return name


def _zip(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return file.getvalue()
