"""For a beginner: the tips, and what to say in each round of the guided match."""

from typing import Final, NamedTuple

from gops.cards import symbol
from gops.engine.checks import show
from gops.engine.rules import Rules
from gops.errors import ArgumentError
from gops.play.seats import Person
from gops.play.seen import Seen

TIPS: Final = (
    "Just over half the points always wins, 46 in the full game, so you can let prizes go.",
    "For a start, spend in proportion: big cards on big prizes, small on small.",
    "When you let a prize go, do it with your lowest card.",
    "Winning by one is enough. Whatever you spend beyond that, you will miss later.",
    "Keep an eye on every hand. Once the other kings are gone, yours cannot be beaten.",
    "A pot raises the stake, so it deserves a stronger card than the prize alone.",
    "Mix it up. Hard and Crazy learn any habit, and top it by one.",
)

# Mirror always bids the prize's value, so the guide can tell what is coming whatever you play.
# Following it on this deal shows a narrow win, a prize let go, a tie and a pot.
SEATS: Final = (Person(), "mirror")
RULES: Final = Rules(cards=5)
PRIZES: Final = (3, 5, 2, 4, 1)
_ROUND_TO_TIE: Final = 3


class Guidance(NamedTuple):
    """A few sentences, and the card that they suggest, if any."""

    text: str
    card: int | None


def guidance(seen: Seen) -> Guidance:
    """What to tell the person in `Visit.guided()`, given what they see."""
    if not isinstance(seen, dict) or seen.get("bots") != [None, "mirror"]:
        raise ArgumentError(f"seen must come from Visit.guided().seen_by(0), not {show(seen)}")
    if seen["over"]:
        return Guidance(
            "Mirror can be beaten because it has a habit. The higher levels will look for yours, "
            "so vary your bids.",
            None,
        )
    prize, hand, stake = seen["prize"], sorted(seen["hand"]), seen["prize"] + seen["pot"]
    topper = next((card for card in hand if card > prize), None)
    if len(hand) == 1:
        return Guidance(
            f"The last card is forced. {RULES.target} of the {RULES.total} points win, so nobody "
            "needs every prize.",
            hand[0],
        )
    if seen["round"] == 1:
        return Guidance(
            f"You each bid one card in secret, and the higher takes these {prize} points. Mirror "
            f"always bids the prize's value, so top it by one: bid your {topper}.",
            topper,
        )
    if seen["pot"] and topper:
        return Guidance(
            f"The tie left a pot, so this round is for {stake} points. That is worth a strong "
            f"card. Mirror will bid its {symbol(prize)}: take it with your {topper}.",
            topper,
        )
    if seen["pot"] and prize in hand:
        return Guidance(
            f"This round is for {stake} points, too many to let go, but you hold nothing above "
            f"Mirror's {symbol(prize)}. Bid your own {symbol(prize)}, and the pot carries on.",
            prize,
        )
    if seen["round"] == _ROUND_TO_TIE and prize in hand:
        return Guidance(
            "Spent cards are gone for good, so watch what is left in both hands. Now see what a "
            f"tie does: bid your {prize}, as Mirror will.",
            prize,
        )
    if topper:
        return Guidance(f"Your {topper} is enough here. Anything higher is wasted.", topper)
    return Guidance(
        f"Mirror will bid its {symbol(prize)}, and you hold nothing higher. Let this prize go as "
        f"cheaply as you can: bid your {symbol(hand[0])}.",
        hand[0],
    )
