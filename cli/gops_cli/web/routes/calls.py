"""What every route starts from: the server's tables, the caller, and its own saves and seats."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from gops.play import Saves
from gops.play.tables import NotAllowedError, Table, Tables
from gops_cli.web.addresses import Site, host_name, is_loopback
from gops_cli.web.browsers import Caller
from gops_cli.web.live import LiveTable
from gops_cli.web.messages import answer
from gops_cli.web.venue import Venue
from gops_cli.web.workers import Workers


class Call:
    def __init__(self, request: HTTPConnection) -> None:
        self._request = request
        self.venue: Venue = request.app.state.venue
        self.caller: Caller = request.scope["caller"]
        self.tables: Tables = self.venue.tables
        self.workers: Workers = self.venue.workers

    @property
    def saves(self) -> Saves:
        return self.tables.saves.of(self.caller.account)

    def table(self) -> Table:
        return self.tables.find(self._request.path_params["table"])

    def account_at(self, table: Table) -> str | None:
        """The caller's account that has a seat there, if one has."""
        return next((each for each in self.caller.accounts if each in table.setup.accounts), None)

    def seat(self) -> tuple[LiveTable, str]:
        """The table in the address, and the account by which the caller sits at it."""
        table = self.table()
        account = self.account_at(table)
        if account is None:
            raise NotAllowedError("you have no seat at this table")
        return self.venue.live(table), account

    def invitation_to(self, table: Table) -> str:
        """By the address that the caller used, unless other devices cannot."""
        site: Site = self._request.app.state.site
        host = self._request.headers["host"]
        url = f"{self._request.scope['scheme']}://{host}"
        if site.url or is_loopback(host_name(host)):
            url = next(iter(site.guest_urls()), url)
        return f"{url}/table/{table.id}"

    def send_to(self, table: Table, status: int = 201) -> Response:
        return answer({"id": table.id, "invite": self.invitation_to(table)}, status)
