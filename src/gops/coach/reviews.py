"""Where a match was won and lost: the bids apart from the luck."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Final, Literal

from gops._core import Game
from gops.coach.hints import as_chance, played_mix, values_after_ties
from gops.coach.reading import reading
from gops.coach.reasons import reason_against
from gops.coach.tendencies import Habit
from gops.coach.turns import NotOwn, Turn, checked_not_own
from gops.engine._position import Position
from gops.engine.checks import show, whole_number
from gops.engine.notebook import html_table
from gops.errors import ArgumentError, PositionError
from gops.solver import MAX_EXACT_CARDS, Analysis
from gops.solver._matrix import solve_game
from gops.solver.analysis import Analyst
from gops.solver.table import TableLike

Verdict = Literal["sound", "doubtful", "mistake"]

_EVEN: Final = 0.5  # Before the first prize, the two seats are alike.
_WORST_BIDS: Final = 3
_LEAST_MISTAKE: Final = 0.01
_LEAST_DOUBT: Final = 0.03
_ESTIMATE_ERROR: Final = 0.01  # In a payoff: about twice the evaluator's usual error.


@dataclass(frozen=True, repr=False)
class RoundReview:
    """One round. From the last round's chance, `deal - cost + gift + guess + toss` leads to this.

    Attributes:
        number: From 1.
        deal: The luck of this prize coming up now.
        faced: The chance of winning with the prize turned up, before the bids.
        cost: What the bid gave away against the opponent's best mix. Never negative.
        gift: What the opponent's bid gave away, likewise.
        guess: The luck of these two cards meeting.
        toss: The luck of laying first, if that settled a tie.
        chance: Of winning after this round. A draw counts half.
        verdict: A costly bid is a `mistake` if the figures are exact, and otherwise `doubtful`.
        mix: The best way to bid here, as in a hint.
        exact: False if the figures are estimates.
        hand: With `their_hand`, `stake`, `later` and `lead`, the position before the bids.
        reason: Why the bid was costly, in plain words. Empty for a sound one.
        read: Whether the bid showed the review's `habit_read`. Its `guess` was then not all luck.
        own: False if the card was laid for the player. It then has no verdict against it.
    """

    number: int
    deal: float
    faced: float
    cost: float
    gift: float
    guess: float
    toss: float
    chance: float
    verdict: Verdict
    mix: dict[int, float]
    exact: bool
    hand: tuple[int, ...] = ()
    their_hand: tuple[int, ...] = ()
    later: tuple[int, ...] = ()
    lead: int = 0
    reason: str = ""
    read: bool = False
    stake: int = 0
    own: bool = True

    def __repr__(self) -> str:
        return (
            f"<RoundReview {self.number}: {self.verdict}, cost {self.cost:.1%}, "
            f"then {self.chance:.1%} to win>"
        )


@dataclass(frozen=True, repr=False)
class Review:
    """A match, from an even chance to its result: the last round's chance is 1, 0.5 or 0.

    Attributes:
        habit_read: A habit that the opponent read and punished, if `earlier` games prove one.
    """

    rounds: tuple[RoundReview, ...]
    habit_read: Habit | None = None

    @property
    def worst(self) -> tuple[RoundReview, ...]:
        """Up to three bids that were not sound, or that lost by being read, the costliest first."""
        losses = {
            entry.number: (0 if entry.verdict == "sound" else entry.cost)
            + (max(-entry.guess, 0) if entry.read else 0)
            for entry in self.rounds
        }
        costly = (entry for entry in self.rounds if losses[entry.number] >= _LEAST_MISTAKE)
        return tuple(sorted(costly, key=lambda entry: -losses[entry.number])[:_WORST_BIDS])

    def __repr__(self) -> str:
        cost, worst = sum(e.cost for e in self.rounds if e.own), [e.number for e in self.worst]
        return f"<Review of {len(self.rounds)} rounds: the bids cost {cost:.1%}, worst {worst}>"

    def _repr_html_(self) -> str:
        parts = ("deal", "cost", "gift", "guess", "toss", "chance")
        rows = (
            (e.number, *(f"{getattr(e, part):.1%}" for part in parts), e.verdict, e.reason)
            for e in self.rounds
        )
        return html_table("Review", ("round", *parts, "verdict", "reason"), rows)


def review(
    game: Game,
    seat: int = 0,
    *,
    earlier: Iterable[Game] | None = None,
    table: TableLike | None = None,
    not_own: NotOwn | None = None,
) -> Review:
    """Review a finished game for one seat. Raises RulesError unless two played with open bids.

    Args:
        earlier: This seat's earlier games against the same opponent, oldest first. Give them, even
            if there are none, for an opponent who can learn, to find out whether a habit was read.
        table: A table solved to win under the game's rules, which makes every round exact.
        not_own: For this game and earlier ones, the rounds whose card was laid for the player.
    """
    if not isinstance(game, Game):
        raise ArgumentError(f"expected a gops.Game, not {show(game)}")
    seat = whole_number("seat", seat, 0, game.rules.players - 1)
    if not game.over:
        raise PositionError("the game is not finished")
    not_own = checked_not_own(not_own)
    analyst, analysed = Analyst(game.rules, "win", table), {}
    rounds: list[RoundReview] = []
    for number, (before, after) in enumerate(pairwise(game.positions()), 1):
        analysed[before] = analyst.analyse(before, seat, MAX_EXACT_CARDS)
        turn = Turn(seat, before, analysed[before], game.rounds[:number])
        entry = _review_round(turn, after, rounds[-1].chance if rounds else _EVEN, analyst)
        if number in not_own.get(game, ()):
            entry = replace(entry, own=False, verdict="sound", reason="")
        rounds.append(entry)
    read = None if earlier is None else reading(earlier, game, seat, analysed, not_own)
    if read is None:
        return Review(tuple(rounds))
    return Review(tuple(replace(e, read=e.number in read.rounds) for e in rounds), read.habit)


def _review_round(turn: Turn, after: Position, last_chance: float, analyst: Analyst) -> RoundReview:
    found, mine, theirs = turn.found, turn.bid, turn.reply
    faced = as_chance(found.value)

    # A position may have several best mixes, so a card that is missing from ours need not be bad.
    # A card that earns less than the position's value against their best mix is in none of them.
    cost = max(0.0, faced - as_chance(found.worth[mine]))
    against_mix = sum(share * found.payoffs[card][theirs] for card, share in found.strategy.items())
    gift = max(0.0, as_chance(against_mix) - faced)

    revealed = chance = as_chance(found.payoffs[mine][theirs])
    if mine == theirs and (first := turn.rounds[-1].winner) is not None:
        tossed = values_after_ties(analyst, turn.position, turn.seat, [mine], first, found.exact)
        chance = as_chance(tossed[mine])
    elif after.over:  # An estimate may not know it, if the game stopped at its target.
        revealed = chance = as_chance(*analyst.values([after], turn.seat, MAX_EXACT_CARDS))
    verdict = _verdict(found, mine, cost)
    return RoundReview(
        number=turn.number,
        deal=faced - last_chance,
        faced=faced,
        cost=cost,
        gift=gift,
        guess=revealed - (faced - cost + gift),
        toss=chance - revealed,
        chance=chance,
        verdict=verdict,
        mix=played_mix(found.strategy),
        exact=found.exact,
        hand=turn.hand,
        their_hand=turn.position.hands[1 - turn.seat],
        later=turn.position.later,
        lead=turn.lead,
        stake=turn.position.stake,
        reason="" if verdict == "sound" else reason_against(turn),
    )


def _verdict(found: Analysis, card: int, cost: float) -> Verdict:
    if found.exact:
        return "mistake" if cost >= _LEAST_MISTAKE else "sound"
    doubtful = cost >= _LEAST_DOUBT and _error_to_excuse(found, card) > _ESTIMATE_ERROR
    return "doubtful" if doubtful else "sound"


def _error_to_excuse(found: Analysis, card: int) -> float:
    """How wrong the payoffs must be for this card to be optimal after all.

    A small error can swing the opponent's mix, and a cost with it. So let them choose the mix that
    comes nearest to holding every other card down to the value and this one up to it.
    """
    excesses = [
        [(payoff - found.value) * (-1 if mine == card else 1) for payoff in row.values()]
        for mine, row in found.payoffs.items()
    ]
    return solve_game(excesses)[0]
