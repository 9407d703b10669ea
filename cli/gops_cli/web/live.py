"""A table as browsers meet it: one change at a time, and each sent to everyone who is watching."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from typing import Final, TypeVar

import msgspec

from gops import GopsError
from gops.play import ConflictError, Visit
from gops.play.seats import is_outside
from gops.play.tables import Table
from gops_cli.web import limits
from gops_cli.web.views import log, view_of
from gops_cli.web.workers import Workers

T = TypeVar("T")

_THINKERS: Final = {"hard", "crazy", "perfect"}  # They are slow enough to keep others waiting.
_MOST_UNSENT: Final = 8


class Watcher:
    """The views that one socket has yet to send. Each is whole, so a slow socket may miss some."""

    def __init__(self, account: str) -> None:
        self.account = account
        self.unsent: asyncio.Queue[str | None] = asyncio.Queue(_MOST_UNSENT)

    def tell(self, view: str | None) -> None:
        """None says that the table is gone, or its seat there."""
        if self.unsent.full():
            self.unsent.get_nowait()
        self.unsent.put_nowait(view)


class LiveTable:
    """A view is taken only under the lock, so nobody sees a change before it is saved.

    Args:
        awake: The tables whose bots hold much memory or a process, the latest to bid last.
        on_news: For a room's id, what to call when one of its tables has changed.
    """

    def __init__(
        self,
        table: Table,
        workers: Workers,
        awake: dict["LiveTable", None],
        on_news: Mapping[str | None, Callable[[], None]],
    ) -> None:
        self.table, self.lock = table, asyncio.Lock()
        self._workers, self._awake, self._on_news = workers, awake, on_news
        self._watchers: list[Watcher] = []
        self._told = table.revision
        self._ticking: asyncio.TimerHandle | asyncio.Task[None] | None = None

    async def begin(self, unsaved: Callable[[], Visit] | None) -> None:
        async with self.lock:
            await self.run(partial(self.table.begin, unsaved))
            self._await_tick()

    async def wake(self) -> None:
        """Have its clock run."""
        async with self._turn():
            self._await_tick()

    async def look(self, account: str) -> str:
        async with self._turn():
            await self._catch_up(account)
            return self._publish(account)

    async def leave(self, account: str) -> None:
        async with self._turn():
            await self.run(partial(self.table.leave, account))

    async def change(self, account: str, action: Callable[[], object]) -> str:
        """Run a method of the table, and give the account's view after it."""
        async with self._turn():
            before = self._failure()
            await self.run(action)
            if (failure := self._failure()) and not before:
                log(failure)
            return self._publish(account)

    async def bid(self, account: str, lay: Callable[..., None]) -> str:
        """Run `Table.bid`, save it together with the bids of others, and give the view."""
        if self._has_outside_bot:  # Undoing its bid ends a process, which others must not wait for.
            return await self.change(account, lay)
        async with self._turn():
            await (self.run if self._thinks else self._workers.bid_here)(partial(lay, save=False))
            if self.table.has_unsaved_bid and not await self._workers.save(self.table):
                await self.run(self.table.open)
                raise ConflictError("another gops has changed this match first: bid again")
            return self._publish(account)

    async def consult(self, question: Callable[[], T]) -> T:
        """Put a question to the coach, which may change the table too."""
        async with self._turn():
            return await self._workers.coach(question)

    async def clear(self, action: Callable[[], None]) -> None:
        """Run something that may remove the table, without first reading its match back."""
        async with self.lock:
            await asyncio.to_thread(action)
            self._dismiss_the_unseated()

    @asynccontextmanager
    async def watched_by(self, watcher: Watcher) -> AsyncIterator[None]:
        async with self._turn():
            await self._catch_up(watcher.account)
            self.table.arrive(watcher.account)
            watcher.tell(self._publish(watcher.account))
            self._watchers.append(watcher)
        try:
            yield
        finally:
            async with self.lock:
                self._watchers.remove(watcher)
                self.table.depart(watcher.account)
                self._publish_any_news()

    async def tell_again(self, watcher: Watcher) -> None:
        async with self._turn():
            watcher.tell(self._publish(watcher.account))

    async def run(self, action: Callable[[], T]) -> T:
        """In the thread that suits the table's bots. The caller holds the lock."""
        if not (self._has_outside_bot or "crazy" in self.table.setup.bots):
            return await (self._workers.think if self._thinks else asyncio.to_thread)(action)
        was_awake = self.table.is_open and self in self._awake
        self._awake.pop(self, None)
        self._awake[self] = None
        await self._rest_the_oldest()
        if self._has_outside_bot:
            return await self._workers.outside_bots.run(action)
        # Crazy, when woken, first learns its earlier matches again.
        return await (self._workers.think if was_awake else self._workers.learning.run)(action)

    async def _rest_the_oldest(self) -> None:
        for live in list(self._awake)[: -limits.MAX_AWAKE]:
            if live in self._awake and not live.lock.locked():
                del self._awake[live]
                await live.clear(live.table.rest)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self.lock:
            if not self.table.is_open:
                await self.run(self.table.open)
            try:
                yield
            finally:
                self._publish_any_news()

    @property
    def _has_outside_bot(self) -> bool:
        return any(map(is_outside, self.table.setup.bots))

    @property
    def _thinks(self) -> bool:
        return self._has_outside_bot or not _THINKERS.isdisjoint(self.table.setup.bots)

    async def _catch_up(self, account: str) -> None:
        """For someone who comes to the table."""
        self.table.check_seated(account)
        if self.table.setup.on_one_device:
            await self.run(self.table.catch_up)
        elif self.table.is_stood_in_for(account):
            await self.run(partial(self.table.come_back, account))

    def _dismiss_the_unseated(self) -> None:
        for watcher in self._watchers:
            if self.table.is_removed or watcher.account not in self.table.setup.accounts:
                watcher.tell(None)

    def _failure(self) -> str | None:
        """Why an outside bot ended the match, if one did."""
        seen = self.table.seen_by(self.table.setup.host) if self._has_outside_bot else None
        return seen["failure"] if seen else None

    def _publish_any_news(self) -> None:
        self._dismiss_the_unseated()
        if self.table.is_open and self.table.revision != self._told:
            self._publish(self.table.setup.host)

    def _publish(self, account: str) -> str:
        """Tell every watcher of any change. Gives this account's view."""
        is_news, self._told = self.table.revision != self._told, self.table.revision
        if is_news and (tell_room := self._on_news.get(self.table.setup.room)):
            tell_room()
        if is_news and self._ticking:
            self._ticking.cancel()
            self._ticking = None
        self._await_tick()
        seated = self.table.setup.accounts
        audience = [watcher for watcher in self._watchers if is_news and watcher.account in seated]
        accounts = {account, *(watcher.account for watcher in audience)}
        views = {each: self._view(each) for each in accounts if each in seated}
        for watcher in audience:
            watcher.tell(views[watcher.account])
        return views.get(account) or self._view(account)  # That refuses one who lost their seat.

    def _view(self, account: str) -> str:
        return msgspec.json.encode(view_of(self.table, account)).decode()

    def _await_tick(self) -> None:
        if not self._ticking and (seconds := self.table.next_tick()) is not None:
            # Most waits are cut short by a bid, and a timer is much cheaper to cancel than a task.
            self._ticking = asyncio.get_running_loop().call_later(seconds, self._start_tick)

    def _start_tick(self) -> None:
        self._ticking = asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        async with self.lock:
            self._ticking = None
            try:
                if self.table.is_open:
                    await self.run(self.table.tick)
            except GopsError as error:
                log(str(error))
            self._publish_any_news()
