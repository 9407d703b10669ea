"""The tasks that an executor is given: examine an entrant, or play a chunk and judge its faults."""

import mmap
import time
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from gops._core import Game
from gops.arena.entrants.entrant import Traits
from gops.arena.entrants.faults import describe_position
from gops.arena.entrants.players import Player
from gops.arena.entrants.pool import pool_for
from gops.arena.entrants.remote import WorkerPlayer
from gops.arena.luck.noting import BoardNotes
from gops.arena.records import Forfeit, RecordedGame, to_line
from gops.arena.running._loop import BOARD_BYTES, Activity, Board
from gops.arena.running.retirement import is_retired, retirement
from gops.arena.running.settings import GAME_BITS, Settings
from gops.arena.running.visits import Chunk, play_visits
from gops.arena.statistics.tally import FAULTS_KEPT, TIMEOUTS_KEPT, KeptGame, Tally
from gops.bots.processes.child import Fault, Reason
from gops.errors import ArgumentError, BotError

_MOMENTS: Final = {
    Activity.CREATING: "as it was created",
    Activity.LEARNING: "in finish()",
    Activity.LEAVING: "as it was deleted",
}


class Report(NamedTuple):
    tally: Tally
    records: bytes
    seconds: float


class _Ruling(NamedTuple):
    player: int
    seat: int
    reason: Reason
    text: str


def examine(token: bytes, settings: Settings, entrant: int) -> Traits | ArgumentError:
    try:
        with (
            pool_for(token) as pool,
            pool.lend([settings.entrants[entrant]], settings.conditions) as (player,),
        ):
            return player.examine()
    except ArgumentError as error:
        return error


def play_chunk(token: bytes, settings: Settings, chunk: Chunk) -> Report:
    started = time.perf_counter()
    entrants = [settings.entrants[entrant] for entrant in settings.lineups[chunk.lineup]]
    with pool_for(token) as pool, pool.lend(entrants, settings.conditions) as players:
        host = None if settings.adjust else _host(players)  # Notes would die with a host.
        board = host.board if host else Board(mmap.mmap(-1, BOARD_BYTES), settings.rules)
        unit = settings.visit if chunk.learning else 1
        board.reset(
            seed=settings.seed,
            key=chunk.lineup << GAME_BITS,
            first=chunk.first,
            visit=settings.visit,
            unit=unit,
            count_bids=settings.count_bids,
            keep_log=settings.keep_log,
        )
        notes = BoardNotes(board, settings.rules) if settings.adjust else None
        with pool.playing_on(board):
            forfeits = _play(settings, chunk, board, players, host, notes)
            tally = _tally(board, len(players), forfeits)
            if notes:
                tally += notes.tally(chunk.first, unit, {n: f.player for n, f in forfeits.items()})
        names = [entrant.name for entrant in entrants]
        lines = _record_lines(board, chunk, names, forfeits) if settings.keep_records else ()
        records = "".join(lines).encode()
    return Report(tally, records, time.perf_counter() - started)


def _host(players: Sequence[Player]) -> WorkerPlayer | None:
    """A Python bot that meets only built-in ones has them over to its process, for speed."""
    outside = [player for player in players if not player.entrant.builtin]
    return outside[0] if len(outside) == 1 and isinstance(outside[0], WorkerPlayer) else None


def _play(
    settings: Settings,
    chunk: Chunk,
    board: Board,
    players: list[Player],
    host: WorkerPlayer | None,
    notes: BoardNotes | None,
) -> dict[int, _Ruling]:
    """Play the whole chunk, and give the forfeits by game."""
    forfeits: dict[int, _Ruling] = {}
    timeouts = [list(games) for games in chunk.timeouts]
    while board.game < chunk.stop and not board.halted:
        try:
            for player in board.deal():
                if is_retired(timeouts[player]):
                    board.turn_to(player, Activity.IDLE)
                    raise retirement()
            if host:
                host.host(chunk, [player.entrant for player in players])
            else:
                play_visits(board, players, chunk, notes)
        except Fault as fault:
            forfeit = _judge(settings, board, players, fault)
            if not settings.forfeit:
                raise BotError(forfeit.text) from fault.__cause__
            forfeits[board.game] = forfeit
            if fault.reason == "timeout":
                timeouts[forfeit.player].append(board.game)
            board.forfeit()
    return forfeits


def _judge(settings: Settings, board: Board, players: list[Player], fault: Fault) -> _Ruling:
    activity, player, game, _ = board.turn
    view, text = board.view(), f"{players[player].entrant.name} {fault}"
    if fault.reason != "retired":
        moment = _MOMENTS.get(activity) or describe_position(view)
        text += f" in game {game + 1} of seed {settings.seed}, {moment}"
    return _Ruling(player, view.seat, fault.reason, text)


def _tally(board: Board, players: int, forfeits: dict[int, _Ruling]) -> Tally:
    reasons: list[dict[str, tuple[int, str]]] = [{} for _ in range(players)]
    timeouts: list[list[int]] = [[] for _ in range(players)]
    for game, (player, _, reason, text) in forfeits.items():
        count, first = reasons[player].get(reason, (0, text))
        reasons[player][reason] = (count + 1, first)
        timeouts[player] += [game] * (reason == "timeout")
    return Tally(
        *board.totals(),
        forfeits=[sum(count for count, _ in counts.values()) for counts in reasons],
        faults=[forfeit.text for forfeit in forfeits.values()][:FAULTS_KEPT],
        reasons=reasons,
        timeouts=[games[-TIMEOUTS_KEPT:] for games in timeouts],
        firsts=[[game and _kept(*game) for game in board.first_games(p)] for p in range(players)],
    )


def _kept(number: int, game: Game, seated: list[int]) -> KeptGame:
    rounds = [(played.bids, played.order) for played in game.rounds]
    return number, seated, game.prizes, rounds


def _record_lines(
    board: Board, chunk: Chunk, names: list[str], forfeits: dict[int, _Ruling]
) -> Iterator[str]:
    for number, (game, seated) in enumerate(board.logged_games(), chunk.first):
        forfeit = forfeits.get(number)
        bots = tuple(names[player] for player in seated)
        lost = forfeit and Forfeit(forfeit.seat, forfeit.text)
        yield to_line(RecordedGame(game, number + 1, bots, lost))
