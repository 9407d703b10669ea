"""The tasks that an executor is given: examine an entrant, or play a chunk and judge its faults."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from gops.arena.entrants.faults import Fault, describe_position
from gops.arena.entrants.hosts import Host, LocalHost
from gops.arena.entrants.sandbox import Sandbox
from gops.arena.records import Forfeit, RecordedGame, to_line
from gops.arena.running._loop import Activity, Board
from gops.arena.running.settings import GAME_BITS, Chunk, Settings, Traits
from gops.arena.statistics.tally import FAULTS_KEPT, Tally
from gops.errors import BotError

IDLE_SECONDS: Final = 5.0  # Another machine is not told when a run ends, so its hosts expire.


class Report(NamedTuple):
    tally: Tally
    records: bytes
    seconds: float


class _Forfeit(NamedTuple):
    player: int
    seat: int
    reason: str


def examine(settings: Settings, entrant: int) -> Traits:
    with _borrow_host(settings, (entrant,)) as host:
        return host.examine(entrant)


def play_chunk(settings: Settings, chunk: Chunk) -> Report:
    started = time.perf_counter()
    lineup = settings.lineups[chunk.lineup]
    names = [settings.entrants[entrant].name for entrant in lineup]
    forfeits: dict[int, _Forfeit] = {}
    with _borrow_host(settings, lineup) as host:
        board = host.board
        board.reset(
            seed=settings.seed,
            key=chunk.lineup << GAME_BITS,
            first=chunk.first,
            visit=settings.visit,
            unit=settings.visit if chunk.learning else 1,
            count_bids=settings.count_bids,
            keep_log=settings.keep_records,
        )
        while board.game < chunk.stop and not board.halted:
            try:
                host.play(chunk)
            except Fault as fault:
                forfeit = _judge(settings, board, names, fault)
                if not settings.forfeit:
                    raise BotError(forfeit.reason) from fault.__cause__
                forfeits[board.game] = forfeit
                board.forfeit()
        culprits = [forfeit.player for forfeit in forfeits.values()]
        tally = Tally(
            *board.totals(),
            forfeits=[culprits.count(player) for player in range(len(lineup))],
            faults=[forfeit.reason for forfeit in forfeits.values()][:FAULTS_KEPT],
        )
        records = "".join(_record_lines(board, chunk, names, forfeits)).encode()
    return Report(tally, records, time.perf_counter() - started)


def _judge(settings: Settings, board: Board, names: list[str], fault: Fault) -> _Forfeit:
    activity, player, game, _ = board.turn
    view = board.view()
    moment = {Activity.CREATING: "as it was created", Activity.LEARNING: "in finish()"}.get(
        activity
    )
    where = f"game {game + 1} of seed {settings.seed}, {moment or describe_position(view)}"
    return _Forfeit(player, view.seat, f"{names[player]} {fault} in {where}")


def _record_lines(
    board: Board, chunk: Chunk, names: list[str], forfeits: dict[int, _Forfeit]
) -> Iterator[str]:
    for number, (game, seated) in enumerate(board.logged_games(), chunk.first):
        forfeit = forfeits.get(number)
        bots = tuple(names[player] for player in seated)
        lost = forfeit and Forfeit(forfeit.seat, forfeit.reason)
        yield to_line(RecordedGame(game, number + 1, bots, lost))


# Starting a sandbox is slow, so each process keeps the hosts of a run from one task to the next.
_lock = threading.Lock()
_hosts: dict[Host, bytes] = {}  # With the token of its run.
_idle: dict[Host, threading.Timer] = {}


@contextmanager
def _borrow_host(settings: Settings, entrants: tuple[int, ...]) -> Iterator[Host]:
    trusted = all(settings.entrants[entrant].builtin for entrant in entrants)
    kind = LocalHost if trusted or not settings.isolate else Sandbox
    with _lock:
        host = next((h for h in _idle if _hosts[h] == settings.token and type(h) is kind), None)
        if host is None:
            host = kind(settings)
            _hosts[host] = settings.token
        else:
            _idle.pop(host).cancel()
    try:
        yield host
    finally:
        with _lock:
            if host in _hosts:
                timer = _idle[host] = threading.Timer(IDLE_SECONDS, _expire, (host,))
                timer.daemon = True
                timer.start()


def _expire(host: Host) -> None:
    with _lock:
        if _idle.get(host) is not threading.current_thread():
            return
        del _idle[host], _hosts[host]
    host.close()


def close_hosts(settings: Settings) -> None:
    """Stop all that this process is doing for a run."""
    with _lock:
        hosts = [host for host, token in _hosts.items() if token == settings.token]
        for host in hosts:
            del _hosts[host]
            if timer := _idle.pop(host, None):
                timer.cancel()
    for host in hosts:
        host.close()
