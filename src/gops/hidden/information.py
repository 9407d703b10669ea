"""What a player has seen: the information states, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeVar

import numpy as np

from gops._core import Game as PlayedGame
from gops._core import View, checked_view
from gops.engine.checks import show, whole_number
from gops.engine.rules import Rules
from gops.errors import ArgumentError, RulesError
from gops.hidden._sweep import mix_of
from gops.hidden.game import (
    SEATS,
    Game,
    HiddenGame,
    check_memory,
    checked_game,
    obstacle_in,
    standings,
    sweep_bytes,
    whole_tree,
)
from gops.hidden.tree import UNPLAYED, Numbers, Tree, Weights, has_choice, public_outcomes

Outcome = Literal["lost", "tied", "won"]
OUTCOME_NAMES: Final[tuple[Outcome, ...]] = ("lost", "tied", "won")

CHUNK_STATES: Final = 4096

Item = TypeVar("Item")


class State(NamedTuple):
    """All that a seat knows when it bids.

    Attributes:
        hand: Its cards, lowest first.
        prize: The one to bid for now.
        bids: Its own so far.
        outcomes: For each round so far, whether it `won`, `lost` or `tied`.
        lead: Its points minus the opponent's.
    """

    seat: int
    hand: tuple[int, ...]
    prize: int
    bids: tuple[int, ...]
    outcomes: tuple[Outcome, ...]
    lead: int

    def __str__(self) -> str:
        return f"seat {self.seat} {_describe(self.bids, self.outcomes)}"


def state_of(view: View) -> State:
    """The state of a seat that is to bid, in a game of two players with hidden bids."""
    if obstacle := obstacle_in(checked_view(view).rules):
        raise RulesError(obstacle)
    if view.over:
        raise ArgumentError("the game is over, so the view is of no state")
    seat, rounds = view.seat, view.rounds
    names: dict[int | None, Outcome] = {seat: "won", None: "tied", 1 - seat: "lost"}
    bids = tuple(played.bids[seat] for played in rounds)
    outcomes = tuple(names[played.winner] for played in rounds)
    return State(seat, view.hand, view.prize, bids, outcomes, view.lead)


def view_of(rules: Rules, state: State) -> View:
    """What a bot is shown in this state of a game under these rules."""
    cards = HiddenGame.from_rules(rules).cards
    if not isinstance(state, State):
        raise ArgumentError(f"state must be a State, not {show(state)}")
    game = PlayedGame(rules, seed=0)
    for own, other in zip(state.bids, possible_other_bids(cards, state), strict=True):
        game.play(*((own, other) if state.seat == 0 else (other, own)))
    view = game.view(state.seat)
    if state_of(view) != state:
        raise ArgumentError(f"these rules have no such state: {show(state)}")
    return view


def possible_other_bids(cards: int, state: State) -> list[int]:
    """Bids of the opponent's that lead to the state. Any will do, since the seat saw none."""
    outcomes = dict(zip(state.bids, state.outcomes, strict=True))
    untied = [card for card in range(1, cards + 1) if outcomes.get(card) != "tied"]
    winners = sorted(bid for bid in outcomes if outcomes[bid] == "won")
    losers = sorted((bid for bid in outcomes if outcomes[bid] == "lost"), reverse=True)
    # The winners beat the lowest cards, and the losers fall to the highest.
    met = dict([*zip(winners, untied, strict=False), *zip(losers, untied[::-1], strict=False)])
    return [met.get(bid, bid) for bid in state.bids]


def states(game: Game) -> Iterator[State]:
    """Every state, in the order of a policy's rows: seat 0's and then seat 1's."""
    game = checked_game(game)
    tree = whole_tree(game)
    check_memory(game, sweep_bytes(tree))
    return (
        state
        for seat in SEATS
        for numbers in in_chunks(np.arange(tree.state_count))
        for state in states_at(game, tree, seat, numbers)
    )


def in_chunks(numbers: Numbers) -> Iterator[Numbers]:
    return (numbers[first : first + CHUNK_STATES] for first in range(0, len(numbers), CHUNK_STATES))


def states_at(game: HiddenGame, tree: Tree, seat: int, numbers: Numbers) -> Iterator[State]:
    @cache
    def seen_by_both(public: int) -> tuple[int, tuple[Outcome, ...], int]:
        played = [each for each in public_outcomes(game.cards)[public].tolist() if each != UNPLAYED]
        lead = int(standings(game).leads[public])
        return game.prizes[len(played)], tuple(OUTCOME_NAMES[each] for each in played), lead

    @cache
    def cards_in(hand: int) -> tuple[int, ...]:
        return tuple(card for card in range(1, game.cards + 1) if hand >> (card - 1) & 1)

    columns = tree.links.hands[numbers], tree.bids_before(numbers), tree.publics_of(numbers)
    for hand, bids, public in zip(*(column.tolist() for column in columns), strict=True):
        prize, outcomes, lead = seen_by_both(public)
        yield State(seat, cards_in(hand), prize, tuple(bids[: len(outcomes)]), outcomes, lead)


def mix_after(
    tree: Tree, weights: Weights, bids: Iterable[int], outcomes: Iterable[Outcome]
) -> dict[int, float]:
    """The chance of each card that a seat holds after these rounds, by that seat's weights."""
    cards = tree.cards
    bids = [whole_number("a bid", bid, 1, cards) for bid in _listed("bids", bids, cards)]
    outcomes = _listed("outcomes", outcomes, cards)
    if not all(isinstance(each, str) and each in OUTCOME_NAMES for each in outcomes):
        raise ArgumentError(f"each outcome must be won, lost or tied, not {show(outcomes)}")
    if len(bids) != len(outcomes):
        raise ArgumentError(f"bids and outcomes differ in length: {len(bids)} and {len(outcomes)}")
    numbers = [OUTCOME_NAMES.index(each) for each in outcomes]
    if not has_choice(cards, bids, numbers):
        raise ArgumentError(f"with {cards} cards, no seat has a choice {_describe(bids, outcomes)}")
    hand = [card for card in range(1, cards + 1) if card not in bids]
    found = tree.find_sequences(bids, numbers)
    return dict(zip(hand, mix_of(weights[found] if found else np.zeros(len(hand))), strict=True))


def _listed(name: str, items: Iterable[Item], cards: int) -> list[Item]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ArgumentError(f"{name} must be a list with one for each round, not {show(items)}")
    return list(islice(items, cards + 1))


def _describe(bids: Sequence[int], outcomes: Sequence[Outcome]) -> str:
    rounds = (f"{outcome} with {bid}" for bid, outcome in zip(bids, outcomes, strict=True))
    return f"after it {', '.join(rounds)}" if bids else "in the first round"
