"""The memory that a game needs, and whether this machine has it."""

from typing import Final

from gops.engine import memory
from gops.hidden.game import SEATS, HiddenGame, check_game
from gops.hidden.tree import sequence_count

BASE_BYTES: Final = 80_000_000  # Python and NumPy.
WEIGHT_BYTES: Final = 8
# For each sequence: the tree, a sweep's values and a best response. Measured at 8 cards.
SWEEP_BYTES: Final = 32


def memory_needed(game: HiddenGame) -> int:
    """Roughly how many bytes a process needs to solve the game."""
    check_game(game)
    # A solve keeps two policies: the regrets, and the sums that make the average.
    return BASE_BYTES + sweep_bytes(game) + 2 * policy_bytes(game)


def sweep_bytes(game: HiddenGame) -> int:
    return SWEEP_BYTES * sequence_count(game.cards)


def policy_bytes(game: HiddenGame) -> int:
    return len(SEATS) * WEIGHT_BYTES * sequence_count(game.cards)


def check_memory(game: HiddenGame, needed: int) -> None:
    memory.check_memory(f"{game.cards} cards with hidden bids", needed, "use fewer cards")
