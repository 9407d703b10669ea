"""The routes that make a table, and those that fill its seats."""

import io
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Final
from urllib.parse import urlsplit

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gops.bots import LEVELS
from gops.play import Person, Saves, Seat, StorageError, Visit
from gops_cli.choices import Choices
from gops_cli.web.addresses import is_loopback
from gops_cli.web.calls import Call
from gops_cli.web.live import LiveTable
from gops_cli.web.messages import Body, answer, answer_encoded, quoted, read_body, read_rules
from gops_cli.web.table_setup import TableSetup
from gops_cli.web.views import describe_seats

_PERSON: Final = "person"
_OPTIONS: Final = {"name": str, "rules": dict, "sharing": list, "lots": bool, "remember": bool}


async def make_table(request: Request) -> Response:
    call = Call(request)
    setup = _setup(await read_body(request, {"seats": list}, _OPTIONS), call.account)
    live = await call.room.add(call.caller, setup)
    await call.room.workers.run(partial(_keep_choices, setup, call.saves))
    return made(call, live)


async def make_guided_table(request: Request) -> Response:
    call = Call(request)
    await read_body(request, {})
    visit = Visit.guided()
    setup = TableSetup((Person(account=call.account), *visit.seats[1:]), visit.rules)
    return made(call, await call.room.add(call.caller, setup, "guided", visit))


def made(call: Call, live: LiveTable, status: int = 201) -> Response:
    return answer({"id": live.table.id, "invite": call.invitation_to(live)}, status)


async def take_seat(request: Request) -> Response:
    call = Call(request)
    person = Person((await read_body(request, {"name": str}))["name"], call.account)
    live = call.any_table()
    if None in live.table.setup.seats:
        await call.room.welcome(call.account)
    view = await live.change(call.account, partial(live.table.join, person))
    await call.room.workers.run(partial(_keep_name, person, call.saves))
    return answer_encoded(view)


async def close_table(request: Request) -> Response:
    call = Call(request)
    await read_body(request, {})
    live = call.own_table()
    if live.table.setup.host != call.account:
        raise HTTPException(403, "only whoever made a table may close it")
    await call.room.remove(live, only_undealt=True)
    return answer({})


async def invitation(request: Request) -> Response:
    call = Call(request)
    live = call.any_table()
    link, setup = call.invitation_to(live), live.table.setup
    found = {
        "invite": link,
        "local": is_loopback(urlsplit(link).hostname or ""),
        "seated": call.account in setup.accounts,
        "free": setup.seats.count(None),
    }
    return answer(found | (describe_seats(setup) if None in setup.seats else {}))


async def qr_code(request: Request) -> Response:
    call, picture = Call(request), io.BytesIO()
    code = segno.make_qr(call.invitation_to(call.own_table()), mask=0)  # Choosing a mask is slow.
    code.save(picture, "svg", omitsize=True, dark="#10231b", light="#fbf6e9")
    return Response(picture.getvalue(), 200, {"cache-control": "no-store"}, "image/svg+xml")


def _setup(body: Body, account: str) -> TableSetup:
    """The caller takes the first seat for a person. Those `sharing` the device take the rest."""
    kinds, sharing = body["seats"], body.get("sharing", [])
    if len(kinds) not in (2, 3):
        raise HTTPException(400, f"a table has two or three seats, not {len(kinds)}")
    for kind in kinds:
        if kind not in (_PERSON, *LEVELS):
            choices = ", ".join((_PERSON, *LEVELS))
            raise HTTPException(400, f"a seat is one of {choices}, not {quoted(kind)}")
    people = kinds.count(_PERSON)
    if not people:
        raise HTTPException(400, "a table needs a seat for a person")
    if people > 1 and "name" not in body:
        raise HTTPException(400, "among people, give your name")
    if len(sharing) not in (0, people - 1):
        raise HTTPException(400, "sharing must name each of the other people at the table")
    rules = read_rules(body.get("rules", {}), len(kinds))
    if rules.players != len(kinds):
        raise HTTPException(400, f"the rules are for {rules.players}, with {len(kinds)} seats")
    here = (Person(name, account) for name in (body.get("name", Person().name), *sharing))
    seats = tuple(next(here, None) if kind == _PERSON else kind for kind in kinds)
    return TableSetup(
        seats, rules, body.get("lots", False) or bool(sharing), body.get("remember", False)
    )


def _keep_choices(setup: TableSetup, saves: Saves) -> None:
    """For the next opening screen, here and in `gops play`. The table stands without them."""
    with suppress(StorageError):
        last = Choices.last(saves)
        seats: tuple[Seat, ...] = tuple(sitter for sitter in setup.seats if sitter)
        shared = setup.on_one_device and len(setup.people) > 1
        choices = Choices(seats, setup.rules, last.lots if shared else setup.lots, setup.remember)
        if not setup.on_one_device:
            choices = replace(choices, seats=last.seats)
            _keep_name(next(iter(setup.people.values())), saves)
        if choices != last:
            choices.keep(saves)


def _keep_name(person: Person, saves: Saves) -> None:
    with suppress(StorageError):
        saves.change_setting("name", person.name)


ROUTES: Final = [
    Route("/api/tables", make_table, methods=["POST"]),
    Route("/api/guided", make_guided_table, methods=["POST"]),
    Route("/api/tables/{table}/seats", take_seat, methods=["POST"]),
    Route("/api/tables/{table}/close", close_table, methods=["POST"]),
    Route("/api/tables/{table}/invitation", invitation),
    Route("/api/tables/{table}/invitation.svg", qr_code),
]
