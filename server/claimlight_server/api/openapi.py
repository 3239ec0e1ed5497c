"""The OpenAPI document, generated from the routes and their records."""

import inspect
import re
from importlib.metadata import version
from typing import Any

from flask import Flask
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from claimlight_server.api.operations import Operation
from claimlight_server.problems import MEDIA_TYPE, Problem

_MODES: dict[str, JsonSchemaMode] = {"body": "validation", "return": "serialization"}


def document(app: Flask) -> dict[str, Any]:
    routes = [
        (rule, view)
        for rule in app.url_map.iter_rules()
        if isinstance(view := app.view_functions[rule.endpoint], Operation)
    ]
    records = [
        (view.hints[name], mode)
        for _, view in routes
        for name, mode in _MODES.items()
        if name in view.hints
    ]
    references, schemas = models_json_schema(
        [*records, (Problem, "serialization")], ref_template="#/components/schemas/{model}"
    )

    def content(record: Any, role: str, media_type: str = "application/json") -> dict[str, Any]:
        return {"content": {media_type: {"schema": references[record, _MODES[role]]}}}

    paths: dict[str, dict[str, Any]] = {}
    for rule, view in routes:
        entry = {
            "operationId": view.__name__,
            "description": inspect.getdoc(view.view) or "",
            "parameters": _parameters(view, sorted(rule.arguments)),
            "responses": {
                str(view.status): {"description": "Done."}
                | content(view.hints["return"], "return"),
                "default": {"description": "An error."} | content(Problem, "return", MEDIA_TYPE),
            },
        }
        if "body" in view.hints:
            entry["requestBody"] = {"required": True} | content(view.hints["body"], "body")
        [method] = set(rule.methods or ()) - {"HEAD", "OPTIONS"}
        paths.setdefault(re.sub(r"<(\w+)>", r"{\1}", rule.rule), {})[method.lower()] = entry
    return {
        "openapi": "3.1.0",
        "info": {"title": "Claimlight", "version": version("claimlight")},
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(view: Operation, in_path: list[str]) -> list[dict[str, Any]]:
    query = view.hints["query"].model_json_schema()["properties"] if "query" in view.hints else {}
    return [
        *(
            {"name": n, "in": "path", "required": True, "schema": {"type": "string"}}
            for n in in_path
        ),
        *({"name": name, "in": "query", "schema": schema} for name, schema in query.items()),
    ]
