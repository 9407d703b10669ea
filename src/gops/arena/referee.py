"""The tasks that an executor is given: examine an entrant, or play a chunk and judge its faults."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from gops.arena._loop import Board, Phase
from gops.arena.faults import Fault, describe_position
from gops.arena.hosts import Host, LocalHost
from gops.arena.plan import GAME_BITS, Chunk, Plan, Traits
from gops.arena.sandbox import Sandbox
from gops.arena.tally import FAULTS_KEPT, Tally
from gops.errors import BotError

RECORDS_FORMAT: Final = "gops-arena-game"
RECORDS_VERSION: Final = 1
IDLE_SECONDS: Final = 5.0  # Another machine is not told when a run ends, so its hosts expire.


class Report(NamedTuple):
    tally: Tally
    records: bytes
    seconds: float


class _Forfeit(NamedTuple):
    player: int
    seat: int
    reason: str


def examine(plan: Plan, entrant: int) -> Traits:
    with _borrow_host(plan, (entrant,)) as host:
        return host.examine(entrant)


def play_chunk(plan: Plan, chunk: Chunk) -> Report:
    started = time.perf_counter()
    table = plan.tables[chunk.table]
    names = [plan.entrants[entrant].name for entrant in table]
    forfeits: dict[int, _Forfeit] = {}
    with _borrow_host(plan, table) as host:
        board = host.board
        board.reset(
            seed=plan.seed,
            key=chunk.table << GAME_BITS,
            first=chunk.first,
            visit=plan.visit,
            unit=plan.visit if chunk.learning else 1,
            count_bids=plan.count_bids,
            keep_log=plan.keep_records,
        )
        while board.game < chunk.stop and not board.halted:
            try:
                host.play(chunk)
            except Fault as fault:
                forfeit = _judge(plan, board, names, fault)
                if not plan.forfeit:
                    raise BotError(forfeit.reason) from fault.__cause__
                forfeits[board.game] = forfeit
                board.forfeit()
        culprits = [forfeit.player for forfeit in forfeits.values()]
        tally = Tally(
            *board.totals(),
            forfeits=[culprits.count(player) for player in range(len(table))],
            faults=[forfeit.reason for forfeit in forfeits.values()][:FAULTS_KEPT],
        )
        records = "".join(_record_lines(board, chunk, names, forfeits)).encode()
    return Report(tally, records, time.perf_counter() - started)


def _judge(plan: Plan, board: Board, names: list[str], fault: Fault) -> _Forfeit:
    phase, player, game, _ = board.turn
    view = board.view()
    moment = {Phase.CREATING: "as it was created", Phase.LEARNING: "in finish()"}.get(phase)
    where = f"game {game + 1} of seed {plan.seed}, {moment or describe_position(view)}"
    return _Forfeit(player, view.seat, f"{names[player]} {fault} in {where}")


def _record_lines(
    board: Board, chunk: Chunk, names: list[str], forfeits: dict[int, _Forfeit]
) -> Iterator[str]:
    for number, (game, seated) in enumerate(board.logged_games(), chunk.first):
        forfeit = forfeits.get(number)
        line = {
            "format": RECORDS_FORMAT,
            "version": RECORDS_VERSION,
            "game": number + 1,
            "bots": [names[player] for player in seated],
            "forfeit": forfeit and {"seat": forfeit.seat, "reason": forfeit.reason},
            "record": game.record(),
        }
        yield json.dumps(line, separators=(",", ":")) + "\n"


# Starting a sandbox is slow, so each process keeps the hosts of a run from one task to the next.
_lock = threading.Lock()
_hosts: dict[Host, bytes] = {}  # With the token of its run.
_idle: dict[Host, threading.Timer] = {}


@contextmanager
def _borrow_host(plan: Plan, entrants: tuple[int, ...]) -> Iterator[Host]:
    trusted = all(plan.entrants[entrant].builtin for entrant in entrants)
    kind = LocalHost if trusted or not plan.isolate else Sandbox
    with _lock:
        host = next((h for h in _idle if _hosts[h] == plan.token and type(h) is kind), None)
        if host is None:
            host = kind(plan)
            _hosts[host] = plan.token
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


def close_hosts(plan: Plan) -> None:
    """Stop all that this process is doing for a run."""
    with _lock:
        hosts = [host for host, token in _hosts.items() if token == plan.token]
        for host in hosts:
            del _hosts[host]
            if timer := _idle.pop(host, None):
                timer.cancel()
    for host in hosts:
        host.close()
