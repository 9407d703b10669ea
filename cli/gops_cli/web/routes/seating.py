"""The routes that make a table, and those that fill its seats."""

import io
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final
from urllib.parse import urlsplit

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gops.bots import LEVELS
from gops.play import Person, Saves, StorageError, Visit
from gops.play.tables import TableSetup
from gops_cli.choices import Choices
from gops_cli.web.addresses import is_loopback
from gops_cli.web.messages import Body, answer, answer_view, bad_request, read_body, read_rules
from gops_cli.web.routes.calls import Call
from gops_cli.web.views import describe_seats

_PERSON: Final = "person"


class NewTable(Body):
    """The caller takes the first seat for a person. Those `sharing` the device take the rest."""

    seats: list[str]
    name: str | None = None
    sharing: tuple[str, ...] = ()
    rules: dict[str, Any] | None = None
    lots: bool = False
    remember: bool = False


class Name(Body):
    name: str


async def make_table(request: Request) -> Response:
    call = Call(request)
    body = await read_body(request, NewTable)
    setup = _setup(body, call.caller.account, [*LEVELS, *call.tables.bots])
    table = await call.venue.add(call.caller, setup)
    await call.workers.disk.run(_keep_choices, setup, call.saves)
    return call.send_to(table)


async def make_guided_table(request: Request) -> Response:
    call, visit = Call(request), Visit.guided()
    await read_body(request, Body)
    account = call.caller.account
    setup = TableSetup.seating(account, [Person(account=account), *visit.seats[1:]], visit.rules)
    return call.send_to(await call.venue.add(call.caller, setup, "guided", lambda: visit))


async def take_seat(request: Request) -> Response:
    call = Call(request)
    name, table = (await read_body(request, Name)).name, call.table()
    account = call.account_at(table) or call.caller.account
    person = Person(name, account)
    view = await call.venue.live(table).change(account, partial(table.join, person))
    await call.workers.disk.run(_keep_name, person, call.saves)
    return answer_view(view)


async def close_table(request: Request) -> Response:
    await read_body(request, Body)
    live, account = Call(request).seat()
    await live.clear(partial(live.table.close, account))
    return answer({})


async def invitation(request: Request) -> Response:
    call = Call(request)
    table = call.table()
    link, setup = call.invitation_to(table), table.setup
    found = {
        "invite": link,
        "local": is_loopback(urlsplit(link).hostname or ""),
        "seated": call.account_at(table) is not None,
        "free": setup.seats.count(None),
    }
    return answer(found | (describe_seats(setup) if None in setup.seats else {}))


async def qr_code(request: Request) -> Response:
    call, picture = Call(request), io.BytesIO()
    live, _ = call.seat()
    code = segno.make_qr(call.invitation_to(live.table), mask=0)  # Choosing a mask is slow.
    code.save(picture, "svg", omitsize=True, dark="#10231b", light="#fbf6e9")
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _setup(body: NewTable, account: str, bots: Sequence[str]) -> TableSetup:
    if len(body.seats) not in (2, 3):
        raise bad_request(f"a table has two or three seats, not {len(body.seats)}")
    if unknown := [kind for kind in body.seats if kind not in (_PERSON, *bots)]:
        raise bad_request(f"a seat is one of {', '.join((_PERSON, *bots))}, not {unknown[0]!r}")
    people = body.seats.count(_PERSON)
    if not people:
        raise bad_request("a table needs a seat for a person")
    if people > 1 and body.name is None:
        raise bad_request("among people, give your name")
    if len(body.sharing) not in (0, people - 1):
        raise bad_request("sharing must name each of the other people at the table")
    rules = read_rules(body.rules or {}, len(body.seats))
    if rules.players != len(body.seats):
        raise bad_request(f"the rules are for {rules.players}, with {len(body.seats)} seats")
    names = (Person().name if body.name is None else body.name, *body.sharing)
    here = (Person(name, account) for name in names)
    seats = tuple(next(here, None) if kind == _PERSON else kind for kind in body.seats)
    return TableSetup(account, seats, rules, body.lots, body.remember)


def _keep_choices(setup: TableSetup, saves: Saves) -> None:
    """For the next opening screen, here and in `gops play`. The table stands without them."""
    with suppress(StorageError):
        last = Choices.last(saves)
        seats = tuple(filter(None, setup.seats)) if setup.on_one_device else last.seats
        if (choices := Choices(seats, setup.rules, setup.lots, setup.remember)) != last:
            choices.keep(saves)
    if not setup.on_one_device:
        _keep_name(next(iter(setup.people.values())), saves)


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
