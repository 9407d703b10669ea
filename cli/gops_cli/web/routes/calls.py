"""How a function becomes a route, and what it is given: the caller, its saves and its seat."""

import asyncio
import inspect
from collections.abc import Callable
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from gops.play import Saves
from gops.play.tables import NotAllowedError, Table, Tables
from gops_cli.web.addresses import Site, host_name, is_loopback
from gops_cli.web.browsers import Caller
from gops_cli.web.messages import Body, answer, read_body
from gops_cli.web.venue import Venue

Handler = Callable[..., Any]


class Call:
    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.venue: Venue = request.app.state.venue
        self.caller: Caller = request.scope["caller"]
        self.tables: Tables = self.venue.tables

    @property
    def saves(self) -> Saves:
        return self.tables.saves.of(self.caller.account)

    @property
    def table(self) -> Table:
        """The one in the address."""
        return self.tables.find(self.request.path_params["table"])

    def account_at(self, table: Table) -> str | None:
        """The caller's account that has a seat there, if one has."""
        return next((each for each in self.caller.accounts if each in table.setup.accounts), None)

    def invitation_to(self, table: Table) -> str:
        return self.link_to(f"/table/{table.id}")

    def link_to(self, path: str) -> str:
        """By the address that the caller used, unless other devices cannot."""
        site: Site = self.request.app.state.site
        host = self.request.headers["host"]
        url = f"{self.request.scope['scheme']}://{host}"
        if site.url or is_loopback(host_name(host)):
            url = next(iter(site.guest_urls()), url)
        return url + path

    def send_to(self, table: Table, status: int = 201) -> Response:
        return answer({"id": table.id, "invite": self.invitation_to(table)}, status)


class SeatedCall(Call):
    """A call from someone who sits at the table in the address. Anyone else is refused."""

    def __init__(self, request: HTTPConnection) -> None:
        super().__init__(request)
        account = self.account_at(table := self.table)
        if account is None:
            raise NotAllowedError("you have no seat at this table")
        self.live, self.account = self.venue.live(table), account


class Routes(list[BaseRoute]):
    """A handler takes a `Call` and, for a POST, the body. It gives a response, or what to send as
    JSON. One that is not `async` runs in a thread, so it may wait for the disk.
    """

    def __init__(self, kind_of_call: type[Call] = Call) -> None:
        self._kind_of_call = kind_of_call

    def get(self, path: str) -> Callable[[Handler], None]:
        return lambda handler: self._add("GET", path, handler, None)

    def post(self, path: str, kind: type[Body] = Body) -> Callable[[Handler], None]:
        return lambda handler: self._add("POST", path, handler, kind)

    def _add(self, method: str, path: str, handler: Handler, kind: type[Body] | None) -> None:
        is_async = inspect.iscoroutinefunction(handler)

        async def respond(request: Request) -> Response:
            call = self._kind_of_call(request)
            given = (call, await read_body(request, kind)) if kind else (call,)
            result = await (handler(*given) if is_async else asyncio.to_thread(handler, *given))
            return result if isinstance(result, Response) else answer(result)

        self.append(Route(path, respond, methods=[method]))
