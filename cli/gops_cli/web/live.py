"""A table as browsers meet it: one change at a time, and each sent to everyone who is watching."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Final, TypeVar

from starlette.exceptions import HTTPException

from gops.play import ConflictError, Visit
from gops_cli.web import limits
from gops_cli.web.card_table import CardTable
from gops_cli.web.messages import encoded
from gops_cli.web.views import view_of
from gops_cli.web.workers import Workers

T = TypeVar("T")

NO_TABLE: Final = "there is no such table: it may have been closed, or have expired"

_CHANGES_OF_OPENING: Final = 2**32  # So revisions rise across restarts, without being saved.
_MOST_UNSENT: Final = 8


class Watcher:
    """The views that one socket has yet to send. Each is whole, so a slow socket may miss some."""

    def __init__(self, account: str) -> None:
        self.account = account
        self.unsent: asyncio.Queue[str | None] = asyncio.Queue(_MOST_UNSENT)

    def tell(self, view: str | None) -> None:
        """None says that the table is gone."""
        if self.unsent.full():
            self.unsent.get_nowait()
        self.unsent.put_nowait(view)


class LiveTable:
    """A view is taken only under the lock, so nobody sees a change before it is saved."""

    def __init__(self, table: CardTable, workers: Workers, learners: "Learners") -> None:
        self.table, self._workers, self._learners = table, workers, learners
        self.watchers: list[Watcher] = []
        self.last_used = table.setup.used
        self._lock = asyncio.Lock()
        self._changes = 0
        self._removed = False
        self._race: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.watchers) or self._lock.locked()

    def rest(self) -> bool:
        """Free the memory of its bots, unless it is being changed."""
        if self._lock.locked():
            return False
        self.table.rest()
        return True

    async def begin(self) -> None:
        async with self._lock:
            await self._run(self.table.begin)
            self._publish(self.table.setup.host)

    async def look(self, account: str) -> str:
        async with self._held():
            if await self._caught_up():
                return self._publish(account)
            return self._view(account)

    async def change(self, account: str, action: Callable[[], bool]) -> str:
        """Run a method of the table, and give the account's view after it."""
        async with self._held():
            try:
                changed = await self._run(action)
            except ConflictError:
                self._publish(account)
                raise
            return self._publish(account) if changed else self._view(account)

    async def bid(self, account: str, lay: Callable[[], Visit | None]) -> str:
        """Run `CardTable.bid`, save it together with the bids of others, and give the view."""
        async with self._held():
            visit = await self._run(lay) if self.table.thinks else self._workers.run_here(lay)
            if visit is None:
                return self._view(account)
            try:
                saved = self.table.kind != "saved" or await self._workers.save(visit)
            except BaseException:
                self.table.put_away()  # It goes back to what is saved.
                raise
            if saved:
                return self._publish(account)
            self.table.put_away()
            await self._run(self.table.open)
            self._publish(account)
            raise HTTPException(409, "another gops has changed this match first: bid again")

    async def consult(self, account: str, question: Callable[[], T]) -> T:
        """Put a question to the coach, which may change the table too."""
        async with self._held():
            reply = await self._workers.coach(question)
            self._publish(account)
            return reply

    @asynccontextmanager
    async def watched_by(self, watcher: Watcher) -> AsyncIterator[None]:
        account = watcher.account
        async with self._held():
            is_news = await self._caught_up() or account not in self._present()
            self.watchers.append(watcher)
            if is_news:
                self._publish(account)
            else:
                watcher.tell(self._view(account))
        try:
            yield
        finally:
            async with self._lock:
                self.watchers.remove(watcher)
                self.last_used = time.time()
                if account not in self._present() and self.table.is_open:
                    self._publish(account)

    async def tell_again(self, watcher: Watcher) -> None:
        async with self._held():
            watcher.tell(self._view(watcher.account))

    async def remove(self, only_undealt: bool = False) -> None:
        async with self._lock:
            if only_undealt and None not in self.table.setup.seats:
                raise HTTPException(409, "the cards are dealt, so the table stays")
            await self._workers.run(self.table.remove)
            self._removed = True
            for watcher in self.watchers:
                watcher.tell(None)

    @asynccontextmanager
    async def _held(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._removed:
                raise HTTPException(404, NO_TABLE)
            self.last_used = time.time()
            if not self.table.is_open:
                await self._run(self.table.open)
            yield

    async def _run(self, action: Callable[[], T]) -> T:
        if not self.table.thinks:
            return await self._workers.run(action)
        must_learn = self.table.learns and self._learners.wake(self)
        try:
            return await (self._workers.learn if must_learn else self._workers.think)(action)
        finally:
            self._learners.rest_the_oldest()

    async def _caught_up(self) -> bool:
        return self.table.setup.on_one_device and await self._run(self.table.catch_up)

    def _present(self) -> set[str]:
        return {watcher.account for watcher in self.watchers}

    def _view(self, account: str) -> str:
        revision = self.table.setup.openings * _CHANGES_OF_OPENING + self._changes
        view = view_of(self.table, account, self._present() | {account})
        if not self._race and (due := list(filter(None, view.get("countdowns", ())))):
            self._race = asyncio.create_task(self._publish_after(min(due)))
        return encoded(view | {"revision": revision})

    def _publish(self, account: str) -> str:
        """Tell every watcher of a change. Gives this account's view."""
        self._changes += 1
        if self._race:
            self._race.cancel()
            self._race = None
        views = {each: self._view(each) for each in self._present() | {account}}
        for watcher in self.watchers:
            watcher.tell(views[watcher.account])
        return views[account]

    async def _publish_after(self, seconds: float) -> None:
        """In a race, a bot lays without any request."""
        await asyncio.sleep(seconds)
        async with self._lock:
            self._race = None
            if self.table.is_open:
                self._publish(self.table.setup.host)


class Learners:
    """Crazy takes ten times the memory of a table, so it stays awake only at the latest to bid."""

    def __init__(self) -> None:
        self._awake: dict[LiveTable, None] = {}  # The latest last.

    def wake(self, live: LiveTable) -> bool:
        """Whether its bots must first learn their earlier matches again."""
        was_awake = live in self._awake and live.table.is_open
        self._awake.pop(live, None)
        self._awake[live] = None
        return not was_awake

    def rest_the_oldest(self) -> None:
        for live in list(self._awake)[: -limits.MAX_CRAZY_AWAKE]:
            if live.rest():
                del self._awake[live]
