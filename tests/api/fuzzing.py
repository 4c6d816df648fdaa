"""The API's operations as its schema gives them, and ways to spoil their requests."""

import json
from typing import NamedTuple

from calibrant.api.app import create_app

SCHEMA = create_app(None).openapi()
_HOLE = "<hole>"


def resolved(schema):
    """Past references and the choice of null."""
    if "$ref" in schema:
        return SCHEMA["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return resolved(schema["anyOf"][0]) if "anyOf" in schema else schema


class Operation(NamedTuple):
    method: str
    path: str
    definition: dict

    def __str__(self):
        return self.definition["operationId"]

    def parameters(self, where):
        return [p["name"] for p in self.definition.get("parameters", []) if p["in"] == where]

    def body(self, media_type="application/json"):
        content = self.definition.get("requestBody", {}).get("content", {})
        return resolved(content[media_type]["schema"]) if media_type in content else None


OPERATIONS = [
    Operation(method.upper(), path, definition)
    for path, methods in SCHEMA["paths"].items()
    for method, definition in methods.items()
]


def with_holes(schema, value):
    """Copies of `value`, each with a hole in another of the places that the schema allows."""
    yield _HOLE
    schema = resolved(schema)
    if "items" in schema:
        first, *rest = value or [None]
        yield from ([each, *rest] for each in with_holes(schema["items"], first))
    elif schema.get("type") == "object":
        value = value or {}
        yield {**value, _HOLE: 1}
        for name, field in schema.get("properties", {}).items():
            yield from ({**value, name: each} for each in with_holes(field, value.get(name)))


def spoiled(schema, token):
    """The schema's examples as JSON, with the raw `token` put in each place in turn."""
    texts = (json.dumps(body) for each in schema["examples"] for body in with_holes(schema, each))
    return [text.encode().replace(f'"{_HOLE}"'.encode(), token) for text in dict.fromkeys(texts)]


def with_real_ids(value, rng, field=None):
    """Random ids would nearly all stop at "not found"."""
    real = {
        "item_id": [f"op{n}" for n in range(30)],
        "item": ["new0", "new1"],
        "items": ["new0", "new1", "new2"],
        "examinees": ["e1", "e2"],
        "person_id": ["p1"],
    }
    if isinstance(value, dict):
        return {name: with_real_ids(each, rng, name) for name, each in value.items()}
    if isinstance(value, list):
        return [with_real_ids(each, rng, field) for each in value]
    return rng.choice(real[field]) if isinstance(value, str) and field in real else value
