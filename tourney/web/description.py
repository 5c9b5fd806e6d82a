"""The API's OpenAPI description, mended where Litestar's is untrue or names our private modules."""

import re
from functools import cache
from typing import Any

import msgspec
from litestar import Litestar, Request
from litestar.openapi.plugins import JsonRenderPlugin

from tourney.web.urls import API_V1

_PROBLEM = {
    "type": "object",
    "required": ["type", "title", "status", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "detail": {"type": "string", "description": "A sentence for a person."},
        "field": {"type": "string", "description": "The input at fault, where there is one."},
    },
}
_REFUSED = {
    "description": "RFC 9457 problem details.",
    "content": {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}},
}


@cache
def described(app: Litestar) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(app.openapi_schema.to_schema()))
    shapes = document["components"]["schemas"]
    lists = {name: shapes.pop(name) for name in [*shapes] if name.startswith("Items_")}
    shapes["Problem"] = _PROBLEM
    for path, operations in document["paths"].items():
        words = re.findall(r"[a-z0-9]+", path.removeprefix(API_V1))
        for method, operation in operations.items():
            operation["operationId"] = "_".join([method, *words])
            del operation["summary"]  # It is the name of our function.
            operation["tags"] = [path.split("/")[3]]
            if body := operation.get("requestBody"):
                kinds = [one for part in body["content"].values() for one in part["schema"].get("oneOf", ())]
                body["required"] = {"type": "null"} not in kinds
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = _REFUSED
    return {key: _mended(part, lists) for key, part in document.items()}


def _mended(part: Any, lists: dict[str, Any]) -> Any:
    if isinstance(part, list):
        return [_mended(item, lists) for item in part]
    if not isinstance(part, dict):
        return part
    if listed := lists.get(part.get("$ref", "").rpartition("/")[2]):
        part = {key: value for key, value in listed.items() if key != "title"}
    # The dots of `tuple[int, ...]` come as an empty alternative, so that every value would match two.
    if {} in part.get("oneOf", ()):
        members = [member for member in part["oneOf"] if member]
        part = members[0] if len(members) == 1 else {"oneOf": members}
    return {key: _mended(value, lists) for key, value in part.items()}


class Description(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return super().render(request, described(request.app))
