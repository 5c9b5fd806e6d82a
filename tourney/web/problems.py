"""Answering a request that failed: problem details for programs, and a page for people."""

import logging
from http import HTTPStatus
from pathlib import Path
from typing import Any

import msgspec
from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException, ValidationException

from engine.refusals import Impossible, NotNow, Refusal
from engine.words import _
from tourney.storage.transaction import not_found
from tourney.text.refusals import NotAllowed, NotFound, NotSignedIn, TooOften, Unavailable
from tourney.text.validation import validation_error
from tourney.web.forms import Form
from tourney.web.page import Frame, Page
from tourney.web.refused import FormAgain
from tourney.web.responses import Reply
from tourney.web.urls import is_api, url
from tourney.web.visit import Visit

log = logging.getLogger(__name__)

STATUSES: dict[type[Refusal], int] = {
    Impossible: 400,
    NotSignedIn: 401,
    NotAllowed: 403,
    NotFound: 404,
    NotNow: 409,
    TooOften: 429,
    Unavailable: 503,
}


def _installed_at() -> float | None:
    file = Path(__file__)
    return file.stat().st_mtime if file.exists() else None


_INSTALLED_AT = _installed_at()


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(refusal, kind))


def answer(request: Request[Any, Any, Any], error: Exception) -> Reply:
    status, refusal = _understand(request, error)
    message = refusal.message
    if status >= 500 and _installed_at() != _INSTALLED_AT:
        message += " " + _("Tourney was installed again while it was running. Restart Tourney.")
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if wait := refusal.details.get("retry_after"):
        headers["retry-after"] = str(wait)
        if request.method == "GET":
            headers["refresh"] = str(wait)  # A browser then tries again by itself.
    if is_api(request.scope["path"]) or request.scope["path"] == url("ready"):
        problem = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
        problem |= {"detail": message, **refusal.details}
        if refusal.field:
            problem["field"] = refusal.field
        if status == 401:
            headers["www-authenticate"] = "Bearer"
        body = msgspec.json.encode(problem)
        return Response(body, status_code=status, media_type="application/problem+json", headers=headers)
    if status == 401:
        visit = Visit(request)
        return visit.redirect(url("sign_in_page", next=visit.target if request.method == "GET" else None))
    page = Page("web/problem.html", Frame(), status=status, message=message)
    reply = Response(page.render({}, Form()), status_code=status, media_type=MediaType.HTML, headers=headers)
    is_refused_form = request.method == "POST" and isinstance(error, Refusal) and status != 404
    return FormAgain(refusal, reply) if is_refused_form else reply


def _understand(request: Request[Any, Any, Any], error: Exception) -> tuple[int, Refusal]:
    if isinstance(error, Refusal):
        return status_of(error), error
    if isinstance(error, RecursionError):
        return 400, Impossible(_("The request is nested too deeply."))
    if isinstance(error, ValidationException) and isinstance(error.extra, list) and error.extra:
        if error.extra[0]["message"] == "'data'":  # All that Litestar says of an empty body.
            return 400, Impossible(_("The request has no body. Send a JSON object, even if it is only {}."))
        field = error.extra[0].get("key", "")
        return 400, validation_error(error.extra[0]["message"], "" if field == "data" else field)
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, Refusal(_http_sentence(request, error))
    # The route's pattern rather than its path, which may hold a private link.
    log.error("%s %s failed", request.method, request.scope.get("path_template"), exc_info=error)
    return 500, Refusal(
        _("Something went wrong on the server, and nothing was changed. The details are in its log.")
    )


def _http_sentence(request: Request[Any, Any, Any], error: HTTPException) -> str:
    if error.status_code == 404:
        return not_found().message
    if error.status_code == 405:
        return _("This address cannot be used that way. Go back, and try again from the page.")
    if error.status_code == 413:
        most = request.route_handler.resolve_request_max_body_size() or 0
        return _("The request is too large. The limit here is %(size)s kB.", size=most // 1000)
    return _("The request could not be read: %(why)s", why=error.detail[:300])
