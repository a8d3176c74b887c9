"""The OpenAPI schema, rearranged for a page that needs no script to show it."""

import json
import re
from dataclasses import dataclass

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.api.schemas import Json


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    kind: SafeString
    required: bool
    default: str


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str
    paragraphs: list[SafeString]
    parameters: list[Field]
    body: SafeString | None
    answer: SafeString | None


def operations_by_tag(schema: Json) -> dict[str, list[Operation]]:
    grouped: dict[str, list[Operation]] = {}
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            parameters = [
                _field(schema, parameter["name"], parameter["schema"], parameter["required"])
                for parameter in operation["parameters"]
                if parameter["in"] == "query"
            ]
            answer = next(iter(operation["responses"].values()))
            grouped.setdefault(operation["tags"][0], []).append(
                Operation(
                    method,
                    path,
                    [_prose(text) for text in operation.get("description", "").split("\n\n")],
                    parameters,
                    _content(schema, operation.get("requestBody", {})),
                    _content(schema, answer),
                )
            )
    return grouped


def shapes(schema: Json) -> dict[str, list[Field]]:
    return {
        name: [
            _field(schema, key, value, key in shape.get("required", ()))
            for key, value in shape["properties"].items()
        ]
        for name, shape in sorted(schema["components"]["schemas"].items())
        if "properties" in shape
    }


def _field(schema: Json, name: str, value: Json, required: bool) -> Field:
    default = json.dumps(value["default"]) if "default" in value else ""
    return Field(name, _kind(schema, value), required, default)


def _content(schema: Json, part: Json) -> SafeString | None:
    content = part.get("content", {}).get("application/json")
    return _kind(schema, content["schema"]) if content else None


def _kind(schema: Json, value: Json) -> SafeString:
    if "$ref" in value:
        name = value["$ref"].rpartition("/")[2]
        target = schema["components"]["schemas"][name]
        is_shape = "properties" in target
        return format_html('<a href="#{0}">{0}</a>', name) if is_shape else _kind(schema, target)
    if choices := value.get("anyOf") or value.get("allOf"):
        return mark_safe(" | ".join(_kind(schema, choice) for choice in choices))
    if "enum" in value:
        return escape(" | ".join(map(json.dumps, value["enum"])))
    if value.get("type") == "array":
        items = value.get("prefixItems") or [value["items"]]
        return mark_safe(f"[{', '.join(_kind(schema, item) for item in items)}]")
    if "minimum" in value and "maximum" in value:
        return escape(f"{value['type']} {value['minimum']}–{value['maximum']}")
    return escape(value.get("type", "any"))


def _prose(text: str) -> SafeString:
    return mark_safe(re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text)))
