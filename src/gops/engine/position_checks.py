"""Checks on a position that someone has spelled out. Each raises PositionError."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from gops.engine.checks import show, whole_number
from gops.engine.rules import MAX_CARDS, MAX_PLAYERS, Rules
from gops.errors import PositionError


def checked_cards(name: str, cards: Iterable[int], rules: Rules) -> list[int]:
    """Different cards of this deck, lowest first."""
    items = _listed(name, "cards", cards, MAX_CARDS)
    numbers = [whole_number(f"a card in {name}", i, 1, rules.cards, PositionError) for i in items]
    for card in numbers:
        if numbers.count(card) > 1:
            raise PositionError(f"card {card} is in {name} twice")
    return sorted(numbers)


def for_each_seat(name: str, values: Iterable[Any], players: int | None = None) -> list[Any]:
    """The values, if there is one for each of these players, or of any number that can play."""
    items = _listed(name, "one for each seat", values, MAX_PLAYERS)
    if len(items) not in ([players] if players else range(2, MAX_PLAYERS + 1)):
        seats = players or f"2 to {MAX_PLAYERS}"
        raise PositionError(f"{name} must be for {seats} seats, not {show(values)}")
    return items


def check_counts(hands: Sequence[Sequence[int]], prize: int, later: Sequence[int]) -> None:
    """Each hand needs a card for each prize. `prize` is 0 when none is up."""
    size = len(hands[0])
    if any(len(hand) != size for hand in hands):
        sizes = " against ".join(str(len(hand)) for hand in hands)
        raise PositionError(f"the hands differ in size: {sizes} cards")
    if prize and not size:
        raise PositionError("the hands are empty: there is nothing to bid")
    if prize in later:
        raise PositionError(f"the prize, {prize}, is also among the later prizes")
    if len(later) != (expected := size - bool(prize)):
        raise PositionError(
            f"with {size} cards in hand the later prizes must number {expected}, not {len(later)}"
        )


def check_order(prize: int, later: Sequence[int], rules: Rules) -> None:
    """A fixed order leaves only its last prizes. `later` is lowest first."""
    if (order := rules.fixed_prizes) is None:
        return
    due = order[max(0, len(order) - len(later) - bool(prize)) :]
    if sorted(due[bool(prize) :]) != list(later) or (prize and prize != due[0]):
        raise PositionError(
            f"prizes are {rules.prize_order}, so those left must be {' '.join(map(str, due))}"
        )


def checked_pot(pot: int, rules: Rules) -> int:
    pot = whole_number("the pot", pot, 0, rules.total, PositionError)
    if pot and not rules.carries:
        raise PositionError(f"there is a pot only when ties carry, not with ties {rules.ties}")
    return pot


def check_points(what: str, points: int, in_play: Iterable[int], rules: Rules) -> None:
    """The prizes that are gone must be enough to make up the points that `what` names."""
    if points > (gone := rules.total - sum(in_play)):
        raise PositionError(f"{what} need more points than the {gone} played so far")


def _listed(name: str, kind: str, values: Iterable[Any], most: int) -> list[Any]:
    """Reads only one too many, so that an endless iterator is refused like a long list."""
    try:
        return list(islice(values, most + 1))
    except TypeError:
        raise PositionError(f"{name} must be a list of {kind}, not {show(values)}") from None
