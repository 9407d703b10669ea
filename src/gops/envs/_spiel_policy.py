"""OpenSpiel's C++ policies as plain tables.

None of them can be pickled, and a solver's policy reads that solver's memory even after it is gone.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, Self

from gops.engine.checks import needs_extra
from gops.engine.openspiel import apply_bids, check_last_choices
from gops.engine.rules import MAX_CARDS, Rules

with needs_extra("openspiel"):
    import pyspiel

MAX_READ_HISTORIES = 450_000  # Reading this many takes seconds.


class PolicyTable:
    """Pairs of an action and its probability, for each information state of player 0."""

    def __init__(self, mixes: dict[str, Sequence[tuple[int, float]]]) -> None:
        self._mixes = mixes

    def action_probabilities(self, state: pyspiel.State, player: int = 0) -> dict[int, float]:
        return dict(self._mixes.get(state.information_state_string(player), ()))

    def __deepcopy__(self, memo: object) -> Self:
        return self  # It never changes, so every copy of a bot can share it.


def is_compiled(policy: object) -> bool:
    return type(policy).__module__ == "pyspiel"


def most_cards_read(rules: Rules) -> int:
    """The largest deck for which `as_table` reads a policy, under rules like these."""

    def histories(cards: int) -> float:
        """Those that lead to a choice between the last two cards."""
        deals = math.factorial(cards) if rules.prize_order == "shuffled" else 1
        return deals * (math.factorial(cards) / 2) ** rules.players

    return max(cards for cards in range(1, MAX_CARDS) if histories(cards) <= MAX_READ_HISTORIES)


def as_table(policy: Any, game: pyspiel.Game, rules: Rules) -> PolicyTable | None:
    """A compiled policy's mixes as they are now, or None if they are too many to read."""
    if type(policy) is pyspiel.TabularPolicy:
        return PolicyTable(policy.policy_table())
    if rules.cards > most_cards_read(rules):
        return None
    if rules.cards > 1:
        states = _choices(game.new_initial_state(), set())
        check_last_choices(policy, (state for state in states if len(state.legal_actions(0)) == 2))
    return PolicyTable(
        {
            state.information_state_string(0): policy.get_state_policy(state, 0)
            for state in _choices(game.new_initial_state(), set())
        }
    )


def _choices(before: pyspiel.State, seen: set[str]) -> Iterator[pyspiel.State]:
    """The states in which player 0 chooses a bid, from the start of a round on."""
    text = str(before) + before.information_state_string(0)  # Neither alone tells all apart.
    if before.is_terminal() or text in seen:
        return
    seen.add(text)
    states = map(before.child, before.legal_actions()) if before.is_chance_node() else [before]
    for state in states:
        yield state
        hands = _hands(state)
        for actions in product(*hands) if len(hands[0]) > 2 else ():  # The last bid is no choice.
            after = state.clone()
            apply_bids(after, actions)
            yield from _choices(after, seen)


def _hands(state: pyspiel.State) -> list[list[int]]:
    """Each player's legal actions. A turn-based game gives them only at that player's turn."""
    hands = []
    for player in range(state.num_players()):
        hands.append(state.legal_actions(player))
        if not state.is_simultaneous_node():
            state = state.child(hands[-1][0])
    return hands
