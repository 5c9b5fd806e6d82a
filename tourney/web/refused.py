"""When a form is refused, the answer is the page it was on, holding what was typed and the reason."""

from contextlib import suppress
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.types import Message, Receive, Scope, Send

from engine.refusals import Refusal
from tourney.web.again import render_again
from tourney.web.forms import Refused
from tourney.web.responses import Reply
from tourney.web.visit import Visit, local_path


class FormAgain(Response[bytes]):
    """`otherwise` is sent if the form does not say which page it was on."""

    def __init__(self, refusal: Refusal, otherwise: Reply) -> None:
        super().__init__(b"", status_code=otherwise.status_code)
        self._refusal, self._otherwise = refusal, otherwise

    def to_asgi_response(self, app: Any, request: Request[Any, Any, Any], **options: Any) -> Any:
        async def send_page(scope: Scope, receive: Receive, send: Send) -> None:
            visit = Visit(request)
            with suppress(HTTPException):
                visit = await Visit.of(request)
            if (page := local_path(visit.text("_page"))) is None:
                await self._otherwise.to_asgi_response(app, request, **options)(scope, receive, send)
            else:
                refused = Refused(visit.target, visit.typed, self._refusal)
                await _show_again(scope, send, page, refused, self.status_code or 400)

        return send_page


async def _show_again(scope: Scope, send: Send, page: str, refused: Refused, status: int) -> None:
    async def with_status(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 200:
            message["status"] = status
        await send(message)

    await render_again(scope, page, with_status, refused=refused)
