"""Playing a chunk's games on a board, with fresh bots for each visit."""

import mmap
from collections.abc import Sequence
from typing import Final, NamedTuple

from gops.arena._loop import Activity, Board
from gops.arena.running.adjusting import BoardMixes
from gops.bots.protocol import Bot
from gops.runners.faults import Fault, describe_position, fault_of
from gops.runners.runner import Entrant, LocalRunner, Runner
from gops.runners.worker import WorkerRunner

_MOMENTS: Final = {
    Activity.CREATING: "as it was created",
    Activity.LEARNING: "in finish()",
    Activity.LEAVING: "as it was deleted",
}


class Chunk(NamedTuple):
    """Whole visits of one lineup: the games from `first` up to `stop`.

    Attributes:
        learning: Whether a bot in the lineup may carry anything from game to game.
        timeouts: For each player, the games of its latest timeouts. Those that it played in earlier
            lineups count back from 0.
    """

    lineup: int
    first: int
    stop: int
    learning: bool
    timeouts: tuple[list[int], ...]


def play_visits(
    board: Board, runners: Sequence[Runner], chunk: Chunk, mixes: BoardMixes | None = None
) -> None:
    """Play from the board's next game to the end of the chunk. After a Fault, the board shows
    whose it was, and where."""
    outside = [player for player, runner in enumerate(runners) if not runner.entrant.builtin]
    try:
        while board.game < chunk.stop and not board.halted:
            stop = _end_of_visit(board) if chunk.learning else chunk.stop
            bots = _begin_visit(board, runners)
            board.play(mixes.watched(bots) if mixes else bots, min(stop, chunk.stop))
            for player in outside:
                board.turn_to(player, Activity.LEAVING)
                runners[player].end_visit()
            board.score()
    except BaseException as error:
        runner = runners[board.turn[1]]
        if runner.entrant.builtin or not isinstance(runner, LocalRunner):
            raise
        raise fault_of(error) from error


def play_visits_in(
    worker: WorkerRunner, board: Board, runners: Sequence[Runner], chunk: Chunk
) -> None:
    """As `play_visits`, but far quicker: the other players, which are built in, join the Python bot
    in its process. The board must lie in the memory that the worker shares. It may stop after
    one visit."""
    own = runners.index(worker)

    def watch() -> tuple[object, float]:
        turn = activity, player, _, _ = board.turn
        if activity in (Activity.IDLE, Activity.CREATING):
            return turn, worker.load_limit
        return turn, worker.limit if player == own else float("inf")

    try:
        worker.prepare()
        if not worker.runs_again:
            chunk = chunk._replace(stop=min(_end_of_visit(board), chunk.stop))
        lineup = [None if runner is worker else runner.entrant for runner in runners]
        worker.run_task(watch, _play_beside_the_bot, lineup, chunk)
    except Fault:
        # Whoever's turn it was, only the Python bot can have harmed the process.
        if (activity := board.turn[0]) == Activity.IDLE:
            board.deal()
        board.turn_to(own, Activity(activity or Activity.CREATING))
        if board.game < chunk.stop:
            raise


def describe_moment(board: Board) -> str:
    """What the bot whose turn it is was asked to do."""
    return _MOMENTS.get(board.turn[0]) or describe_position(board.view())


def _end_of_visit(board: Board) -> int:
    return (board.game // board.visit + 1) * board.visit


def _begin_visit(board: Board, runners: Sequence[Runner]) -> list[Bot]:
    """The bots are made in seat order, so two that both fail take turns to forfeit."""
    bots = {}
    for player in board.deal():
        board.turn_to(player, Activity.CREATING)
        runner = runners[player]
        bots[player] = runner.begin_visit(0 if runner.entrant.builtin else board.visit_seed(player))
    return [bots[player] for player in range(len(runners))]


def _play_beside_the_bot(
    own: LocalRunner, memory: mmap.mmap, lineup: list[Entrant | None], chunk: Chunk
) -> None:
    runners = [LocalRunner(entrant, own.conditions) if entrant else own for entrant in lineup]
    play_visits(Board(memory, own.rules), runners, chunk)
