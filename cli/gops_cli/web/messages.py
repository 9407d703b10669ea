"""Reading what a browser sends, and answering in JSON."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Final

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

import gops
from gops_cli.web import limits

Body = dict[str, Any]

_KINDS: Final[Mapping[type, str]] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}
_RULE_NAMES: Final = tuple(field.name for field in fields(gops.Rules))
_QUOTED_LENGTH: Final = 40

encoded = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode


def answer(document: object, status: int = 200) -> Response:
    return answer_encoded(encoded(document), status)


def answer_encoded(text: str, status: int = 200) -> Response:
    return Response(text, status, {"cache-control": "no-store"}, "application/json")


def refusal(error: HTTPException) -> Response:
    response = answer({"error": error.detail}, error.status_code)
    response.headers.update(error.headers or {})
    return response


def quoted(value: object) -> str:
    text = (
        encoded(value) if isinstance(value, str | int | None) else _KINDS.get(type(value), "that")
    )
    return text if len(text) <= _QUOTED_LENGTH else f"{text[:_QUOTED_LENGTH]}..."


async def read_body(
    request: Request, required: Mapping[str, type], optional: Mapping[str, type] | None = None
) -> Body:
    """A JSON object with these keys, of these types. An optional key that is null is left out."""
    try:
        body = json.loads(await _read_bytes(request) or b"{}")
    except (ValueError, RecursionError):
        raise HTTPException(400, "the body is not valid JSON") from None
    if not isinstance(body, dict):
        raise HTTPException(400, "the body must be a JSON object")
    body = {key: value for key, value in body.items() if value is not None}
    kinds = {**required, **(optional or {})}
    for key, value in body.items():
        if key not in kinds:
            raise HTTPException(400, f"the body has an unknown key, {quoted(key)}")
        if type(value) is not kinds[key]:
            raise HTTPException(400, f"{key} must be {_KINDS[kinds[key]]}, not {quoted(value)}")
    if missing := [key for key in required if key not in body]:
        raise HTTPException(400, f"the body lacks {', '.join(missing)}")
    return body


def read_rules(given: Mapping[str, Any], players: int = 2) -> gops.Rules:
    """Those that are left out are the standard ones."""
    if unknown := [name for name in given if name not in _RULE_NAMES]:
        raise HTTPException(
            400, f"the rules are {', '.join(_RULE_NAMES)}, not {quoted(unknown[0])}"
        )
    return gops.Rules(**{"players": players, **given})


async def _read_bytes(request: Request) -> bytes:
    data = b""
    _check_size(int(request.headers.get("content-length", 0)))
    try:
        async with asyncio.timeout(limits.MAX_MESSAGE_SECONDS):
            while (message := await request.receive())["type"] == "http.request":
                data += bytes(message.get("body", b""))
                _check_size(len(data))
                if not message.get("more_body"):
                    return data
    except TimeoutError:
        pass
    raise HTTPException(408, "the body did not arrive in time")


def _check_size(size: int) -> None:
    if size > limits.MAX_MESSAGE_BYTES:
        raise HTTPException(413, f"a body may have at most {limits.MAX_MESSAGE_BYTES} bytes")
