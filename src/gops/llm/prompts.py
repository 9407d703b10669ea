"""The rules and the position, as text for a language model."""

from collections.abc import Iterable
from typing import Final

from gops._core import View, checked_view
from gops.engine.rules import Rules
from gops.errors import IllegalBidError

HOW_TO_ANSWER: Final = (
    "End your reply with a line that holds only your bid: "
    "the number of one card in your hand, in square brackets."
)

_POT: Final = (
    "the prize goes into a pot, which is won together with the next prize. "
    "A pot that is left after the last round scores for nobody."
)
_TIE: Final = "If players tie for the highest card,"
_TIES: Final = {
    "carry": f"{_TIE} {_POT}",
    "discard": f"{_TIE} the prize is discarded, and scores for nobody.",
    "first": f"{_TIE} the prize goes to whichever of them laid their card first. "
    "Take that to be random.",
    "cancel": "But equal cards cancel each other, so the highest card that nobody else bid wins. "
    f"If there is none, {_POT}",
}
_ORDERS: Final = {
    "shuffled": "are shuffled",
    "descending": "come in order, from the highest down",
    "ascending": "come in order, from the lowest up",
}
_HIDDEN: Final = "The bids stay secret until the game ends: players learn only who won each prize. "


def prompt(view: View) -> str:
    """The rules in force and all that this seat can see, with a request for its bid."""
    if checked_view(view).over:
        raise IllegalBidError("the game is over")
    parts = (_rules(view.rules), _history(view), _position(view), HOW_TO_ANSWER)
    return "\n\n".join(part for part in parts if part)


def _rules(rules: Rules) -> str:
    ending = "After the last round, the player with the most points wins."
    if rules.first_to_target:
        ending = (
            f"The first player to reach {rules.target} points wins at once. "
            "If nobody does, the player with the most points after the last round wins."
        )
    return (
        f"You are playing Goofspiel, a card game for {rules.players} players. "
        f"Each player starts with the cards 1 to {rules.cards}. "
        f"The prizes, worth 1 to {rules.cards} points, {_ORDERS[rules.prize_order]}. "
        "In each round one prize is turned up, and all players bid one card in secret. "
        "The highest card wins the prize, and all the cards that were bid are gone for good. "
        f"{_TIES[rules.ties]} {'' if rules.open_bids else _HIDDEN}"
        f"{ending} Equal best scores are a draw."
    )


def _history(view: View) -> str:
    names, lines = _names(view), []
    for number, played in enumerate(view.rounds, 1):
        bids = ", ".join(
            f"{name} bid {played.bids[seat]}" for seat, name in names.items() if played.bids[seat]
        )
        result = "nobody won" if played.winner is None else f"{names[played.winner]} won"
        points = "it" if played.winner is None else _points(played.stake)
        lines.append(f"Round {number}: the prize was {played.prize}; {bids}; {result} {points}.")
    return "\n".join(lines)


def _position(view: View) -> str:
    names = _names(view)
    scores = ", ".join(f"{name} {view.scores[seat]}" for seat, name in names.items())
    pot = f" With the pot of {view.pot}, {_points(view.stake)} are at stake." if view.pot else ""
    order = "an unknown order" if view.rules.prize_order == "shuffled" else "this order"
    later = sorted(view.later, reverse=view.rules.prize_order == "descending")
    return "\n".join(
        [
            f"This is round {len(view.rounds) + 1}. Points so far: {scores}.",
            f"The prize is {view.prize}.{pot}",
            f"Prizes still to come, in {order}: {_listed(later)}.",
            *(
                f"Cards of {name}: {_listed(view.hands[seat])}."
                for seat, name in names.items()
                if seat != view.seat and view.rules.open_bids
            ),
            f"Your hand: {_listed(view.hand)}.",
        ]
    )


def _names(view: View) -> dict[int, str]:
    """By seat, starting with its own."""
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    if len(others) == 1:
        return {view.seat: "you", others[0]: "your opponent"}
    return {view.seat: "you"} | {seat: f"opponent {'ABCDE'[n]}" for n, seat in enumerate(others)}


def _points(count: int) -> str:
    return "1 point" if count == 1 else f"{count} points"


def _listed(cards: Iterable[int]) -> str:
    return ", ".join(map(str, cards)) or "none"
