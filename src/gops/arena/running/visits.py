"""Playing a chunk's games on a board, with fresh bots for each visit."""

from collections.abc import Sequence
from typing import NamedTuple

from gops.arena.entrants.faults import EditedError, fault_of
from gops.arena.entrants.local import LocalPlayer
from gops.arena.entrants.players import Player
from gops.arena.luck.noting import BoardNotes
from gops.arena.running._loop import Activity, Board
from gops.bots.protocol import Bot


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
    board: Board, players: Sequence[Player], chunk: Chunk, notes: BoardNotes | None = None
) -> None:
    """Play from the board's next game to the end of the chunk. After a Fault, the board shows
    whose it was, and where."""
    visit = board.visit
    try:
        while board.game < chunk.stop and not board.halted:
            stop = (board.game // visit + 1) * visit if chunk.learning else chunk.stop
            bots = new_bots(board, players)
            board.play(notes.noted(bots) if notes else bots, min(stop, chunk.stop))
    except BaseException as error:
        player = players[board.turn[1]]
        ours = player.entrant.builtin or not isinstance(player, LocalPlayer)
        if ours or isinstance(error, EditedError):
            raise
        raise fault_of(error) from error


def new_bots(board: Board, players: Sequence[Player]) -> list[Bot]:
    """They are made in seat order, so two that both fail take turns to forfeit."""
    bots = {}
    for number in board.deal():
        board.turn_to(number, Activity.CREATING)
        player = players[number]
        bots[number] = player.new_bot(0 if player.entrant.builtin else board.visit_seed(number))
    return [bots[number] for number in range(len(players))]
