"""The whole service: every route, and every job that runs beside them."""

import gc
from collections.abc import Sequence
from functools import cache
from types import ModuleType

from litestar import Litestar, Router
from litestar.di import Provide
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from tourney.access import api as access_api
from tourney.access.devices import ConnectionCheck
from tourney.access.guards import anyone
from tourney.access.pages import accounts as access_accounts_pages
from tourney.access.pages import connect as access_connect_pages
from tourney.access.pages import sign_in as access_sign_in_pages
from tourney.access.pages import staff as access_staff_pages
from tourney.backups import api as backups_api
from tourney.backups import pages as backups_pages
from tourney.backups.background import back_up
from tourney.competition.brackets import pages as brackets_pages
from tourney.competition.corrections import api as corrections_api
from tourney.competition.corrections import pages as corrections_pages
from tourney.competition.draws import api as draws_api
from tourney.competition.draws import pages as draws_pages
from tourney.competition.log import api as log_api
from tourney.competition.log import pages as log_pages
from tourney.competition.matches import pages as matches_pages
from tourney.competition.standings import api as standings_api
from tourney.competition.standings import pages as standings_pages
from tourney.competition.ties import api as ties_api
from tourney.competition.ties import pages as ties_pages
from tourney.copying import api as copying_api
from tourney.copying import pages as copying_pages
from tourney.entries import api as entries_api
from tourney.entries.listing import ListQuery
from tourney.entries.pages import desk as entries_desk_pages
from tourney.entries.pages import entry as entries_entry_pages
from tourney.entries.pages import players as entries_players_pages
from tourney.entries.pages import public as entries_public_pages
from tourney.events import api as events_api
from tourney.events.copies import refuse_changes_to_copies
from tourney.events.pages import competitions as events_competitions_pages
from tourney.events.pages import public as events_public_pages
from tourney.events.pages import setup as events_setup_pages
from tourney.fees import api as fees_api
from tourney.fees import pages as fees_pages
from tourney.floor import api as floor_api
from tourney.floor.background import call_automatically
from tourney.floor.pages import bookings as floor_bookings_pages
from tourney.floor.pages import forecast as floor_forecast_pages
from tourney.floor.pages import hall as floor_hall_pages
from tourney.floor.pages import home as floor_home_pages
from tourney.floor.pages import settings as floor_settings_pages
from tourney.imports import api as imports_api
from tourney.imports import pages as imports_pages
from tourney.mirror import api as mirror_api
from tourney.mirror import pages as mirror_pages
from tourney.mirror.background import push_mirrors
from tourney.pad import api as pad_api
from tourney.pad.pages import pad as pad_pages
from tourney.pad.pages import scripts as pad_scripts_pages
from tourney.play import api as play_api
from tourney.play import pages as play_pages
from tourney.play.background import clear_rooms, run_rooms
from tourney.printing import api as printing_api
from tourney.printing import pages as printing_pages
from tourney.printing.background import warm_up_the_printer
from tourney.profiles import api as profiles_api
from tourney.profiles.pages import ladders as profiles_ladders_pages
from tourney.profiles.pages import profile as profiles_profile_pages
from tourney.rehearsal import api as rehearsal_api
from tourney.rehearsal import pages as rehearsal_pages
from tourney.rehearsal.background import rehearse
from tourney.results_site import api as results_site_api
from tourney.rulebook import api as rulebook_api
from tourney.rulebook import pages as rulebook_pages
from tourney.seasons import api as seasons_api
from tourney.seasons import pages as seasons_pages
from tourney.seasons.service import store_points
from tourney.settings import Settings
from tourney.sol import api as sol_api
from tourney.sol import pages as sol_pages
from tourney.team_page import api as team_page_api
from tourney.team_page import pages as team_page_pages
from tourney.web import pages as web_pages
from tourney.web.description import Description
from tourney.web.live.crowd import Line
from tourney.web.problems import answer
from tourney.web.serving.middleware import in_the_readers_language, with_headers
from tourney.web.serving.server import Server
from tourney.web.urls import API_ROOT, API_V1, reverse_with
from tourney.web.visit import Visit

MOST_BODY_BYTES = 1_000_000
"""Routes that take a file state a limit of their own."""

API = (
    access_api,
    backups_api,
    corrections_api,
    draws_api,
    log_api,
    standings_api,
    ties_api,
    copying_api,
    entries_api,
    events_api,
    fees_api,
    floor_api,
    imports_api,
    mirror_api,
    pad_api,
    play_api,
    printing_api,
    profiles_api,
    rehearsal_api,
    results_site_api,
    rulebook_api,
    seasons_api,
    sol_api,
    team_page_api,
)
PAGES = (
    access_accounts_pages,
    access_connect_pages,
    access_sign_in_pages,
    access_staff_pages,
    backups_pages,
    brackets_pages,
    corrections_pages,
    draws_pages,
    log_pages,
    matches_pages,
    standings_pages,
    ties_pages,
    copying_pages,
    entries_desk_pages,
    entries_entry_pages,
    entries_players_pages,
    entries_public_pages,
    events_competitions_pages,
    events_public_pages,
    events_setup_pages,
    fees_pages,
    floor_bookings_pages,
    floor_forecast_pages,
    floor_hall_pages,
    floor_home_pages,
    floor_settings_pages,
    imports_pages,
    mirror_pages,
    pad_pages,
    pad_scripts_pages,
    play_pages,
    printing_pages,
    profiles_ladders_pages,
    profiles_profile_pages,
    rehearsal_pages,
    rulebook_pages,
    seasons_pages,
    sol_pages,
    team_page_pages,
    web_pages,
)
BACKGROUND_JOBS = (
    back_up,
    call_automatically,
    run_rooms,
    clear_rooms,
    push_mirrors,
    rehearse,
    store_points,
    warm_up_the_printer,
)


def make_server(settings: Settings) -> Server:
    server = Server(settings, lambda site: Line(site, ConnectionCheck(site, application())), BACKGROUND_JOBS)
    server.site.db.before_commit.append(refuse_changes_to_copies)
    return server


@cache
def application() -> Litestar:
    """It holds no state: the server puts its `Site` in each request's scope."""
    app = Litestar(
        [
            Router(API_V1, route_handlers=routes_of(API)),
            Router("/", route_handlers=routes_of(PAGES), include_in_schema=False),
        ],
        dependencies={
            "visit": Provide(Visit.of),
            "search": Provide(ListQuery, sync_to_thread=False),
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
            openapi_router=Router(API_ROOT, route_handlers=[], guards=[anyone], include_in_schema=False),
        ),
    )
    app.asgi_handler = with_headers(in_the_readers_language(app.asgi_handler))
    # What has been built so far lives for good, and walking it would stall a stroke at each full collection.
    gc.freeze()
    return app


reverse_with(application)


def routes_of(modules: Sequence[ModuleType]) -> list[HTTPRouteHandler]:
    """Their handlers, and the `ROUTES` that they make in a loop. `url` finds each by its function's name."""
    defined = (one for module in modules for one in (*vars(module).values(), *getattr(module, "ROUTES", ())))
    handlers = [one for one in defined if isinstance(one, HTTPRouteHandler)]
    for handler in handlers:
        handler.name = handler.name or handler.handler_name
    return handlers
