"""Checks what a server sends against its own /openapi.json."""

import json
import re

import jsonschema_rs

_sockets = {}


def validator(description, schema):
    return jsonschema_rs.Draft202012Validator(schema | {"components": description["components"]})


def message_reader(server, path):
    """Return a function that parses a message from this socket, and raises if it is undescribed."""
    if not _sockets:  # Every server describes the same sockets.
        description = server.request("GET", "/openapi.json").json()
        for template, directions in description["x-websockets"].items():
            pattern = re.sub("{.*?}", "[^/]+", template)
            _sockets[pattern] = validator(description, directions["server"])
    [described] = (each for pattern, each in _sockets.items() if re.fullmatch(pattern, path))

    def read(text):
        described.validate(message := json.loads(text))
        return message

    return read
