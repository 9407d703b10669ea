"""The tasks that an executor is given: examine an entrant, or play a chunk and judge its faults."""

import mmap
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from gops._core import Game
from gops.arena._loop import BOARD_BYTES, Activity, Board
from gops.arena.records import Forfeit, RecordedGame, to_line
from gops.arena.requests import Requests
from gops.arena.running.adjusting import BoardMixes
from gops.arena.running.pool import pool_for
from gops.arena.running.timeouts import TOO_MANY, has_too_many
from gops.arena.running.visits import Chunk, describe_moment, play_visits, play_visits_in
from gops.arena.settings import GAME_BITS, Settings
from gops.arena.statistics.tally import FAULTS_KEPT, TIMEOUTS_KEPT, KeptGame, Tally
from gops.errors import ArgumentError, BotError
from gops.runners.faults import Fault, Reason
from gops.runners.files import FileLog, Files
from gops.runners.runner import Runner
from gops.runners.worker import WorkerRunner


class Examined(NamedTuple):
    """What creating an entrant showed."""

    learns: bool
    files: Files


class Report(NamedTuple):
    tally: Tally
    records: bytes
    files: Files
    seconds: float


class _Ruling(NamedTuple):
    player: int
    seat: int
    reason: Reason
    text: str


def examine(token: bytes, settings: Settings, entrant: int) -> Examined | ArgumentError:
    try:
        with (
            pool_for(token) as pool,
            pool.lend([settings.entrants[entrant]], settings.conditions) as runners,
            _watching(settings, runners) as files,
        ):
            return Examined(runners[0].examine(), files)
    except ArgumentError as error:
        return error


def play_chunk(token: bytes, settings: Settings, chunk: Chunk) -> Report:
    started = time.perf_counter()
    entrants = [settings.entrants[entrant] for entrant in settings.lineups[chunk.lineup]]
    with pool_for(token) as pool, pool.lend(entrants, settings.conditions) as runners:
        # An adjusted score needs each bid's mix, which would be lost if the bot's process crashed.
        host = None if settings.adjust else _host(runners)
        board = Board(host.memory if host else mmap.mmap(-1, BOARD_BYTES), settings.rules)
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
        mixes = BoardMixes(board, [e.builtin for e in entrants]) if settings.adjust else None
        requests = Requests(runners, lambda: board.game)
        with pool.playing_on(board, runners), _watching(settings, runners) as files:
            forfeits = _play(settings, chunk, board, runners, host, mixes)
            tally = _tally(board, len(runners), forfeits)
            if requests.usage:
                tally += Tally(usage=requests.usage, sample=_sample(settings, board, chunk))
            if mixes:
                tally += mixes.tally(chunk.first, unit, {n: f.player for n, f in forfeits.items()})
        names = [entrant.name for entrant in entrants]
        lines = _record_lines(board, chunk, names, forfeits, requests)
        records = "".join(lines).encode() if settings.keep_records else b""
    return Report(tally, records, files, time.perf_counter() - started)


@contextmanager
def _watching(settings: Settings, runners: Sequence[Runner]) -> Iterator[Files]:
    """Gives a set that, after the block, holds the files that these bots have loaded."""
    log = FileLog()
    # Watching this process slows it a little for good, which only a checkpoint is worth.
    here = settings.keep_checkpoint and not settings.conditions.isolate
    with log.watching_this_thread() if here else nullcontext():
        yield log.files
    for runner in runners:
        log.files |= runner.files()


def _host(runners: Sequence[Runner]) -> WorkerRunner | None:
    """A Python bot that meets only built-in ones has them over to its process, for speed."""
    outside = [runner for runner in runners if not runner.entrant.builtin]
    return outside[0] if len(outside) == 1 and isinstance(outside[0], WorkerRunner) else None


def _play(
    settings: Settings,
    chunk: Chunk,
    board: Board,
    runners: list[Runner],
    host: WorkerRunner | None,
    mixes: BoardMixes | None,
) -> dict[int, _Ruling]:
    """Play the whole chunk, and give the forfeits by game."""
    forfeits: dict[int, _Ruling] = {}
    timeouts = [list(games) for games in chunk.timeouts]
    while board.game < chunk.stop and not board.halted:
        try:
            for player in board.deal():
                if has_too_many(timeouts[player]):
                    board.turn_to(player, Activity.IDLE)
                    raise Fault("retired", TOO_MANY)
            if host:
                play_visits_in(host, board, runners, chunk)
            else:
                play_visits(board, runners, chunk, mixes)
        except Fault as fault:
            forfeit = _judge(settings, board, runners, fault)
            if not settings.forfeit and not runners[forfeit.player].entrant.is_model:
                raise BotError(forfeit.text) from fault.__cause__
            forfeits[board.game] = forfeit
            if fault.reason == "timeout":
                timeouts[forfeit.player].append(board.game)
            board.forfeit()
    return forfeits


def _judge(settings: Settings, board: Board, runners: list[Runner], fault: Fault) -> _Ruling:
    _, player, game, _ = board.turn
    text = f"{runners[player].entrant.name} {fault}"
    if fault.reason != "retired":
        text += f" in game {game + 1} of seed {settings.seed}, {describe_moment(board)}"
    return _Ruling(player, board.view().seat, fault.reason, text)


def _tally(board: Board, players: int, forfeits: dict[int, _Ruling]) -> Tally:
    reasons: list[dict[str, tuple[int, str]]] = [{} for _ in range(players)]
    timeouts: list[list[int]] = [[] for _ in range(players)]
    for game, (player, _, reason, text) in forfeits.items():
        count, first = reasons[player].get(reason, (0, text))
        reasons[player][reason] = (count + 1, first)
        if reason == "timeout":
            timeouts[player].append(game)
    return Tally(
        *board.totals(),
        forfeits=[sum(count for count, _ in counts.values()) for counts in reasons],
        faults=[forfeit.text for forfeit in forfeits.values()][:FAULTS_KEPT],
        reasons=reasons,
        timeouts=[games[-TIMEOUTS_KEPT:] for games in timeouts],
        firsts=[[game and _kept(*game) for game in board.first_games(p)] for p in range(players)],
    )


def _sample(settings: Settings, board: Board, chunk: Chunk) -> list[KeptGame]:
    games = enumerate(board.logged_games(), chunk.first + 1)
    in_match = not settings.count_bids
    return [_kept(number, *logged) for number, logged in games if in_match and logged[0].over]


def _kept(number: int, game: Game, seated: list[int]) -> KeptGame:
    rounds = [(played.bids, played.order) for played in game.rounds]
    return number, seated, game.prizes, rounds


def _record_lines(
    board: Board, chunk: Chunk, names: list[str], forfeits: dict[int, _Ruling], requests: Requests
) -> Iterator[str]:
    for number, (game, seated) in enumerate(board.logged_games(), chunk.first):
        forfeit = forfeits.get(number)
        bots = tuple(names[player] for player in seated)
        lost = forfeit and Forfeit(forfeit.seat, forfeit.text)
        yield to_line(RecordedGame(game, number + 1, bots, lost, tuple(requests.by_game[number])))
