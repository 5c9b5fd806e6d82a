"""Putting the features together into one ASGI app."""

import gc
from functools import cache
from typing import Any

from litestar import Litestar, Request, Router
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from tourney import features
from tourney.access.actors import Actor
from tourney.db import Database
from tourney.web.description import Description
from tourney.web.guards import actor_of, anyone
from tourney.web.middleware import in_the_readers_language, with_headers
from tourney.web.problems import answer
from tourney.web.site import site_of
from tourney.web.visit import Visit

MOST_BODY_BYTES = 1_000_000
"""Routes that take a file state a limit of their own."""

features.load_tables()
features.modules("hooks")


@cache
def application() -> Litestar:
    """It holds no state: the server puts its `Site` in each request's scope."""
    app = Litestar(
        [
            Router("/api/v1", route_handlers=features.handlers("api")),
            Router("/", route_handlers=features.handlers("pages"), include_in_schema=False),
        ],
        dependencies={
            "db": Provide(_db, sync_to_thread=False),
            "actor": Provide(_actor, sync_to_thread=False),
            "visit": Provide(_visit, sync_to_thread=False),
        },
        exception_handlers={Exception: answer},
        request_max_body_size=MOST_BODY_BYTES,
        multipart_form_part_limit=5000,
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Tourney",
            version="1",
            use_handler_docstrings=True,
            components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
            security=[{"token": []}],
            # Litestar's own documentation pages load from other hosts.
            render_plugins=[Description()],
            openapi_router=Router("/api", route_handlers=[], guards=[anyone], include_in_schema=False),
        ),
    )
    app.asgi_handler = with_headers(in_the_readers_language(app.asgi_handler))
    # What has been built so far lives for good, and walking it would stall a stroke at each full collection.
    gc.freeze()
    return app


def _db(request: Request[Any, Any, Any]) -> Database:
    return site_of(request).db


def _actor(request: Request[Any, Any, Any]) -> Actor:
    return actor_of(request)


def _visit(request: Request[Any, Any, Any]) -> Visit:
    return Visit(request)
