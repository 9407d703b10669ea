"""Reading what a browser sends, and answering in JSON."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Final, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

import gops
from gops_cli.web import limits

_RULE_NAMES: Final = tuple(field.name for field in fields(gops.Rules))
_LONGEST_CAUSE: Final = 160  # It may quote what was sent.


class Body(msgspec.Struct, forbid_unknown_fields=True):
    """The base of every request's body. By itself, it is an empty one."""


SomeBody = TypeVar("SomeBody", bound=Body)


def answer(
    document: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(
        json.dumps(document, separators=(",", ":")), status, headers, "application/json"
    )


def answer_view(view: str) -> Response:
    return Response(view, media_type="application/json")


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    return answer({"error": cause}, status, headers)


def bad_request(cause: str) -> HTTPException:
    too_long = len(cause) > _LONGEST_CAUSE
    return HTTPException(400, f"{cause[:_LONGEST_CAUSE]}..." if too_long else cause)


async def read_body(request: Request, kind: type[SomeBody]) -> SomeBody:
    """A key that is null counts as left out."""
    try:
        body = json.loads(await _read_bytes(request) or b"{}")
    except (ValueError, RecursionError):
        raise bad_request("the body is not valid JSON") from None
    if not isinstance(body, dict):
        raise bad_request("the body must be a JSON object")
    try:
        return msgspec.convert({key: body[key] for key in body if body[key] is not None}, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise bad_request(f"the body is wrong: {error}") from None


def read_rules(given: Mapping[str, Any], players: int = 2) -> gops.Rules:
    """Those that are left out are the standard ones."""
    if unknown := [name for name in given if name not in _RULE_NAMES]:
        raise bad_request(f"the rules are {', '.join(_RULE_NAMES)}, not {unknown[0]!r}")
    return gops.Rules(**{"players": players, **given})


async def _read_bytes(request: Request) -> bytes:
    data = b""
    _check_size(int(request.headers.get("content-length", 0)))
    try:
        async with asyncio.timeout(limits.MAX_MESSAGE_SECONDS):
            async for chunk in request.stream():
                data += chunk
                _check_size(len(data))
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "the body did not arrive in time") from None
    return data


def _check_size(size: int) -> None:
    if size > limits.MAX_MESSAGE_BYTES:
        raise HTTPException(413, f"a body may have at most {limits.MAX_MESSAGE_BYTES} bytes")
