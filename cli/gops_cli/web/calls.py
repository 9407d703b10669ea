"""What every route starts from: the room, the caller, and the caller's own saves and seats."""

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from gops.play import Saves
from gops_cli.web.addresses import Site, host_name, is_loopback
from gops_cli.web.browsers import Caller
from gops_cli.web.live import LiveTable
from gops_cli.web.room import Room


class Call:
    def __init__(self, request: HTTPConnection) -> None:
        self._request = request
        self.room: Room = request.app.state.room
        self.caller: Caller = request.scope["caller"]
        self.account = self.caller.account

    @property
    def saves(self) -> Saves:
        return self.room.saves.of(self.account)

    def any_table(self) -> LiveTable:
        return self.room.find(self._request.path_params["table"])

    def own_table(self) -> LiveTable:
        live = self.any_table()
        if self.account not in live.table.setup.accounts:
            raise HTTPException(403, "you have no seat at this table")
        return live

    def own_seat(self, live: LiveTable, seat: int | None) -> int:
        return chosen_seat(live.table.setup.seats_of(self.account), seat)

    def invitation_to(self, live: LiveTable) -> str:
        """By the address that the caller used, unless other devices cannot."""
        site: Site = self._request.app.state.site
        host = self._request.headers["host"]
        url = f"{self._request.scope['scheme']}://{host}"
        if site.url or is_loopback(host_name(host)):
            url = next(iter(site.guest_urls()), url)
        return f"{url}/table/{live.table.id}"


def chosen_seat(own: list[int], seat: int | None) -> int:
    if seat is None and len(own) > 1:
        raise HTTPException(400, "people who share a device must say which seat acts")
    if seat is not None and seat not in own:
        raise HTTPException(403, "that seat is not yours")
    return own[0] if seat is None else seat
