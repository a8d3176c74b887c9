"""What the OpenAPI schema cannot learn from a view's signature: errors, ranges and access."""

import copy
from typing import Any

from ninja import NinjaAPI

from games.api.schemas import Json
from games.queries.paging import MAX_PAGE
from games.rules.board import MAX_SIDE
from games.rules.match import DAY_SECONDS, MAX_ROUNDS_TO_WIN, MIN_SIDE

# The services check these, so that the pages and the API refuse in the same words.
RANGES = {
    "rows": (MIN_SIDE, MAX_SIDE),
    "cols": (MIN_SIDE, MAX_SIDE),
    "rounds_to_win": (1, MAX_ROUNDS_TO_WIN),
    "turn_seconds": (1, DAY_SECONDS),
    "line": (0, 2 * MAX_SIDE * (MAX_SIDE + 1) - 1),
    "ply": (0, 2 * MAX_SIDE * (MAX_SIDE + 1)),
    "page": (1, MAX_PAGE),
}
ERROR = {
    "title": "Error",
    "type": "object",
    "properties": {"error": {"type": "string"}, "detail": {"type": "string"}},
    "required": ["error", "detail"],
}
ERRORS = {
    401: "The token, or the name and password, is missing or wrong.",
    403: "The caller may not do this.",
    404: "What the request names does not exist.",
    409: "It is not possible as things stand. Nothing was changed.",
    422: "The request is malformed, or a value is out of range.",
    429: "Too many requests. Retry-After says for how many seconds.",
    503: "The database is away, or the disk is full. Nothing was changed.",
}
# By how a path ends, the answers that are not JSON.
MEDIA = {"/record": "text/plain", "/export": "application/zip", "/events": "application/x-ndjson"}


class DescribedAPI(NinjaAPI):
    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> Any:
        schema = copy.deepcopy(dict(super().get_openapi_schema(*args, **kwargs)))
        components = schema["components"]
        components["schemas"]["Error"] = ERROR
        components["securitySchemes"].pop("OptionalBearer", None)
        for path, methods in schema["paths"].items():
            for method, operation in methods.items():
                _describe(path, method, operation, components["schemas"])
        return schema


def _describe(path: str, method: str, operation: Json, shapes: Json) -> None:
    if operation.get("security") == [{"OptionalBearer": []}]:
        operation["security"] = [{}, {"Bearer": []}]
    operation.setdefault("security", [])
    for parameter in operation["parameters"]:
        _add_range(parameter["name"], parameter["schema"])
    if body := operation.get("requestBody"):
        shape = body["content"]["application/json"]["schema"]
        shape = shapes.get(shape.get("$ref", "").rpartition("/")[2], shape)
        for name, field in shape.get("properties", {}).items():
            _add_range(name, field)
    answers = operation["responses"]
    if media := MEDIA.get(path[path.rindex("/") :]):
        answers[200]["content"] = {media: {"schema": {"type": "string"}}}
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for status in _statuses(path, method, operation):
        answers[status] = {"description": ERRORS[status], "content": error}


def _statuses(path: str, method: str, operation: Json) -> list[int]:
    has_token, has_body = bool(operation["security"]), "requestBody" in operation
    is_change = has_token and method == "post"
    possible = {
        401: has_token or has_body,
        403: is_change,
        404: "{" in path or (is_change and has_body),
        409: is_change,
        422: has_body or any(it["in"] == "query" for it in operation["parameters"]),
    }
    return [status for status in ERRORS if possible.get(status, True)]


def _add_range(name: str, field: Json) -> None:
    for choice in field.get("anyOf", [field]):
        if name in RANGES and choice.get("type") == "integer":
            choice["minimum"], choice["maximum"] = RANGES[name]
