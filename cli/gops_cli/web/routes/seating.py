"""The routes that make a table, and those that fill its seats."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Final
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.responses import Response

from gops.bots import LEVELS
from gops.engine.rules import MAX_PLAYERS
from gops.play import Person, Saves, StorageError, Visit
from gops.play.tables import NoTableError, TableSetup
from gops_cli.choices import Choices
from gops_cli.web.addresses import is_loopback
from gops_cli.web.messages import Body, answer_view, bad_request, read_rules
from gops_cli.web.routes.calls import Call, Routes, SeatedCall
from gops_cli.web.views import describe_seats

_PERSON: Final = "person"

routes = Routes()


class NewTable(Body):
    """The caller takes the first seat for a person. Those `sharing` the device take the rest."""

    seats: list[str]
    name: str | None = None
    sharing: tuple[str, ...] = ()
    rules: dict[str, Any] | None = None
    lots: bool = False
    remember: bool = False
    clock: int | None = None


class Sitting(Body):
    """A name for a free seat, or a token for the seat that it moves."""

    name: str | None = None
    token: str | None = None


class Reseating(Body):
    seat: int
    bot: str | None = None


@routes.post("/api/tables", NewTable)
async def make_table(call: Call, body: NewTable) -> Response:
    check_cookies(call)
    setup = _setup(body, call.caller.account, [*LEVELS, *call.tables.bots])
    table = await call.venue.add(call.caller, setup)
    await to_thread(_keep_choices, setup, call.saves)
    return call.send_to(table)


@routes.post("/api/guided")
async def make_guided_table(call: Call, _: Body) -> Response:
    visit, account = Visit.guided(), call.caller.account
    setup = TableSetup.seating(account, [Person(account=account), *visit.seats[1:]], visit.rules)
    return call.send_to(await call.venue.add(call.caller, setup, "guided", lambda: visit))


@routes.post("/api/tables/{table}/seats", Sitting)
async def take_seat(call: Call, body: Sitting) -> Response:
    table = call.table
    live, account = call.venue.live(table), call.account_at(table)
    account = call.caller.account if account is None else account
    check_cookies(call)
    if (body.name is None) == (body.token is None):
        raise bad_request("give either a name or a token")
    if body.token is not None:
        return answer_view(await live.change(account, partial(table.transfer, body.token, account)))
    person = Person(body.name or "", account)
    view = await live.change(account, partial(table.join, person))
    await to_thread(_keep_name, person, call.saves)
    return answer_view(view)


@routes.post("/api/tables/{table}/reseat", Reseating)
async def reseat(call: Call, body: Reseating) -> Response:
    seated, bots = SeatedCall(call.request), [*LEVELS, *call.tables.bots]
    if body.bot not in (None, *bots):
        raise bad_request(f"a bot is one of {', '.join(bots)}, not {body.bot!r}")
    change = partial(call.table.reseat, seated.account, body.seat, body.bot)
    return answer_view(await seated.live.change(seated.account, change))


@routes.post("/api/tables/{table}/leave")
async def leave(call: Call, _: Body) -> object:
    with suppress(NoTableError):  # The last to get up closes the table, and may ask again.
        if (account := call.account_at(call.table)) is not None:
            await call.venue.live(call.table).leave(account)
    return {}


@routes.get("/api/tables/{table}/invitation")
async def invitation(call: Call) -> object:
    try:
        table = call.table
    except NoTableError:  # A room clears its tables away, and their players go back to it.
        if room := await to_thread(call.venue.rooms.done_with, call.request.path_params["table"]):
            return {"room": room}
        raise
    link, setup = call.invitation_to(table), table.setup
    found = {
        "invite": link,
        "local": is_loopback(urlsplit(link).hostname or ""),
        "seated": call.account_at(table) is not None,
        "had_seat": not table.unseated.isdisjoint(call.caller.accounts),
        "free": setup.seats.count(None),
    }
    return found | describe_seats(setup) if None in setup.seats else found


def check_cookies(call: Call) -> None:
    """A browser, which always names its origin, was given a cookie with the page.

    A script may get its first with this answer.
    """
    if "origin" in call.request.headers and not call.caller.keeps_cookies:
        raise HTTPException(403, "a seat is kept by a cookie: allow cookies, and try again")


def _setup(body: NewTable, account: str, bots: Sequence[str]) -> TableSetup:
    if not 2 <= len(body.seats) <= MAX_PLAYERS:
        raise bad_request(f"a table has 2 to {MAX_PLAYERS} seats, not {len(body.seats)}")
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
    return TableSetup(account, seats, rules, body.lots, body.remember, clock=body.clock)


def _keep_choices(setup: TableSetup, saves: Saves) -> None:
    """For the next opening screen, here and in `gops play`. The table stands without them."""
    with suppress(StorageError):
        last = Choices.last(saves)
        seats = tuple(filter(None, setup.seats)) if setup.on_one_device else last.seats
        rules = replace(setup.rules, players=len(seats))
        if (choices := Choices(seats, rules, setup.lots, setup.remember)) != last:
            choices.keep(saves)
    if not setup.on_one_device:
        _keep_name(next(iter(setup.people.values())), saves)


def _keep_name(person: Person, saves: Saves) -> None:
    with suppress(StorageError):
        saves.change_setting("name", person.name)
