"""One request, with what a handler needs to answer it."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial, wraps
from inspect import Parameter, Signature, signature
from typing import Any, Concatenate, ParamSpec, Self, TypeVar
from urllib.parse import quote, unquote

import msgspec
from litestar import MediaType, Request, Response
from litestar.datastructures import UploadFile
from litestar.di import NamedDependency

from engine.refusals import Impossible
from engine.words import _
from tourney.storage.transaction import Tx
from tourney.text.languages import language
from tourney.web.actor import STRANGER, Actor
from tourney.web.again import render_again
from tourney.web.cookies import NOTICE, VISITOR, csrf_secret, csrf_token, read_cookie, set_cookie
from tourney.web.edits import SEEN, Shown, merge
from tourney.web.forms import Form, Refused, Typed, read_form
from tourney.web.live.cache import Rendered, key_of
from tourney.web.page import Page
from tourney.web.responses import ANYONES_CSRF, Reply, cached_reply
from tourney.web.serving.network import is_loopback, own_address
from tourney.web.site import site_of
from tourney.web.urls import is_api, url

P = ParamSpec("P")
T = TypeVar("T")


def local_path(target: object) -> str | None:
    """`target` if it is a path on this site, so that a form cannot send anyone elsewhere."""
    if isinstance(target, str) and target.startswith("/") and not target.startswith(("//", "/\\")):
        return target if target.isascii() and target.isprintable() else None
    return None


class Visit:
    def __init__(self, request: Request[Any, Any, Any]) -> None:
        self.request = request
        self.site = site_of(request)
        self.db = self.site.db
        self.actor: Actor = request.state.get("actor", STRANGER)
        self.typed: Typed = {}

    @property
    def target(self) -> str:
        """The path and query that were asked for."""
        path, query = quote(self.request.scope["path"]), self.request.scope["query_string"].decode("latin-1")
        return f"{path}?{query}" if query else path

    @property
    def address(self) -> str:
        """This server's address for links and QR codes, as another device would reach it."""
        base = self.request.base_url
        if self.site.settings.public_url or is_loopback(base.hostname or "localhost"):
            return own_address(self.site.settings)
        return f"{base.scheme}://{base.netloc}"

    @property
    def is_stranger(self) -> bool:
        """Neither staff nor a key's holder, so in a crowd they are the ones to wait."""
        return self.actor is STRANGER

    @property
    def client_host(self) -> str:
        return self.request.client.host if self.request.client else ""

    @classmethod
    async def of(cls, request: Request[Any, Any, Any]) -> Self:
        """With the form that a page has sent."""
        visit = cls(request)
        if request.method == "POST" and not is_api(request.scope["path"]):
            if "typed" not in request.state:
                form = await request.form()
                visit.typed = request.state.typed = {name: form.getall(name) for name in form}
                await visit._merge_edits()
            visit.typed = request.state.typed
        return visit

    async def _merge_edits(self) -> None:
        if SEEN not in self.typed or not (page := local_path(self.text("_page"))):
            return

        async def discard(_message: object) -> None: ...

        shown: dict[str, Shown] = {}
        await render_again(self.request.scope, page, discard, edits=shown)
        if self.target in shown and (clash := merge(self.request.state.typed, shown[self.target])):
            raise clash

    def text(self, name: str) -> str:
        """One field exactly as it was typed."""
        value = self.typed.get(name, [""])[-1]
        return value if isinstance(value, str) else ""

    def form(self, shape: type[T], /, **settled: object) -> T:
        return read_form(self.typed, shape, settled)

    def query(self, shape: type[T]) -> T:
        """The address's query, read as a form is."""
        given = self.request.query_params
        return read_form({name: given.getall(name) for name in given}, shape, {})

    def upload(self, name: str) -> UploadFile:
        file = self.typed.get(name, [None])[-1]
        if not isinstance(file, UploadFile) or not file.filename:
            raise Impossible(_("Choose a file first."), name)
        return file

    async def render(
        self, build: Callable[Concatenate[Tx, P], Page], /, *args: P.args, **kw: P.kwargs
    ) -> Reply:
        """Render a page for this visitor alone."""
        secret = csrf_secret(self.request) or secrets.token_urlsafe(24)
        refused: Refused | None = self.request.state.get("refused")
        form = Form(csrf_token(secret), self.target, refused, self.request.state.get("edits", {}))
        notices = [unquote(self._notice)] if self._notice else []
        account = self.actor.name if self.actor.account_id else None

        def render(tx: Tx) -> bytes:
            page = build(tx, *args, **kw)
            versions, can_play = tx.versions(page.follows), self.site.settings.play
            return page.render(versions, form, account=account, notices=notices, can_play=can_play)

        reply = Response(await self.db.read(render), media_type=MediaType.HTML, status_code=200)
        if notices:
            set_cookie(self.request, reply, NOTICE, "")
        return self._knowing(secret, reply)

    async def render_cached(
        self, build: Callable[Concatenate[Tx, P], Page], /, *args: P.args, **kw: P.kwargs
    ) -> Reply:
        """Serve a page that is the same for everyone, rendered once for each version of what it follows."""
        key_for, target, can_play = self._keys, self.target, self.site.settings.play

        def render(tx: Tx) -> Rendered:
            page = build(tx, *args, **kw)
            versions, watched = tx.versions(page.follows), key_for(page.frame.alike or target)
            body = page.render(versions, Form(ANYONES_CSRF, target), watched, can_play=can_play)
            return Rendered.of(body, versions, tx.now, has_form=ANYONES_CSRF.encode() in body)

        rendered = await self._cached(render)
        if not rendered.has_form:
            return cached_reply(self.request, rendered, MediaType.HTML)
        secret = csrf_secret(self.request) or secrets.token_urlsafe(24)
        return self._knowing(secret, cached_reply(self.request, rendered, MediaType.HTML, csrf_token(secret)))

    async def render_shared(
        self, build: Callable[Concatenate[Tx, P], Page], /, *args: P.args, **kw: P.kwargs
    ) -> Reply:
        """A private link's page: from the cache, unless it answers a form or names an account."""
        is_own = self.actor.account_id or self.request.state.get("refused") or self._notice
        reply = await (self.render if is_own else self.render_cached)(build, *args, **kw)
        reply.headers["cache-control"] = "no-store"
        return reply

    async def json_cached(self, query: Callable[[Tx], tuple[T, Sequence[str]]]) -> Response[T]:
        """Like `render_cached`, for the API. `query` gives the answer and the topics it depends on."""

        def render(tx: Tx) -> Rendered:
            answer, topics = query(tx)
            return Rendered.of(msgspec.json.encode(answer), tx.versions(topics), tx.now)

        rendered = await self._cached(render)
        reply: Response[Any] = cached_reply(self.request, rendered, MediaType.JSON)
        return reply

    def redirect(self, target: str, notice: str = "") -> Reply:
        """Redirect, with a sentence to show on arrival."""
        reply = Response(b"", status_code=303, headers={"location": target})
        return set_cookie(self.request, reply, NOTICE, quote(notice[:300]), 30) if notice else reply

    def redirect_back(self, notice: str = "") -> Reply:
        """Redirect to the page that the form was on."""
        return self.redirect(local_path(self.text("_page")) or url("events_page"), notice)

    async def _cached(self, render: Callable[[Tx], Rendered]) -> Rendered:
        key, make = self._keys(self.target), partial(self.db.read_for_viewers, render)
        return await self.site.cache.fetch(key, self.db.clock(), make, may_lag=self.is_stranger, is_page=True)

    @property
    def _keys(self) -> Callable[[str], str]:
        """From an address to its place in the cache, for this reader."""
        return partial(key_of, language().code, self.request.headers.get("host"))

    @property
    def _notice(self) -> str:
        return "" if "x-live" in self.request.headers else read_cookie(self.request, NOTICE)

    def _knowing(self, secret: str, reply: Reply) -> Reply:
        """A new visitor is given the cookie that their forms' token comes from."""
        return reply if csrf_secret(self.request) else set_cookie(self.request, reply, VISITOR, secret)


