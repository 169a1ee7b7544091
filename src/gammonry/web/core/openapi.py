"""Adds to /openapi.json what FastAPI does not see: the sockets, and the JSON that pages carry."""

from collections.abc import Iterator, Mapping
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from gammonry.web.core.models import Body, Model

_MODES: dict[type[BaseModel], JsonSchemaMode] = {Model: "serialization", Body: "validation"}


def complete_openapi(app: FastAPI, sockets: Mapping[str, tuple[Any, Any]]) -> None:
    """`sockets` gives each socket's path, with the client's messages and the server's."""
    of_routes = app.openapi

    def openapi() -> dict[str, Any]:
        description = of_routes()
        if "x-websockets" not in description:
            _add(description, sockets)
        return description

    app.openapi = openapi  # type: ignore[method-assign]


def _add(description: dict[str, Any], sockets: Mapping[str, tuple[Any, Any]]) -> None:
    wanted: list[tuple[Any, JsonSchemaMode, TypeAdapter[Any]]] = [
        (model, mode, TypeAdapter(model))
        for base, mode in _MODES.items()
        for model in _models_from(base)
    ]
    for path, (client, server) in sockets.items():
        wanted.append((path, "validation", TypeAdapter(client)))
        wanted.append((path, "serialization", TypeAdapter(server)))
    schemas, shared = TypeAdapter.json_schemas(wanted, ref_template="#/components/schemas/{model}")
    components = description["components"]
    components["schemas"] = dict(sorted((shared["$defs"] | components["schemas"]).items()))
    description["x-websockets"] = {
        path: {"client": schemas[path, "validation"], "server": schemas[path, "serialization"]}
        for path in sockets
    }


def _models_from(base: type[BaseModel]) -> Iterator[type[BaseModel]]:
    for model in base.__subclasses__():
        if not model.__pydantic_generic_metadata__["parameters"]:
            yield model
        yield from _models_from(model)