CurrentVisit = NamedDependency[Visit]
"""How a handler asks for its visit."""


Handler = Callable[..., Awaitable[Any]]


def rendered(build: Callable[..., Page]) -> Handler:
    """A page for this visitor alone, from a function that takes a transaction and the route's parameters."""
    return _handler(build, lambda visit, given: visit.render(build, **given))


def reading(query: Callable[..., object]) -> Handler:
    """An API handler from a function that takes a transaction, then the route's parameters."""
    return _handler(query, lambda visit, given: visit.db.read(query, **given))


def writing(command: Callable[..., object]) -> Handler:
    """Like `reading`. What it changes is committed whole before it is answered."""
    return _handler(command, lambda visit, given: visit.db.write(command, **given))


def cached(build: Callable[..., Page]) -> Handler:
    """The page is the same for everyone, so `build` must not take the `visit`."""
    return _handler(build, lambda visit, given: visit.render_cached(build, **given))


def _handler(work: Callable[..., object], run: Callable[[Visit, dict[str, Any]], Awaitable[Any]]) -> Handler:
    _tx, *wanted = signature(work).parameters.values()

    @wraps(work)
    async def handler(visit: Visit, **given: Any) -> Any:
        return await run(visit, given | {"visit": visit} if "visit" in work.__annotations__ else given)

    # Litestar reads from these which parameters to pass, and what is answered.
    others = (one for one in wanted if one.name != "visit")
    vars(handler)["__signature__"] = Signature([Parameter("visit", Parameter.POSITIONAL_OR_KEYWORD), *others])
    answer = work.__annotations__["return"]
    handler.__annotations__ = {
        **work.__annotations__,
        "visit": CurrentVisit,
        "return": Reply if answer is Page else answer,
    }
    return handler
